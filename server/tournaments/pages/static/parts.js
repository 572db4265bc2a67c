// Small pieces of layout that the tournament's screens share.
import { api } from "/static/web/api.js";
import { h } from "/static/web/dom.js";

export const badge = (text, kind = "") => h("span", { class: `badge ${kind}` }, text);
export const panel = (title, ...content) =>
  h("section", { class: "panel stack" }, title && h("h2", {}, title), content);
export const hint = (...text) => h("p", { class: "muted" }, text);
export const row = (...content) => h("div", { class: "row" }, content);
export const cell = (content, style) => h("td", { class: style }, content);
export const heading = (content, style) => h("th", { scope: "col", class: style }, content);
export const unseen = (text) => h("span", { class: "visually-hidden" }, text);

/** Keeps a right-to-left name from reordering the line around it. */
export const named = (name) => h("bdi", {}, name);
export const joined = (items, glue) => items.flatMap((item, index) => (index ? [glue, item] : [item]));

/** A table that scrolls sideways on a phone. */
export function dataTable(label, headings, rows, style) {
  const table = h("table", { class: style }, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
  return h(
    "div",
    { class: "scroll", role: "region", "aria-label": label, tabindex: 0, "data-key": label },
    table,
  );
}

/** The tab that the address names, or else the first. `tabs` is {name: {label, …}}. */
export function chosenTab(tabs) {
  const wanted = location.hash.slice(1);
  return Object.keys(tabs).includes(wanted) ? wanted : Object.keys(tabs)[0];
}

export function tabLinks(tabs) {
  const link = ([name, { label }]) =>
    h("a", { href: `#${name}`, "aria-current": name === chosenTab(tabs), "data-key": name }, label);
  return Object.entries(tabs).map(link);
}

/** The elements of a sheet that the server drew. It is fetched, since a link cannot carry a token. */
export function fetchSheet(tournament, sheet, query, token) {
  return fetchElements(`/tournaments/${tournament}/sheets/${sheet}?${new URLSearchParams(query)}`, token);
}

export async function fetchElements(path, token) {
  const markup = await (await api(path, { token })).text();
  return [...new DOMParser().parseFromString(markup, "text/html").body.children];
}
