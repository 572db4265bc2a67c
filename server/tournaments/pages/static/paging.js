// Long lists come from the server a page at a time. This keeps which pages are wanted, and turns them.
import { button } from "/static/web/actions.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {{items: unknown[], start: number, size: number, total: number, whole: number}} Page */

const TYPING_MS = 200;
// The server's limit on a search.
const MOST_TYPED = 100;

/** @type {Map<string, number>} */
const starts = new Map();
/** @type {() => unknown} */
let askAgain = () => undefined;

/** @param {() => unknown} refresh Fetches what the page shows. */
export function whenTurned(refresh) {
  askAgain = refresh;
}

/** @param {string} list */
export const startOf = (list) => starts.get(list) ?? 0;

/** After a search or another choice, each list begins at its first page. */
export function startOver() {
  starts.clear();
  return askAgain();
}

/** Fetches the same pages, and any list that has been opened. */
export const showMore = () => askAgain();

/**
 * The wanted page of a list that the browser holds whole.
 * @template T
 * @param {string} list
 * @param {T[]} all
 */
export function pageOf(list, all, size = 50) {
  const start = startOf(list) < all.length ? startOf(list) : 0;
  return { items: all.slice(start, start + size), start, size, total: all.length, whole: all.length };
}

/** @param {Page | null | undefined} page */
export const isLong = (page) => Boolean(page && page.whole > page.size);

/**
 * Nothing, where the whole list fits.
 * @param {string} list
 * @param {Page} page
 * @param {() => unknown} [fetch] For a list that is no part of the screen.
 */
export function pager(list, { items, start, size, total }, fetch) {
  if (total <= size) return null;
  /** @type {(label: string, to: number, key: string) => HTMLElement} */
  const turner = (label, to, key) => {
    const turn = () => {
      starts.set(list, to);
      element.closest(".pager")?.parentElement?.scrollIntoView();
      return (fetch ?? askAgain)();
    };
    const element = button(label, turn, { key: `${list}-${key}` });
    element.toggleAttribute("disabled", to < 0 || to >= total);
    return element;
  };
  const range = _("{first}–{last} of {total}", { first: start + 1, last: start + items.length, total });
  return h(
    "div",
    { class: "row pager" },
    turner(_("Previous page"), start - size, "previous"),
    h("span", { class: "muted" }, range),
    turner(_("Next page"), start + size, "next"),
  );
}

/**
 * It must stay out of whatever is redrawn, or a phone's keyboard would close at each answer.
 * @param {string} label
 * @returns {HTMLInputElement}
 */
export function searchBox(label) {
  /** @type {number | undefined} */
  let typing;
  const oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(startOver, TYPING_MS);
  };
  return h("input", { type: "search", "aria-label": label, placeholder: label, maxlength: MOST_TYPED, oninput });
}
