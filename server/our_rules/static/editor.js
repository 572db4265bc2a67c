// The fields of a set of rules, with their pictures. Whatever differs from the standard is marked.
import { tileElement } from "/static/web/board-parts.js";
import { cardFace } from "/static/web/cards.js";
import { art, fillWith, h, svg } from "/static/web/dom.js";
import { _, nameOf, ngettext, ruleTitle } from "/static/web/i18n.js";

/** @typedef {import("/static/our_rules/requests.js").Rules} Rules */
/** @typedef {{lives: number, lines: number, strike: number, reach: number, broken_by: string[]}} Golem */
/** @typedef {{exits: string, chest?: boolean}} Tile */
/** @typedef {Record<string, number>} Deck */
/** @typedef {{golems: Record<string, Golem>, terrain: Record<string, Tile>, event: Deck, luck: Deck}} Box */
/** @typedef {{name: string, label: string, choices: Record<string, string>}} NamedOption */
/**
 * @typedef {object} Basis
 * @property {Box} standard
 * @property {NamedOption[]} options
 * @property {Record<string, {rule: string, usual: string}>} readings The options that a set cannot leave open.
 * @property {{figure: number, lines: number, cards: number}} most
 */

const ATTACKS = ["rock", "scissors", "paper"];
const SIDES = ["N", "E", "S", "W"];

/**
 * @param {string} title
 * @param {string} hint
 * @param {...unknown} content
 */
const section = (title, hint, ...content) =>
  h("section", { class: "panel stack" }, h("h2", {}, title), h("p", { class: "muted small" }, hint), content);

/**
 * `list` with `item` put in or taken out, in the order of `all`.
 * @param {string[]} all
 * @param {string | string[]} list
 * @param {string} item
 */
const toggled = (all, list, item) => all.filter((each) => list.includes(each) !== (each === item));

export class Editor {
  /**
   * @param {HTMLElement} element
   * @param {Basis} basis
   * @param {() => void} onChange
   */
  constructor(element, basis, onChange) {
    this.element = element;
    this.basis = basis;
    this.onChange = onChange;
    this.box = basis.standard;
    /** @type {Rules["options"]} */
    this.options = {};
  }

  /** @param {Rules} rules */
  show({ options, box }) {
    const { standard } = this.basis;
    const own = /** @type {Partial<Box>} */ (box);
    /** @type {(deck: "event" | "luck") => Deck} */
    const whole = (deck) => ({
      ...Object.fromEntries(Object.keys(standard[deck]).map((card) => [card, 0])),
      ...(own[deck] ?? standard[deck]),
    });
    const golems = Object.entries(standard.golems).map(([kind, usual]) => [kind, { ...usual, ...own.golems?.[kind] }]);
    const terrain = Object.entries(own.terrain ?? standard.terrain).map(([name, tile]) => [name, { ...tile }]);
    this.options = { ...options };
    this.box = {
      golems: Object.fromEntries(golems),
      terrain: Object.fromEntries(terrain),
      event: whole("event"),
      luck: whole("luck"),
    };
    this.draw();
  }

  /** @returns {Rules} With every number spelled out. The server trims what repeats the standard. */
  get rules() {
    return JSON.parse(JSON.stringify({ options: this.options, box: this.box }));
  }

  draw() {
    const { options, readings } = this.basis;
    /** @type {(style: string, fields: unknown) => HTMLElement} */
    const group = (style, fields) => h("div", { class: style }, fields);
    fillWith(
      this.element,
      section(
        _("Golems"),
        _("A Knight's card that breaks a Golem does it 1 damage. The Golem repels the others."),
        group("golem-types", Object.keys(this.box.golems).map((kind) => this.golem(kind))),
      ),
      section(_("The event deck"), _("A Golem that steps onto a Knight draws one of these."), this.deck("event")),
      section(_("The luck deck"), _("One card is turned up each round."), this.deck("luck")),
      section(
        _("The terrain"),
        _("Tap a side of a card to open or close it."),
        group("faces", Object.keys(this.box.terrain).map((name) => this.face(name))),
      ),
      section(
        _("Readings"),
        _("These rules can be read in two ways."),
        group("grid", options.filter(({ name }) => name in readings).map((each) => this.option(each))),
      ),
      section(
        _("Options"),
        _("What you leave open here is chosen for each event or game."),
        group("grid", options.filter(({ name }) => !(name in readings)).map((each) => this.option(each))),
      ),
    );
  }

  /** @param {() => void} change */
  redrawAfter(change) {
    change();
    this.draw();
    this.onChange();
  }

  /**
   * Typing redraws nothing, so the caret stays where it is.
   * @param {{name: string, label: unknown, value: number, usual: number, min: number, max: number}} field
   * @param {(value: number) => void} take
   */
  number({ name, label, value, usual, min, max }, take) {
    const input = h("input", { type: "number", inputmode: "numeric", name, "data-key": name, value, min, max });
    const field = h("label", { class: "field figure" }, label, input, h("small", {}, _("usually {n}", { n: usual })));
    field.classList.toggle("changed", value !== usual);
    input.addEventListener("input", () => {
      // What is no whole number is sent as an impossible one, and the server says what is allowed.
      const typed = Number.isSafeInteger(Number(input.value)) && !input.validity.badInput ? Number(input.value) : -1;
      field.classList.toggle("changed", typed !== usual);
      take(typed);
      this.onChange();
    });
    return field;
  }

