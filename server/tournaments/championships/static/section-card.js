// One section at a glance: where it stands, and who leads.
import { nameIn } from "/static/hall/names.js";
import { named, row } from "/static/hall/parts.js";
import { placeMark } from "/static/hall/standings.js";
import { statusLine } from "/static/hall/status.js";
import { figure } from "/static/hall/wording.js";
import { h } from "/static/web/dom.js";

/** @typedef {import("/static/championships/following.js").Screen} Screen */

export const LEADERS = { standings: 0, ranked: true };

/**
 * @param {Screen} view
 * @param {number} most A prize is never cut off.
 */
export function leaders(view, most) {
  /** @type {{player: number, points: number, place: number, prize: number | undefined}[]} */
  const lines = view.standings.started ? view.standings.lines.items : [];
  const shown = lines.filter(({ prize }, index) => index < most || (prize && view.phase === "closed"));
  const items = shown.map((line) => h("li", {}, placeMark(line), named(nameIn(view, line.player)), h("strong", {}, figure(line.points))));
  return items.length > 0 && h("ol", { class: "plain-list leaders" }, items);
}

/**
 * @param {Screen} view
 * @param {unknown} content
 * @param {unknown} buttons
 */
export function sectionCard(view, content, buttons) {
  return h(
    "section",
    { class: "panel stack section-card", "aria-label": view.section.name, "data-section": view.id },
    h("h2", {}, named(view.section.name)),
    row(statusLine(view)),
    content,
    h("footer", { class: "row" }, buttons),
  );
}
