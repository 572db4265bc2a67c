// Asks which section each class goes to.
import { call } from "/static/hall/control/desk.js";
import { field, select } from "/static/hall/forms.js";
import { named } from "/static/hall/parts.js";
import { Problem } from "/static/web/api.js";
import { h } from "/static/web/dom.js";
import { _, language, ngettext } from "/static/web/i18n.js";

/** @typedef {import("/static/championships/following.js").Screen} Screen */

/** Holds the server's suggestion, until the organiser chooses. */
export class Placement {
  /** @param {Screen[]} sections */
  constructor(sections) {
    this.choices = [["", "–"], ...sections.map(({ id, section }) => [id, section.name])];
    /** @type {Map<string, string>} */
    this.chosen = new Map();
  }

  /** @param {{group: string}[]} players */
  async suggestFor(players) {
    const groups = [...new Set(players.map(({ group }) => group))];
    const { sections } = await call("/placement", { body: { groups } });
    for (const group of groups) if (!this.chosen.has(group)) this.chosen.set(group, sections[group] ?? "");
  }

  /** @param {{group: string}[]} players */
  draw(players) {
    const groups = [...new Set(players.map(({ group }) => group))].sort((one, other) => one.localeCompare(other, language, { numeric: true }));
    /** @param {string} group */
    const chooser = (group) => {
      const size = ngettext("{n} player", "{n} players", players.filter((each) => each.group === group).length);
      const onchange = () => {
        this.chosen.set(group, control.value);
        control.classList.remove("unchosen");
      };
      const control = select({ onchange, class: !this.chosen.get(group) && "unchosen", "data-group": group, "data-key": `group-${group}` }, this.choices, this.chosen.get(group));
      return field([named(group || _("No class")), " ", h("small", { class: "muted" }, size)], control);
    };
    return groups.length > 0 && h("fieldset", { class: "placement" }, h("legend", {}, _("The section of each class")), h("div", { class: "fields" }, groups.map(chooser)));
  }

  /**
   * What `POST C/players` takes as `sections`.
   * @param {{group: string}[]} players
   */
  of(players) {
    const unplaced = new Set(players.filter(({ group }) => !this.chosen.get(group)).map(({ group }) => group || _("No class")));
    if (unplaced.size) throw new Problem({ detail: _("Choose a section for: {names}.", { names: [...unplaced].join(", ") }) });
    return Object.fromEntries(players.map(({ group }) => [group, this.chosen.get(group)]));
  }
}
