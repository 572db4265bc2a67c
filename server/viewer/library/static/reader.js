// Asks the library's routes as the organiser if this device has that token, and otherwise as anyone.
import { api } from "/static/web/api.js";
import { language } from "/static/web/i18n.js";
import { optionalToken } from "/static/web/optional-token.js";
import { organiserToken } from "/static/web/tokens.js";

/** @typedef {{id: string, title: string, created: number, section: {championship: string, name: string} | null}} Event */

const day = new Intl.DateTimeFormat(language, { day: "numeric", month: "short", year: "numeric" });

const organiser = optionalToken(organiserToken);

export const token = organiser.token;

/**
 * @param {string} path
 * @param {Record<string, string>} query
 * @param {Record<string, string>} organisersQuery What only the organiser may add.
 * @param {string | null} [otherToken] For whoever is not the organiser.
 * @returns {Promise<any>}
 */
export function ask(path, query, organisersQuery, otherToken) {
  return organiser.ask(
    (own) => api(`${path}?${new URLSearchParams({ ...query, ...organisersQuery })}`, { token: own }),
    () => api(`${path}?${new URLSearchParams(query)}`, { token: otherToken }),
  );
}

/**
 * The tournaments to choose from, the newest first. The organiser gets the hidden ones too.
 * @returns {Promise<{id: string, label: string}[]>}
 */
export async function tournamentChoices() {
  const lists = await Promise.all([api("/api/tournaments"), token() && ask("/api/tournaments", {}, { hidden: "true" })]);
  /** @type {Event[]} */
  const events = lists.flatMap((list) => list?.tournaments ?? []);
  /** @type {(id: string, ...parts: string[]) => [string, string]} */
  const choice = (id, ...parts) => [id, parts.filter(Boolean).join(" · ")];
  const choices = events
    .sort((a, b) => b.created - a.created)
    .flatMap(({ id, title, created, section }) => [
      ...(section ? [choice(section.championship, title.replace(` · ${section.name}`, ""), day.format(created))] : []),
      choice(id, title, day.format(created)),
    ]);
  return [...new Map(choices)].map(([id, label]) => ({ id, label }));
}

/** @returns {Promise<{id: string, label: string}[]>} */
export async function seasonChoices() {
  /** @type {{seasons: {id: string, title: string}[]}} */
  const { seasons } = await api("/api/seasons");
  return seasons.map(({ id, title }) => ({ id, label: title }));
}
