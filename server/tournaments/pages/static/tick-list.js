// A list of people to tick, with a search.
import { tickBox } from "/static/hall/forms.js";
import { matching } from "/static/hall/names.js";
import { hint, named } from "/static/hall/parts.js";
import { fillWith, h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const MOST_SHOWN = 200;

/** @template {import("/static/hall/names.js").Named} T */
export class TickList {
  /**
   * @param {T[]} people
   * @param {(person: T) => unknown[]} details What stands under a name.
   */
  constructor(people, details) {
    this.people = people;
    this.details = details;
    /** @type {Set<T>} */
    this.ticked = new Set();
    this.list = h("div", { class: "tick-list" });
    this.count = h("p", { role: "status" });
    const label = _("Find a player");
    /** @param {KeyboardEvent} event Enter would send the form, with whoever is ticked. */
    const onkeydown = (event) => event.key === "Enter" && event.preventDefault();
    this.search = h("input", { type: "search", "aria-label": label, placeholder: label, onkeydown, oninput: () => this.draw() });
    this.draw();
  }

  found() {
    return this.people.filter(matching(this.search.value));
  }

  /** In the order of the list. */
  chosen() {
    return this.people.filter((person) => this.ticked.has(person));
  }

  /** @param {T[]} people */
  tick(people) {
    for (const person of people) this.ticked.add(person);
    this.draw();
  }

  /** @param {T[]} people */
  tickOnly(people) {
    this.ticked.clear();
    this.tick(people);
  }

  draw() {
    const found = this.found();
    const cut = found.length > MOST_SHOWN && hint(_("The first {n} are shown. Search for the others.", { n: MOST_SHOWN }));
    const lines = found.slice(0, MOST_SHOWN).map((person) => this.line(person));
    fillWith(this.list, lines.length ? lines : hint(_("Nobody here.")), cut);
    this.recount();
  }

  /** @param {T} person */
  line(person) {
    const details = h("small", { class: "muted remark" }, this.details(person).filter(Boolean).join(" · "));
    const onchange = () => {
      if (!this.ticked.delete(person)) this.ticked.add(person);
      this.recount();
    };
    return tickBox([named(person.name), details], { checked: this.ticked.has(person), onchange });
  }

  recount() {
    this.count.textContent = _("Ticked: {done} of {all}.", { done: this.ticked.size, all: this.people.length });
  }
}
