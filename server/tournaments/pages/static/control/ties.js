// Shared places, and settling one by a tie-break game or a lot.
import { call, desk, hasCommand, nameOfPlayer } from "/static/hall/control/desk.js";
import { changePlaces, placesMayChange } from "/static/hall/control/revisions.js";
import { field, select } from "/static/hall/forms.js";
import { pager } from "/static/hall/paging.js";
import { badge, hint, joined, named, panel, row } from "/static/hall/parts.js";
import { DECIDERS } from "/static/hall/standings.js";
import { button, confirmAction, formDialog } from "/static/web/actions.js";
import { Problem } from "/static/web/api.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

export function tiesPanel() {
  const { rounds } = desk.view;
  const { ties } = desk.view.desk;
  if (!placesMayChange() || !rounds.at(-1)?.finished || !ties.total) return null;
  const advice = hint(
    ties.items.some((each) => each.is_final) && `${_("A tie-break game between the finalists stands for the final.")} `,
    ties.items.some((each) => each.is_level) &&
      _("These players are level on every tie-break. They share the place, unless you settle it."),
    desk.view.next_round && ` ${_("If another round starts, what you settle now is forgotten.")}`,
  );
  return panel(
    _("Shared places"),
    advice,
    ties.items.map(tieLine),
    pager("ties", ties),
  );
}

/** The page names only the first of a great many. */
async function everyoneIn({ place, players, count }) {
  if (players.length === count) return players;
  const { rows } = await call("/standings?sums=false");
  return rows.filter((each) => (each.tied_for ?? each.place) === place).map(({ player }) => player);
}

function tieLine(tie) {
  const { place, players, count, decided_by: method, is_final, is_level } = tie;
  const byLot = () =>
    confirmAction(
      _("Draw lots"),
      _("The lot follows from the tournament's seed, so drawing again gives the same order."),
      _("Draw lots"),
      async () => changePlaces("break_tie", { players: await everyoneIn(tie), method: "lot" }),
    );
  const names = joined(
    players.map((player) => named(nameOfPlayer(player))),
    ", ",
  );
  return h(
    "div",
    { class: "row spread" },
    h("span", {}, h("strong", {}, _("Place {n}", { n: place })), ": ", names, count > players.length && ` +${count - players.length}`, " ", method && badge(DECIDERS[method])),
    row(
      count === players.length &&
        button(method === "play_off" ? _("Correct the tie-break game") : _("Enter a tie-break game"), () => playOffDialog(place, players), { key: `play-off-${place}` }),
      method !== "lot" && is_level && button(_("Draw lots"), byLot, { key: `lot-${place}` }),
      method &&
        hasCommand("restore_tie") &&
        button(is_final ? _("Take the decision back") : _("Share the place again"), async () => changePlaces("restore_tie", { players: await everyoneIn(tie) }), { picture: "again", key: `share-${place}` }),
    ),
  );
}

function playOffDialog(shared, players) {
  // The best of an event with no champion share second place, and play off for the first.
  const place = desk.view.desk.lacks_champion && shared === 2 ? 1 : shared;
  // Nobody is chosen beforehand, so that one stray click decides nothing.
  const choices = [["", "–"], ...players.map((player) => [player, nameOfPlayer(player)])];
  const fields = players.map((_player, index) =>
    field(_("Place {n}", { n: place + index }), select({ name: index, required: true }, choices)),
  );
  formDialog(_("Enter a tie-break game"), fields, _("Save"), (values) => {
    const order = Object.values(values).map(Number);
    if (new Set(order).size < order.length) throw new Problem({ code: "not_level" });
    return changePlaces("break_tie", { players: order, method: "play_off" });
  });
}
