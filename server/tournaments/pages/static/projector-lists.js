// What a tournament's projector and a championship's share: lists that turn their own pages, and two buttons.
import { nameIn } from "/static/hall/names.js";
import { named } from "/static/hall/parts.js";
import { seatLines } from "/static/hall/rounds.js";
import { placeMark } from "/static/hall/standings.js";
import { figure, roundTitle, STAGES, UNPLAYED } from "/static/hall/wording.js";
import { button } from "/static/web/actions.js";
import { fillWith, h, icon } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { organiserToken } from "/static/web/tokens.js";

/** @typedef {any} Screen What `GET T/screen` gives. */

export const TURN_MS = 12_000;
const MOST_RANKED = 100;

/** @type {(turn: number, total: number, size: number) => number} Where this turn's page starts. */
export const startOfTurn = (turn, total, size) => (turn % Math.max(1, Math.ceil(total / size))) * size;

/**
 * Shows as many of the list's lines as the section has room for, and returns from where to fetch them.
 * @param {HTMLElement} section
 * @param {string} title
 * @param {{items: any[], start: number, size: number, total: number}} page
 * @param {(item: any) => HTMLElement} line
 * @param {number} turn
 */
export function showList(section, title, { items, start, size, total }, line, turn) {
  section.hidden = false;
  const [counter, lines] = [h("small", { class: "muted" }), h("ul", { class: "plain-list lines" }, items.slice(0, 2).map(line))];
  fillWith(section, h("h2", {}, title, " ", counter), lines);
  const tallest = Math.max(1, ...[...lines.children].map(({ offsetHeight }) => offsetHeight));
  const room = Math.min(size, Math.max(1, Math.floor(lines.clientHeight / tallest)));
  const first = startOfTurn(turn, total, room);
  const last = Math.min(total, first + room);
  const fetched = start <= first && last <= start + items.length;
  counter.textContent = total > room ? `${first / room + 1}/${Math.ceil(total / room)}` : "";
  fillWith(lines, (fetched ? items.slice(first - start, last - start) : items.slice(0, room)).map(line));
  return fetched ? start : first;
}

/** @type {(section: HTMLElement, view: Screen, turn: number) => number} Those of the latest round. */
export function showPairings(section, view, turn) {
  const { number, tables } = view.rounds.at(-1);
  /** @param {{number: number, players: number[], result: unknown, stage: keyof STAGES | null}} table */
  const line = (table) => {
    const bye = table.players.length === 1 && h("small", { class: "muted" }, UNPLAYED.bye);
    const stage = table.stage && h("small", { class: "muted" }, STAGES[table.stage]);
    return h("li", {}, h("span", { class: "place" }, table.number), h("div", {}, stage, seatLines(view, table), bye));
  };
  return showList(section, roundTitle(view, number), tables, line, turn);
}

/** @type {(section: HTMLElement, view: Screen, turn: number) => number} */
export function showRanking(section, view, turn) {
  const { lines, final, revisions, started } = view.standings;
  /** @param {{player: number, points: number, place: number, prize: number, seed?: number}} standing */
  const line = (standing) =>
    h(
      "li",
      {},
      started && placeMark(standing),
      named(nameIn(view, standing.player)),
      standing.seed && !final && h("span", { role: "img", "aria-label": STAGES.play_off }, icon("trophy")),
      started && h("strong", {}, figure(standing.points)),
    );
  const last = revisions.length ? _("Revised standings no. {number}", revisions.at(-1)) : _("Final standings");
  const title = !started ? _("Players") : final ? last : _("Standings");
  return showList(section, title, { ...lines, total: Math.min(lines.total, MOST_RANKED) }, line, turn);
}

/**
 * @param {boolean} realNames
 * @param {() => void} toggleNames
 */
export function tools(realNames, toggleNames) {
  const fullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  return [
    organiserToken() && button(realNames ? _("Nicknames") : _("Real names"), toggleNames, { style: "quiet", picture: "people", key: "names" }),
    document.fullscreenEnabled && button("", fullScreen, { style: "quiet", picture: "screen", title: _("Full screen") }),
  ];
}
