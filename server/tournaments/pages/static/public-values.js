// What entering a class list would publish, said before anyone is entered.
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {{group: string, club: string, nickname: string | null}} Listed */

/**
 * @param {Listed[]} players Those who are ticked.
 * @returns {HTMLElement | null}
 */
export function publicValues(players) {
  if (players.length === 0) return null;
  /** @type {[keyof Listed, string][]} */
  const kinds = [
    ["group", _("Classes and groups")],
    ["club", _("Clubs and schools")],
    ["nickname", _("Nicknames")],
  ];
  const lines = kinds.flatMap(([key, title]) => {
    const values = [...new Set(players.map((player) => player[key]).filter(Boolean))];
    return values.length ? [h("li", {}, `${title}: ${values.join(", ")}`)] : [];
  });
  if (lines.length === 0) return h("p", { class: "muted" }, _("No class, club or nickname will be published."));
  return h(
    "div",
    { class: "notice public-values" },
    h("strong", {}, _("Anyone will see these, and they can never be erased:")),
    h("ul", { class: "notes" }, lines),
  );
}
