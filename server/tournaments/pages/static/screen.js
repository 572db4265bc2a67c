// Follows a tournament, fetching only the lists that the open tab shows.
import { follow, redraw } from "/static/hall/live.js";
import { searchBox, startOver, whenTurned } from "/static/hall/paging.js";
import { chosenTab, tabLinks } from "/static/hall/parts.js";
import { $, h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {Record<string, string | number | boolean | null | undefined>} Lists */
/**
 * @typedef {object} Tab
 * @property {unknown} label
 * @property {() => unknown} draw
 * @property {() => Lists} [lists] The query of `GET T/screen`.
 * @property {() => boolean} [isLong] It needs a search.
 */

/**
 * @param {string} tournament
 * @param {Lists} lists
 */
export function screenPath(tournament, lists) {
  const given = Object.entries(lists).filter(([, value]) => value === 0 || value);
  return `/api/tournaments/${tournament}/screen?${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`;
}

/** The page's tabs, with the search above a long one. */
export class Tabs {
  /**
   * @param {string} tournament
   * @param {() => Record<string, Tab>} tabs
   * @param {Lists} [always]
   */
  constructor(tournament, tabs, always = {}) {
    this.tournament = tournament;
    this.tabs = tabs;
    this.always = always;
    this.search = searchBox(_("Find a player or a table"));
    this.finder = h("div", { class: "finder", hidden: true }, this.search);
    $("#tab").before(this.finder);
  }

  get open() {
    const tabs = this.tabs();
    return tabs[chosenTab(tabs)];
  }

  path() {
    const find = this.open.isLong && this.search.value.trim();
    return screenPath(this.tournament, { ...this.always, find, ...this.open.lists?.() });
  }

  /**
   * @param {string | null} token
   * @param {(view: any, path: string) => unknown} onChange
   * @param {() => unknown} onRefused
   */
  follow(token, onChange, onRefused) {
    const follower = follow(() => this.path(), token, onChange, onRefused);
    whenTurned(follower.refresh);
    window.addEventListener("hashchange", () => {
      this.search.value = "";
      startOver();
    });
    return follower;
  }

  /** @param {string} path What the page's view was fetched for. Another tab's lists would be missing from it. */
  draw(path) {
    redraw($("#tabs"), () => tabLinks(this.tabs()));
    return redraw($("#tab"), () => {
      if (path !== this.path()) return [...$("#tab").childNodes];
      this.finder.hidden = !this.search.value && !this.open.isLong?.();
      return this.open.draw();
    });
  }
}
