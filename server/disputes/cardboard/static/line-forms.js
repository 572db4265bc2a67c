// The fields for each player's Golem and cards, and for the club's numbers.
import { SEATS, seatCount } from "/static/cardboard/position.js";
import { cardFace, playerBadge } from "/static/web/cards.js";
import { h } from "/static/web/dom.js";
import { _, nameOf } from "/static/web/i18n.js";

const KNIGHT_ATTACKS = ["rock", "scissors", "paper"];

const range = (least, most) => Array.from({ length: most - least + 1 }, (_each, index) => least + index);
const plain = (values) => values.map((value) => [value, value]);
const named = (kind, keys) => keys.map((key) => [key, nameOf(kind, key)]);

export class LineForms {
  constructor(edit, numbers) {
    this.edit = edit;
    this.numbers = numbers;
  }

  /** `options` are pairs of a value and its name. */
  select(key, label, options, chosen, set) {
    const onchange = ({ target }) => this.edit(() => set(options[target.selectedIndex][0]));
    const items = options.map(([value, name]) => h("option", { value, selected: value === chosen }, name));
    return h("label", { class: "field" }, label, h("select", { "data-key": key, onchange }, items));
  }

  seats(position) {
    return SEATS.filter((seat) => position.seats[seat - 1].at).map((seat) => this.seat(position, seat));
  }

  seat(position, seat) {
    const player = position.seats[seat - 1];
    const { lives } = position.golems[player.golem];
    const badge = playerBadge({ ...player, seat, name: _("Player {seat}", { seat }) }, position);
    const types = named("golem", Object.keys(position.golems));
    const damages = plain(range(0, lives - 1));
    return h(
      "div",
      { class: `seat-form seat-${seat}`, role: "group", "aria-label": _("Player {seat}", { seat }) },
      h("div", { class: "row spread" }, badge, h("span", { class: "line-cards" }, player.line.map(cardFace))),
      h("div", { class: "fields" }, this.cards(player, seat)),
      h(
        "div",
        { class: "fields wide-first" },
        this.select(`type-${seat}`, _("Golem"), types, player.golem, (type) => (player.golem = type)),
        this.select(`damage-${seat}`, _("Damage"), damages, player.damage, (damage) => (player.damage = damage)),
      ),
    );
  }

  cards(player, seat) {
    const { actions, bonuses } = this.numbers;
    const [first = "", ...rest] = player.line;
    const choices = [["", _("No card")], ...named("card", [...actions, ...Object.keys(bonuses)])];
    const begin = (card) => {
      const following = range(1, bonuses[card] ?? 0).map((place) => player.line[place] ?? actions[place - 1]);
      player.line = card ? [card, ...following] : [];
    };
    const following = rest.map((card, index) => {
      const set = (action) => (player.line[index + 1] = action);
      return this.select(`card-${seat}-${index + 2}`, placeName(first, index), named("card", actions), card, set);
    });
    return [this.select(`card-${seat}-1`, _("Card"), choices, first, begin), following];
  }

  settings(position) {
    const { rounds, knights } = this.numbers;
    const setting = (name, label, options, chosen = position[name]) =>
      this.select(name, label, options, chosen, (value) => (position[name] = value));
    const fates = [["gone", _("leaves the game")], ["supply", _("returns to the supply")]];
    return [
      h("p", { class: "small muted" }, _("The round and the number of players decide who draws first.")),
      h(
        "div",
        { class: "fields" },
        setting("round", _("Round"), plain(range(1, rounds))),
        setting("players", _("Players at the start"), plain(range(2, SEATS.length)), seatCount(position)),
      ),
      setting("knightsGone", _("Knights out of the game"), plain(range(0, knights))),
      setting("stunnedKnights", _("A stunned Knight"), fates),
      Object.entries(position.golems).map(([kind, type]) => this.golemType(kind, type)),
    ];
  }

  golemType(kind, type) {
    const figure = (name, label, least) => {
      const options = plain(range(least, Math.max(this.numbers.figure, type[name])));
      return this.select(`${kind}-${name}`, label, options, type[name], (value) => (type[name] = value));
    };
    const figures = [figure("lives", _("Lives"), 1), figure("strike", _("Strike"), 0), figure("reach", _("Reach"), 1)];
    const fears = KNIGHT_ATTACKS.map((card) => {
      const feared = type.broken_by.includes(card);
      const toggled = feared ? type.broken_by.filter((other) => other !== card) : [...type.broken_by, card];
      const onclick = () => this.edit(() => (type.broken_by = toggled));
      return h("button", { "data-key": `${kind}-${card}`, "aria-pressed": feared, onclick }, nameOf("card", card));
    });
    return h(
      "fieldset",
      { class: "golem-type" },
      h("legend", {}, nameOf("golem", kind)),
      h("div", { class: "fields three" }, figures),
      h("fieldset", {}, h("legend", {}, _("Is broken by")), h("div", { class: "fields three" }, fears)),
    );
  }
}

function placeName(bonus, index) {
  if (bonus === "condition") return index ? _("Otherwise") : _("If an Obstacle");
  if (bonus === "subroutine") return index ? _("Second") : _("First");
  return _("Repeats");
}
