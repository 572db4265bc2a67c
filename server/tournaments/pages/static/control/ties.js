// Shared places, and settling one by a play-off or a lot.
import { desk, nameOfPlayer, send } from "/static/hall/control/desk.js";
import { field, select } from "/static/hall/forms.js";
import { hint, joined, named, panel, row } from "/static/hall/parts.js";
import { button, confirmAction, formDialog } from "/static/web/actions.js";
import { Problem } from "/static/web/api.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const PODIUM = 3;

export const podiumTies = () => desk.standings.rows.some(({ shared, place }) => shared && place <= PODIUM);

export function tiesPanel() {
  const { phase, rounds } = desk.view;
  const shared = desk.standings.rows.filter((each) => each.shared);
  if (phase === "closed" || !rounds.at(-1)?.finished || !shared.length) return null;
  const places = [...new Set(shared.map(({ place }) => place))];
  const playersIn = (place) => shared.filter((each) => each.place === place).map(({ player }) => player);
  const advice = hint(
    _("These players are level on every tie-break. They share the place, unless you settle it."),
    desk.view.next_round && ` ${_("If another round starts, what you settle now is forgotten.")}`,
  );
  return panel(
    _("Shared places"),
    advice,
    places.map((place) => tieLine(place, playersIn(place))),
  );
}

function tieLine(place, players) {
  const byLot = () =>
    confirmAction(
      _("Draw lots"),
      _("The lot follows from the tournament's seed, so drawing again gives the same order."),
      _("Draw lots"),
      () => send("break_tie", { players, method: "lot" }),
    );
  const names = joined(
    players.map((player) => named(nameOfPlayer(player))),
    ", ",
  );
  return h(
    "div",
    { class: "row spread" },
    h("span", {}, h("strong", {}, _("Place {n}", { n: place })), ": ", names),
    row(
      button(_("Enter a play-off"), () => playOffDialog(place, players), { key: `play-off-${place}` }),
      button(_("Draw lots"), byLot, { key: `lot-${place}` }),
    ),
  );
}

function playOffDialog(place, players) {
  const choices = players.map((player) => [player, nameOfPlayer(player)]);
  const fields = players.map((player, index) =>
    field(_("Place {n}", { n: place + index }), select({ name: index }, choices, player)),
  );
  formDialog(_("Enter a play-off"), fields, _("Save"), (values) => {
    const order = Object.values(values).map(Number);
    if (new Set(order).size < order.length) throw new Problem({ code: "not_level" });
    return send("break_tie", { players: order, method: "play_off" });
  });
}
