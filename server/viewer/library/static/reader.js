// Asks the library's routes as the organiser if this device has that token, and otherwise as anyone.
import { api, Problem } from "/static/web/api.js";
import { language } from "/static/web/i18n.js";
import { organiserToken } from "/static/web/tokens.js";

/** @typedef {{id: string, title: string, created: number}} Event */

const day = new Intl.DateTimeFormat(language, { day: "numeric", month: "short", year: "numeric" });

let refused = false;

export const token = () => (refused ? null : organiserToken());

/**
 * @param {string} path
 * @param {Record<string, string>} query
 * @param {Record<string, string>} organisersQuery What only the organiser may add.
 * @param {string | null} [otherToken] For whoever is not the organiser.
 * @returns {Promise<any>}
 */
export async function ask(path, query, organisersQuery, otherToken) {
  if (token()) {
    try {
      return await api(`${path}?${new URLSearchParams({ ...query, ...organisersQuery })}`, { token: token() });
    } catch (problem) {
      // A token that was replaced must not close what is open to all.
      if (!(problem instanceof Problem && [401, 403].includes(Reflect.get(problem, "status")))) throw problem;
      refused = true;
    }
  }
  return api(`${path}?${new URLSearchParams(query)}`, { token: otherToken });
}

/**
 * The tournaments to choose from, the newest first. The organiser gets the hidden ones too.
 * @returns {Promise<{id: string, label: string}[]>}
 */
export async function tournamentChoices() {
  const lists = await Promise.all([api("/api/tournaments"), token() && ask("/api/tournaments", {}, { hidden: "true" })]);
  /** @type {Event[]} */
  const events = lists.flatMap((list) => list?.tournaments ?? []);
  return [...new Map(events.map((event) => [event.id, event])).values()]
    .sort((a, b) => b.created - a.created)
    .map(({ id, title, created }) => ({ id, label: [title, day.format(created)].filter(Boolean).join(" · ") }));
}
