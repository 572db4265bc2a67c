// What the preview and the confirmation share.
import { named } from "/static/hall/parts.js";
import { api } from "/static/web/api.js";
import { h } from "/static/web/dom.js";
import { language } from "/static/web/i18n.js";
import { organiserToken } from "/static/web/tokens.js";

/** @typedef {{id: string, title: string, created: number, nickname: string, club: string, group: string, closed: boolean}} Entry */

/** @type {(path: string, request?: {method?: string, body?: unknown}) => Promise<any>} */
export const ask = (path, request) => api(`/api/erasures${path}`, { ...request, token: organiserToken() });

/** @param {number} time */
export const timeOf = (time) => new Date(time).toLocaleString(language, { dateStyle: "long", timeStyle: "short" });

/** @param {unknown[]} lines */
export const bullets = (lines) => h("ul", {}, lines.filter(Boolean).map((line) => h("li", {}, line)));

/**
 * @param {Entry} entry
 * @param {string[]} details
 */
export function entryLine({ title, created }, details) {
  const date = created && new Date(created).toLocaleDateString(language, { dateStyle: "medium" });
  return [named(title), " ", h("span", { class: "muted" }, `(${[date, ...details].filter(Boolean).join(", ")})`)];
}
