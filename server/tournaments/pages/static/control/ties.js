// Shared places, and settling one by a play-off or a lot.
import { desk, hasCommand, nameOfPlayer, send } from "/static/hall/control/desk.js";
import { field, select } from "/static/hall/forms.js";
import { badge, hint, joined, named, panel, row } from "/static/hall/parts.js";
import { DECIDERS, lacksChampion } from "/static/hall/standings.js";
import { button, confirmAction, formDialog } from "/static/web/actions.js";
import { Problem } from "/static/web/api.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const PODIUM = 3;

export const podiumTies = () => desk.standings.rows.some(({ shared, place }) => shared && place <= PODIUM);

/** The place that a player shares, or would share but for a play-off or a lot. */
const tiedFor = ({ tied_for, shared, place }) => tied_for ?? (shared ? place : null);

export function tiesPanel() {
  const { phase, rounds } = desk.view;
  const level = desk.standings.rows.filter(tiedFor);
  if (phase === "closed" || !rounds.at(-1)?.finished || !level.length) return null;
  const places = [...new Set(level.map(tiedFor))];
  const advice = hint(
    _("These players are level on every tie-break. They share the place, unless you settle it."),
    desk.view.next_round && ` ${_("If another round starts, what you settle now is forgotten.")}`,
  );
  return panel(
    _("Shared places"),
    advice,
    places.map((place) => tieLine(place, level.filter((each) => tiedFor(each) === place))),
  );
}

function tieLine(place, rows) {
  const players = rows.map(({ player }) => player);
  const method = rows[0].decided_by;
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
    h("span", {}, h("strong", {}, _("Place {n}", { n: place })), ": ", names, " ", method && badge(DECIDERS[method])),
    row(
      button(method === "play_off" ? _("Correct the play-off") : _("Enter a play-off"), () => playOffDialog(place, players), { key: `play-off-${place}` }),
      method !== "lot" && button(_("Draw lots"), byLot, { key: `lot-${place}` }),
      method &&
        hasCommand("restore_tie") &&
        button(_("Share the place again"), () => send("restore_tie", { players }), { picture: "again", key: `share-${place}` }),
    ),
  );
}

function playOffDialog(shared, players) {
  // The best of an event with no champion share second place, and play off for the first.
  const place = lacksChampion(desk.standings) && shared === desk.standings.rows[0].place ? 1 : shared;
  // Nobody is chosen beforehand, so that one stray click decides nothing.
  const choices = [["", "–"], ...players.map((player) => [player, nameOfPlayer(player)])];
  const fields = players.map((_player, index) =>
    field(_("Place {n}", { n: place + index }), select({ name: index, required: true }, choices)),
  );
  formDialog(_("Enter a play-off"), fields, _("Save"), (values) => {
    const order = Object.values(values).map(Number);
    if (new Set(order).size < order.length) throw new Problem({ code: "not_level" });
    return send("break_tie", { players: order, method: "play_off" });
  });
}
