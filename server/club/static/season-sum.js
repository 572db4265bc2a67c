// Opens a figure of a season's table, to show the sum behind it.
import { countingText, placeText, shortDay } from "/static/club/wording.js";
import { cell, dataTable, heading, hint } from "/static/hall/parts.js";
import { roundsTable } from "/static/hall/sums.js";
import { figure } from "/static/hall/wording.js";
import { api } from "/static/web/api.js";
import { openDialog } from "/static/web/dialog.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {import("/static/club/types.js").Season} Season */
/** @typedef {import("/static/club/types.js").SeasonEvent} SeasonEvent */
/** @typedef {import("/static/club/types.js").SeasonRow} SeasonRow */
/** @typedef {import("/static/club/types.js").Term} Term */

/** @param {Term} term */
export const worthOf = ({ worth, counted }) => h(counted ? "span" : "s", {}, figure(worth));

/**
 * @param {Season} season
 * @param {SeasonRow} standing
 * @param {SeasonEvent[]} events
 */
export function openSeasonSum(season, { name, points, terms }, events) {
  const lines = events.flatMap(({ tournament, title, time, field }) => {
    const term = terms.find((each) => each.tournament === tournament);
    if (!term) return [];
    const remarks = [shortDay(time), placeText(term.place, field), !term.counted && _("not among the best")];
    const details = h("small", { class: "muted remark" }, remarks.filter(Boolean).join(" · "));
    return h("tr", {}, cell([h("a", { href: `/tournaments/${tournament}` }, title), details]), cell(worthOf(term), "number"));
  });
  const total = h("tr", { class: "total" }, h("th", { scope: "row" }, _("Total")), cell(figure(points), "number"));
  const headings = [heading(_("Event")), heading(_("Counts"), "number")];
  openDialog(`${name}: ${_("Points")}`, [hint(countingText(season)), dataTable(_("Total"), headings, [lines, total])]);
}

/**
 * One event's share of a sum, round by round.
 * @param {SeasonRow} standing
 * @param {SeasonEvent} event
 * @param {Term} term
 * @param {string | null} token
 */
export async function openTerm({ name }, { tournament, title, field }, term, token) {
  const { rows, names } = await api(`/api/tournaments/${tournament}/standings?player=${term.player}`, { token });
  const gives = term.counted ? _("It gives the season {points}.", { points: figure(term.worth) }) : _("It is not among the best events, so it does not count.");
  const about = h("p", {}, h("a", { href: `/tournaments/${tournament}` }, title), `. ${placeText(term.place, field)}. ${gives}`);
  openDialog(name, [about, rows.length > 0 && roundsTable(rows[0], names)]);
}
