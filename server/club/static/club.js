// What the club's page knows, and how it acts on it.
import { printedFor } from "/static/hall/printed.js";
import "/static/hall/refusals.js";
import { api, explainCodes } from "/static/web/api.js";
import { _ } from "/static/web/i18n.js";
import { organiserToken } from "/static/web/tokens.js";

explainCodes({
  both_played: _("Both played in one event, so they are two children."),
  link_fixed: _("That player was entered as a member, and stays that member."),
  member_entered: _("A member can be only one player of an event."),
  place_points_rise: _("A lower place cannot earn more than a higher one."),
  player_at_table: _("That player is at a table. Wait for its result."),
  too_many_members: _("The club cannot take that many members."),
  too_many_seasons: _("There are too many seasons. Delete an old one first."),
});

/** @type {{view: import("/static/club/types.js").ClubView, redraw: () => unknown}} */
export const club = {
  view: { settings: { ratings_for: "organiser" }, members: [], seasons: [], events: [], cards_in_use: false },
  redraw: () => undefined,
};

let asked = 0;

/** @type {(path: string, options?: {method?: string, body?: object, key?: string}) => Promise<any>} */
export const call = (path, options) => api(path, { token: organiserToken(), ...options });

export async function reload() {
  const mine = ++asked;
  const view = await call("/api/club");
  if (mine !== asked) return;
  club.view = view;
  await club.redraw();
}

/**
 * Resolves once the page shows what the change brought.
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export async function change(method, path, body) {
  const answer = await call(path, { method, body });
  await reload();
  return answer;
}

export const lacksCards = () => !club.view.cards_in_use && printedFor("club") === null;
export const presentMembers = () => club.view.members.filter(({ left }) => !left);
/** Those in which members play, the latest first. */
export const clubEvents = () => club.view.events.filter(({ members }) => members > 0);
/** @type {(query?: Record<string, string>) => string} */
export const cardsAddress = (query = {}) => `/club/print/cards?${new URLSearchParams(query)}`;
