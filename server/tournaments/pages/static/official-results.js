// How changed results and revised standings are told.
import { clockTime, roundTitle } from "/static/hall/wording.js";
import { h } from "/static/web/dom.js";
import { _, language } from "/static/web/i18n.js";

/**
 * @typedef {{round: number, text: Record<string, string>, reason: string | null, changed_at: number | null, replaced: boolean}} Result
 * @typedef {{number: number, time: number, reason: string | null}} Revision
 * @typedef {{time: number, text: string}} Notice
 * @typedef {{results: Result[], revisions: Revision[]} & Parameters<typeof roundTitle>[0]} Card
 */

/** @type {(text: string, reason: string | null) => string} */
export const withReason = (text, reason) => (reason ? `${text} ${_("Reason: {reason}", { reason })}` : text);

/** @type {(revision: Revision) => string} */
const revisionText = ({ number, reason }) => withReason(_("Revised standings no. {number}.", { number }), reason);

/**
 * What a player must be told, the oldest first.
 * @param {Card} card
 * @returns {Notice[]}
 */
export function resultNotices(card) {
  const { results, revisions } = card;
  const changes = results.flatMap(({ round, text, reason, changed_at: time, replaced }) => {
    const values = { round: roundTitle(card, round) };
    const lead = replaced ? _("{round}: your result was changed.", values) : _("{round}: your result was recorded.", values);
    return time === null ? [] : [{ time, text: withReason(`${lead} ${text[language]}`, reason) }];
  });
  const revised = revisions.map((revision) => ({ time: revision.time, text: revisionText(revision) }));
  return [...changes, ...revised].sort((one, other) => one.time - other.time);
}

/** @param {Card} card */
export function resultList(card) {
  const items = card.results.map(({ round, text }) => h("li", {}, h("b", {}, roundTitle(card, round), ": "), text[language]));
  return items.length > 0 && h("ul", { class: "why-results plain-list stack small" }, items);
}

/** @param {Revision[]} revisions */
export function revisionList(revisions) {
  return revisions.map((revision) =>
    h(
      "p",
      { class: "revision notice warn typed" },
      h("small", { class: "muted remark" }, clockTime(revision.time)),
      revisionText(revision),
    ),
  );
}
