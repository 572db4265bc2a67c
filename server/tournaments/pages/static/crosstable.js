// Who met whom in each round. A result links to its replay.
import { nameIn } from "/static/hall/names.js";
import { cell, dataTable, heading, hint, named, panel } from "/static/hall/parts.js";
import { placeMark } from "/static/hall/standings.js";
import { figure, roundName, UNPLAYED } from "/static/hall/wording.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const MOST_ROWS = 200;

export function crosstable(view, { rows }) {
  if (!view.rounds.length) return panel(_("Crosstable"), hint(_("No round has started yet.")));
  const rounds = view.rounds.map(({ number }) => heading(roundName(number)));
  const headings = [heading(_("Place")), heading(_("Player")), rounds, heading(_("Points"), "number")];
  const line = (standing) =>
    h(
      "tr",
      {},
      cell(placeMark(standing)),
      h("th", { scope: "row", class: "who" }, named(nameIn(view, standing.player))),
      standing.rounds.map((score) => scoreCell(score, view)),
      cell(h("strong", {}, figure(standing.points)), "number"),
    );
  const table = dataTable(_("Crosstable"), headings, rows.slice(0, MOST_ROWS).map(line), "crosstable");
  const cut =
    rows.length > MOST_ROWS &&
    hint(
      _("The first {n} are shown. For the others, press their points in the standings.", { n: MOST_ROWS }),
    );
  return panel(_("Crosstable"), table, cut, hint(_("Press a result to watch the game.")));
}

function scoreCell({ kind, points, meetings, games }, view) {
  const { win } = view.points;
  const opponents = meetings.map(({ opponent }) => nameIn(view, opponent)).join(", ");
  const outcome = kind !== "played" ? "" : points === win ? "won" : points === 0 ? "lost" : "level";
  const content = [
    h("strong", { class: `score ${outcome}` }, kind === "pending" ? "…" : figure(points)),
    h("span", {}, named(opponents), h("small", { class: "muted remark" }, UNPLAYED[kind])),
  ];
  const href = games.length > 0 && `/watch/${games.at(-1)}`;
  return cell(h(href ? "a" : "span", { href, class: "meeting" }, content));
}
