// The next round's pairings, which the organiser changes by swapping two players.
import { call, desk, hasCommand, nameOfPlayer, send, wholeView } from "/static/hall/control/desk.js";
import { pager } from "/static/hall/paging.js";
import { badge, hint, named, panel } from "/static/hall/parts.js";
import { tableCard, tableGrid } from "/static/hall/rounds.js";
import { figure, STAGES, UNPLAYED } from "/static/hall/wording.js";
import { button } from "/static/web/actions.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const FLAWS = { repeat: _("Have met before"), second_bye: _("A second bye"), clubmates: _("Clubmates") };

let picked = null;

async function pick(player) {
  const first = picked;
  picked = first === null ? player : null;
  if (first === null || first === player) return desk.redraw();
  // The two may be on different pages.
  const [{ round, tables }, { chosen_tables }] = await Promise.all([call("/pairing"), wholeView()]);
  if (!tables.flat().includes(first)) return pick(player);
  const earlier = new Set(chosen_tables.map(String));
  const swapped = (each) => (each === first ? player : each === player ? first : each);
  const pairing = { round, tables: tables.map((table) => table.map(swapped)) };
  const stays = (table) => earlier.has(`${table}`) || table.includes(first) || table.includes(player);
  const chosen = tables.flatMap((table, index) => (stays(table) ? [index + 1] : []));
  const sent = hasCommand("adjust_pairing") ? send("adjust_pairing", { ...pairing, chosen }) : send("set_pairing", pairing);
  return sent.finally(desk.redraw);
}

export function previewPanel() {
  const proposal = desk.view.desk.preview;
  const pinned = proposal.by_hand && desk.view.format.open_field;
  const seat = (player, index, points) => {
    const score = proposal.round > 1 && h("span", { class: "score muted" }, figure(points));
    const control = button([named(nameOfPlayer(player)), score], () => pick(player), {
      key: `seat-${player}`,
    });
    control.setAttribute("aria-pressed", player === picked);
    return h("li", { class: `seat-${index + 1}` }, control);
  };
  const card = ({ number, players, points, flaws, chosen, stage }) => {
    const remarks = [
      stage && badge(STAGES[stage]),
      players.length === 1 && badge(UNPLAYED.bye),
      pinned && chosen && badge(_("Your choice"), "warn"),
      flaws.map((kind) => badge(FLAWS[kind], "bad")),
    ];
    const lines = players.map((player, index) => seat(player, index, points[index]));
    return tableCard(number, { remarks, seats: h("ul", { class: "seats swappable plain-list" }, lines) });
  };
  const undo = () => send("set_pairing", { round: proposal.round, tables: [] });
  const unclean = _("No pairing without a repeat is left. This is the best one: you can start it as it is.");
  return panel(
    _("Pairings for round {n}", { n: proposal.round }),
    proposal.has_repeats && !proposal.by_hand && h("p", { class: "notice" }, unclean),
    hint(
      picked
        ? _("Now press the player to swap with.")
        : _("To change them, press two players, and they swap seats."),
    ),
    pinned &&
      hint(
        hasCommand("adjust_pairing")
          ? _("If a result or the list of players changes, the tables of your choice stay, and the others are paired afresh.")
          : _("This tournament began under earlier regulations, so a swap fixes every table. After you correct a result, press “Undo my changes”."),
      ),
    proposal.tables.total ? tableGrid(proposal.tables.items.map(card)) : hint(_("No such table.")),
    pager("pairing", proposal.tables),
    proposal.by_hand &&
      h(
        "div",
        { class: "row" },
        badge(_("Changed by hand")),
        button(_("Undo my changes"), undo, { picture: "again" }),
      ),
  );
}