  /** @param {string} kind */
  golem(kind) {
    const [golem, usual, { most }] = [this.box.golems[kind], this.basis.standard.golems[kind], this.basis];
    /** @type {(figure: "lives" | "lines" | "strike" | "reach", label: string, min: number, max: number) => HTMLElement} */
    const figure = (figure, label, min, max) =>
      this.number(
        { name: `${kind}-${figure}`, label, value: golem[figure], usual: usual[figure], min, max },
        (value) => (golem[figure] = value),
      );
    /** @param {string} card */
    const weakness = (card) => {
      const breaks = golem.broken_by.includes(card);
      const onchange = () => this.redrawAfter(() => (golem.broken_by = toggled(ATTACKS, golem.broken_by, card)));
      const name = `${kind}-${card}`;
      const tick = h("input", { type: "checkbox", name, "data-key": name, checked: breaks, onchange });
      return h("label", { class: breaks === usual.broken_by.includes(card) ? "weakness" : "weakness changed" }, cardFace(card), tick);
    };
    return h(
      "fieldset",
      { class: "golem-type seat-1" },
      h("legend", {}, art(kind), nameOf("golem", kind)),
      h(
        "div",
        { class: "figures" },
        figure("lives", _("Lives"), 1, most.figure),
        figure("lines", _("Lines"), 1, most.lines),
        figure("strike", _("Strike"), 0, most.figure),
        figure("reach", _("Reach"), 1, most.figure),
      ),
      h("fieldset", {}, h("legend", {}, _("Broken by")), h("div", { class: "row" }, ATTACKS.map(weakness))),
    );
  }

  /** @param {"event" | "luck"} deck */
  deck(deck) {
    const [counts, { standard, most }] = [this.box[deck], this.basis];
    const total = h("p", { class: "small" });
    const count = () => {
      const cards = Object.values(counts).reduce((sum, each) => sum + Math.max(0, each), 0);
      total.textContent = ngettext("{n} card in all.", "{n} cards in all.", cards);
    };
    const fields = Object.entries(counts).map(([card, value]) => {
      const usual = standard[deck][card] ?? 0;
      return this.number({ name: `${deck}-${card}`, label: cardFace(card), value, usual, min: 0, max: most.cards }, (typed) => {
        counts[card] = typed;
        count();
      });
    });
    count();
    return [h("div", { class: "deck" }, fields), total];
  }

  /** @param {string} name */
  face(name) {
    const [tile, usual, title] = [this.box.terrain[name], this.basis.standard.terrain[name], nameOf("terrain", name)];
    /** @param {string} side */
    const door = (side) =>
      h("button", {
        type: "button",
        class: `door side-${side}`,
        "data-key": `${name}-${side}`,
        "aria-pressed": tile.exits.includes(side),
        "aria-label": _("Exit to the {side}", { side: nameOf("direction", side) }),
        onclick: () => this.redrawAfter(() => (tile.exits = toggled(SIDES, tile.exits, side).join(""))),
      });
    const picture = svg(
      "svg",
      { class: "board", viewBox: "-56 -56 112 112", "aria-hidden": true },
      tileElement({ at: [0, 0], exits: tile.exits, chest: tile.chest }),
      tile.chest && svg("use", { href: "#art-chest" }),
    );
    const onchange = () => this.redrawAfter(() => (tile.chest = !tile.chest));
    const chest = h("input", { type: "checkbox", "data-key": `${name}-chest`, checked: Boolean(tile.chest), onchange });
    const same = tile.exits === usual?.exits && Boolean(tile.chest) === Boolean(usual.chest);
    return h(
      "div",
      { class: same ? "face" : "face changed", role: "group", "aria-label": title },
      h("div", { class: "face-picture" }, picture, SIDES.map(door)),
      h("bdi", { class: "small" }, title),
      h("label", { class: "check small" }, chest, nameOf("token", "chest")),
    );
  }

  /** @param {NamedOption} option */
  option({ name, label, choices }) {
    const reading = this.basis.readings[name];
    const [usual, chosen] = [reading?.usual ?? "", String(this.options[name] ?? reading?.usual ?? "")];
    const offered = [...(reading ? [] : [["", _("left open")]]), ...Object.entries(choices)];
    const select = h(
      "select",
      { name, "data-key": name },
      offered.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
    );
    select.addEventListener("change", () =>
      this.redrawAfter(() => {
        if (select.value === usual) delete this.options[name];
        else this.options[name] = /^\d+$/.test(select.value) ? Number(select.value) : select.value;
      }),
    );
    const href = reading && `/rules?set=standard#${reading.rule}`;
    const link = reading && h("a", { class: "small", href, target: "_blank" }, `${reading.rule}. ${ruleTitle(reading.rule)}`);
    return h("div", { class: chosen === usual ? "option" : "option changed" }, h("label", { class: "field" }, label, select), link);
  }
}
