// What the panel shows when there is nothing to answer yet.
import { tellOfAbsentFriends } from "/static/table/absent-friends.js";
import { programs } from "/static/table/players.js";
import { playerBadge } from "/static/web/cards.js";
import { art, h, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const ACTIVITIES = {
  tile: _("A tile is being laid."),
  golem: _("A Golem is being placed."),
  knight: _("A Knight is being placed."),
  token: _("An obstacle is being placed."),
  program: _("The round begins when every program is in."),
  chest: _("The chest has been opened."),
  market: _("The Market is open."),
  thief: _("The Thief is choosing a card."),
};

export function showWaiting({ game, view, show, signal }, seats) {
  const names = view.waiting.map(({ seat }) => view.players[seat - 1].name).join(", ");
  const out = seats.held.every(({ seat }) => view.players[seat - 1].out);
  const hint = [
    out ? _("You are out, but you can watch to the end.") : ACTIVITIES[view.waiting[0]?.ask],
    view.clock?.started === false && ` ${_("Not everyone is here yet. The clock shows how long we wait.")}`,
  ];
  const cog = h("div", { class: "cog" }, art("hidden"));
  if (pageData().isCasual) tellOfAbsentFriends(cog, game, view, signal);
  show(_("Waiting for: {names}", { names }), hint, programs(view), cog);
}

export function showPause({ show }) {
  show(
    _("The game is paused."),
    _("The arbiter will let you go on soon. The clock is stopped."),
    h("div", { class: "sample" }, art("wait")),
  );
}

/** On a shared phone, this stands between one player's secrets and the next player's eyes. */
export function showCurtain({ view, show }, seat, late, onclick) {
  const player = view.players[seat - 1];
  const button = h("button", { class: "primary big", onclick }, _("It's me. Show my cards"));
  show(
    _("Pass the phone"),
    [late && `${_("Time is up for {names}.", { names: late })} `, _("Everyone else, look away!")],
    h("div", { class: "curtain" }, playerBadge(player), button),
  );
}
