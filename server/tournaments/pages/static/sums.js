// Opens a figure of the standings, to show the sum behind it.
import { cell, dataTable, heading, hint, joined, named } from "/static/hall/parts.js";
import { figure, TIE_BREAKS, UNPLAYED } from "/static/hall/wording.js";
import { openDialog } from "/static/web/dialog.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const BASES = {
  adjusted: _("left early: the rounds after that count as draws"),
  own_points: _("no game, so the player's own points count"),
  capped: _(
    "no game: the player's own points, lowered to the opponent's points, or to a draw in every round",
  ),
};

function opponentsCell(names, opponents, remarks) {
  const who = joined(
    opponents.map((player) => named(names[player])),
    ", ",
  );
  return cell([who, h("small", { class: "muted remark" }, remarks.filter(Boolean).join("; "))]);
}

function sumTable(lines, total, uncounted) {
  const headings = [heading(_("Round")), heading(_("Opponent")), heading(_("Counts"), "number")];
  const last = h(
    "tr",
    { class: "total" },
    h("th", { colspan: 2, scope: "row" }, _("Total")),
    cell(figure(total), "number"),
  );
  return dataTable(_("Total"), headings, [lines, last, uncounted]);
}

/** A player's rounds, each with its points and a link to its replay. */
export function roundsTable(standing, names) {
  const line = ({ round, kind, meetings, games, points }) => {
    const link =
      kind !== "pending" && games.length > 0 && h("a", { href: `/watch/${games.at(-1)}` }, _("Watch"));
    const opponents = opponentsCell(
      names,
      meetings.map(({ opponent }) => opponent),
      [UNPLAYED[kind]],
    );
    if (link) opponents.append(link);
    return h("tr", {}, cell(round), opponents, cell(kind === "pending" ? "…" : figure(points), "number"));
  };
  const playOff = standing.rounds.filter(({ play_off, table }) => play_off && table).map(line);
  const between = h("tr", {}, h("th", { colspan: 3, scope: "row" }, _("The play-off, which adds no points")));
  const counted = standing.rounds.filter(({ play_off }) => !play_off).map(line);
  return sumTable(counted, standing.points, playOff.length > 0 && [between, playOff]);
}

export function openPoints(standing, names) {
  openDialog(`${names[standing.player]}: ${_("Points")}`, roundsTable(standing, names));
}

export function openTieBreak(standing, { name, value, terms, again }, names) {
  const line = (term) => {
    const product = term.factor === 1 ? "" : `${figure(term.score)} × ${figure(term.factor)} = `;
    const amount = h(term.cut ? "s" : "span", {}, product + figure(term.value));
    const remarks = [UNPLAYED[term.kind], BASES[term.basis], term.cut && _("dropped")];
    return h(
      "tr",
      {},
      cell(term.round),
      opponentsCell(names, term.opponents, remarks),
      cell(amount, "number"),
    );
  };
  const sum =
    value === null ? h("p", {}, _("It does not apply to this player.")) : sumTable(terms.map(line), value);
  const repeats = again.map((points) =>
    h("p", {}, _("Counted again among those who were still level: {points}.", { points: figure(points) })),
  );
  const title = `${names[standing.player]}: ${TIE_BREAKS[name].name}`;
  openDialog(title, [hint(TIE_BREAKS[name].meaning), sum, repeats]);
}

export function openClub(club, standings) {
  const points = (player) => standings.rows.find((each) => each.player === player).points;
  const line = (player) =>
    h("tr", {}, cell(named(standings.names[player])), cell(figure(points(player)), "number"));
  const total = h("tr", { class: "total" }, cell(_("Total")), cell(figure(club.points), "number"));
  const headings = [heading(_("Player")), heading(_("Points"), "number")];
  openDialog(club.club, dataTable(_("Total"), headings, [club.players.map(line), total]));
}
