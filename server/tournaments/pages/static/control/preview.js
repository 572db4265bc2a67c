// The next round's pairings, which the organiser changes by swapping two players.
import { desk, hasCommand, nameOfPlayer, send } from "/static/hall/control/desk.js";
import { hasRepeats } from "/static/hall/control/round-actions.js";
import { badge, hint, named, panel } from "/static/hall/parts.js";
import { tableCard, tableGrid } from "/static/hall/rounds.js";
import { figure, UNPLAYED } from "/static/hall/wording.js";
import { button } from "/static/web/actions.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const FLAWS = { repeat: _("Have met before"), second_bye: _("A second bye"), clubmates: _("Clubmates") };

let picked = null;

const isChosen = (table) => desk.view.chosen_tables.some((each) => each[0] === table[0] && `${each}` === `${table}`);

function pick(player) {
  const { round, tables } = desk.proposal;
  const first = tables.flat().includes(picked) ? picked : null;
  picked = first === null ? player : null;
  if (first === null || first === player) return desk.redraw();
  const swapped = (each) => (each === first ? player : each === player ? first : each);
  const pairing = { round, tables: tables.map((table) => table.map(swapped)) };
  const stays = (table) => isChosen(table) || table.includes(first) || table.includes(player);
  const chosen = tables.flatMap((table, index) => (stays(table) ? [index + 1] : []));
  const sent = hasCommand("adjust_pairing") ? send("adjust_pairing", { ...pairing, chosen }) : send("set_pairing", pairing);
  return sent.finally(desk.redraw);
}

export function previewPanel() {
  const { proposal } = desk;
  const pinned = proposal.by_hand && desk.view.format.open_field;
  const points = new Map(desk.standings.rows.map((each) => [each.player, each.points]));
  const seat = (player, index) => {
    const score = proposal.round > 1 && h("span", { class: "score muted" }, figure(points.get(player)));
    const control = button([named(nameOfPlayer(player)), score], () => pick(player), {
      key: `seat-${player}`,
    });
    control.setAttribute("aria-pressed", player === picked);
    return h("li", { class: `seat-${index + 1}` }, control);
  };
  const card = (players, index) => {
    const flaws = proposal.flaws
      .filter((flaw) => players.includes(flaw.players[0]))
      .map(({ kind }) => FLAWS[kind]);
    const remarks = [
      players.length === 1 && badge(UNPLAYED.bye),
      pinned && isChosen(players) && badge(_("Your choice"), "warn"),
      [...new Set(flaws)].map((text) => badge(text, "bad")),
    ];
    const seats = h("ul", { class: "seats swappable plain-list" }, players.map(seat));
    return players.length > 0 && tableCard(index + 1, { remarks, seats });
  };
  const undo = () => send("set_pairing", { round: proposal.round, tables: [] });
  const unclean = _("No pairing without a repeat is left. This is the best one: you can start it as it is.");
  return panel(
    _("Pairings for round {n}", { n: proposal.round }),
    hasRepeats(proposal) && !proposal.by_hand && h("p", { class: "notice" }, unclean),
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
    tableGrid(proposal.tables.map(card)),
    proposal.by_hand &&
      h(
        "div",
        { class: "row" },
        badge(_("Changed by hand")),
        button(_("Undo my changes"), undo, { picture: "again" }),
      ),
  );
}
