// The field that chooses a set of rules, wherever one can be chosen. Its page links how-to-play.css.
import { fillWith, h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/**
 * @typedef {object} RuleSet
 * @property {string} id
 * @property {string} name
 * @property {boolean} shipped
 * @property {boolean} [unsaved] It is a draft on this device, so it has no rules page.
 * @property {{options: Record<string, string | number>, box: Record<string, unknown>}} rules
 * @property {Record<string, string | number>} options To lay over a preset's.
 * @property {string[]} differences
 */
/** @typedef {{default: string, sets: RuleSet[]}} Offer */

/** @param {string[]} differences */
export const differenceList = (differences) =>
  h("ul", { class: "differences" }, differences.map((text) => h("li", {}, text)));

/**
 * A set as a tournament's settings. It takes away whatever box and readings they had.
 * @param {RuleSet} set
 * @param {{options?: object}} [own] Settings that the organiser changed after choosing it.
 */
export function asSettings({ options, rules: { box } }, own = {}) {
  return { ...own, options: { ...options, ...own.options }, box: Object.keys(box).length ? box : null };
}

export const KEPT = "kept";

/**
 * The offer, led by a choice that keeps the rules which an event has. They may be those of no saved set.
 * @param {Offer} offer
 * @param {string} name
 * @returns {Offer}
 */
export function orKept({ sets }, name) {
  const kept = { id: KEPT, name, shipped: false, rules: { options: {}, box: {} }, options: {}, differences: [] };
  return { default: KEPT, sets: [kept, ...sets] };
}

export class RulesChoice {
  /**
   * @param {Offer} offer
   * @param {(set: RuleSet) => void} [onChoice]
   * @param {string} [hint]
   */
  constructor(offer, onChoice, hint) {
    this.sets = offer.sets;
    const choices = offer.sets.map(({ id, name }) => h("option", { value: id, selected: id === offer.default }, name));
    const onchange = () => {
      this.describe();
      onChoice?.(this.chosen);
    };
    /** @type {HTMLSelectElement} */
    this.select = h("select", { name: "rules", onchange }, choices);
    this.details = h("details", { class: "small" });
    const field = h("label", { class: "field" }, _("Set of rules"), this.select);
    this.element = h("div", { class: "rules-choice" }, field, hint && h("p", { class: "muted small" }, hint), this.details);
    this.describe();
  }

  /** @returns {RuleSet} */
  get chosen() {
    return this.sets[this.select.selectedIndex];
  }

  /** @param {string} id */
  choose(id) {
    this.select.value = id;
    this.describe();
  }

  describe() {
    const { id, differences, unsaved } = this.chosen;
    const link = unsaved ? null : h("a", { href: `/rules?set=${id}`, target: "_blank" }, _("All rules"));
    fillWith(this.details, h("summary", {}, _("What differs from the standard")), differenceList(differences), link);
    this.details.hidden = !differences.length;
  }
}
