// Ticks the club's members who came.
import { row } from "/static/hall/parts.js";
import { TickList } from "/static/hall/tick-list.js";
import { button } from "/static/web/actions.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {import("/static/hall/names.js").Named & {id: string, left: boolean, rating: number, events: number, games: number}} Member */

// With more, the search finds a class sooner than its button.
const MOST_CLASS_BUTTONS = 8;
const FEWEST_TO_SEARCH = 13;

/** @param {Member[]} members */
export function memberPicker(members) {
  const ticks = new TickList(members, ({ nickname, group }) => [group, nickname]);
  const groups = [...new Set(members.map(({ group }) => group))];
  /** @param {string} wanted */
  const classButton = (wanted) => wanted && button(`+ ${wanted}`, () => ticks.tick(members.filter(({ group }) => group === wanted)));
  const buttons = row(
    members.length >= FEWEST_TO_SEARCH && ticks.search,
    button(_("Tick all"), () => ticks.tick(ticks.found())),
    button(_("Untick all"), () => ticks.tickOnly([])),
    groups.length > 1 && groups.length <= MOST_CLASS_BUTTONS && groups.map(classButton),
  );
  return { ticks, element: h("div", { class: "stack member-picker" }, buttons, ticks.list, ticks.count) };
}
