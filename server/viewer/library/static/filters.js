// The search form: its fields in the address, and as a query for the API.
import { $, h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @type {HTMLFormElement} */
export const form = $("#search");

/** @returns {(HTMLInputElement | HTMLSelectElement)[]} */
const fields = () => /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);

/** @returns {Record<string, string>} The fields that are filled in. */
export function filled() {
  const values = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
  const dated = $("[name=when]").value === "dates";
  return Object.fromEntries(values.filter(([name, value]) => value && (dated || !["from", "to"].includes(name))));
}

/** @param {Record<string, string>} values */
export function fillIn(values) {
  const { tournament, season, member } = values;
  // The lists come later, and lack the hidden events.
  if (tournament) $("[name=tournament]").append(h("option", { value: tournament }, _("This tournament")));
  if (season) $("[name=season]").append(h("option", { value: season }, _("This season")));
  if (member) $("[name=member]").value = member;
  $("#one-member").hidden = !$("[name=member]").value;
  for (const field of fields()) {
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = field.name in values;
    else field.value = values[field.name] ?? "";
    if (field instanceof HTMLSelectElement && field.selectedIndex === -1) field.value = "";
    if (field.value && field.closest("#more")) $("#more").open = true;
  }
}

/** What this page was opened with, or last showed. */
export function remembered() {
  return { ...Object.fromEntries(new URLSearchParams(location.search)), ...history.state };
}

/** A child's name is kept for the way back, but not in the address, which gets copied and sent on. */
export function remember() {
  const { player, ...others } = filled();
  const query = String(new URLSearchParams(others));
  history.replaceState(player ? { player } : null, "", location.pathname + (query && `?${query}`));
  for (const field of form.querySelectorAll("[data-dates]")) field.toggleAttribute("hidden", others.when !== "dates");
}

/**
 * The start of a day in the reader's own time zone.
 * @param {string | undefined} date Today, if none is given.
 * @param {number} daysLater
 */
function midnight(date, daysLater) {
  const day = date ? new Date(`${date}T00:00`) : new Date();
  return String(Math.max(0, new Date(day.getFullYear(), day.getMonth(), day.getDate() + daysLater).getTime() || 0));
}

/** @returns {Record<string, string>} */
export function query() {
  const { when, from, to, ...others } = filled();
  // A week ago today is still within the last seven days.
  if (Number(when)) others.since = midnight(undefined, when === "1" ? 0 : -Number(when));
  if (from) others.since = midnight(from, 0);
  if (to) others.until = midnight(to, 1);
  return others;
}
