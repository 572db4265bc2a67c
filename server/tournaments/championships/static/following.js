// Keeps a page in step with all of a championship's sections, over one waiting request.
import { follow } from "/static/hall/live.js";
import { screenPath } from "/static/hall/screen.js";
import { api } from "/static/web/api.js";
import { ngettext } from "/static/web/i18n.js";

/** @typedef {any} Screen What `GET T/screen` gives. */
/** @typedef {{tournament: string, points: number, players: number[]}} SchoolPart */
/** @typedef {{place: number, prize: number | null, club: string, points: number, parts: SchoolPart[]}} School */
/** @typedef {{title: string, sections: {id: string, seq: number}[], schools: School[] | null}} Outline */
/** @typedef {{title: string, sections: Screen[], schools: School[] | null}} Championship */
/**
 * @typedef {object} Page
 * @property {string | null} token
 * @property {() => boolean} wantsSchools
 * @property {(section: string) => import("/static/hall/screen.js").Lists} lists
 * @property {(championship: Championship) => unknown} onChange
 * @property {() => unknown} onRefused
 */

/**
 * A section's screen is fetched again only if the section has changed, or other lists of it are wanted.
 * @param {string} id
 * @param {Page} page
 */
export function followSections(id, { token, wantsSchools, lists, onChange, onRefused }) {
  /** @type {Map<string, {path: string, screen: Screen}>} */
  const fetched = new Map();
  /** @type {Outline | null} */
  let outline = null;
  let turn = 0;
  let shown = "";

  /** @type {(section: {id: string, seq: number}, afresh: boolean) => Promise<{path: string, screen: Screen}>} */
  async function screenOf({ id: section, seq }, afresh) {
    const [path, kept] = [screenPath(section, lists(section)), fetched.get(section)];
    return !afresh && kept?.path === path && kept.screen.seq === seq ? kept : { path, screen: await api(path, { token }) };
  }

  async function load(afresh = false) {
    const [whole, mine] = [outline, ++turn];
    if (!whole) return;
    const answers = await Promise.all(whole.sections.map((section) => screenOf(section, afresh)));
    if (mine !== turn) return;
    for (const answer of answers) fetched.set(answer.screen.id, answer);
    const championship = { ...whole, sections: answers.map(({ screen }) => screen) };
    const content = JSON.stringify(championship, (key, value) => (key === "now" ? null : value));
    if (content === shown) return;
    shown = content;
    await onChange(championship);
  }

  /** @param {Outline} latest */
  function update(latest) {
    outline = latest;
    return load();
  }

  const follower = follow(() => `/api/championships/${id}?schools=${wantsSchools()}`, null, update, onRefused);
  return {
    refresh: follower.refresh,
    /** For a page that has turned, and for what changes no record, such as who has signed in. The follower reports a lost connection. */
    fetchAgain: () => load(true).catch(() => follower.refresh()),
    stop() {
      follower.stop();
      outline = null;
      turn += 1;
    },
  };
}

/** @param {Championship} championship */
export function sizeText({ sections }) {
  const players = sections.reduce((sum, { entrants }) => sum + entrants, 0);
  return `${ngettext("{n} section", "{n} sections", sections.length)} · ${ngettext("{n} player", "{n} players", players)}`;
}
