// Who met whom in each round. A result links to its replay.
import { nameIn } from "/static/hall/names.js";
import { pager } from "/static/hall/paging.js";
import { cell, dataTable, heading, hint, named, panel } from "/static/hall/parts.js";
import { placeMark } from "/static/hall/standings.js";
import { figure, roundTitle, UNPLAYED } from "/static/hall/wording.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

export function crosstable(view) {
  if (!view.rounds.length) return panel(_("Crosstable"), hint(_("No round has started yet.")));
  const rounds = view.rounds.map(({ number }) =>
    heading([roundTitle(view, number), view.play_off && number > view.bracket_start && h("small", { class: "muted remark" }, _("Play-off"))]),
  );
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
  const { lines } = view.standings;
  const table = dataTable(_("Crosstable"), headings, lines.items.map(line), "crosstable");
  return panel(_("Crosstable"), table, pager("standings", lines), hint(_("Press a result to watch the game.")));
}

function scoreCell({ kind, points, meetings, games, play_off, table }, view) {
  if (play_off && !table) return cell();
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
