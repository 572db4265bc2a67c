// A program's lines at full size, for the prompts in which its cards can be tapped.
import { h } from "/static/web/dom.js";
import { _, nameOf } from "/static/web/i18n.js";

const CONDITION_NOTES = [null, _("blocked"), _("else")];

export function slotLabel([line, place], card) {
  const name = card === "?" ? _("Hidden card") : card ? nameOf("card", card) : _("Empty place");
  return _("Line {line}, card {place}: {card}", { line: line + 1, place: place + 1, card: name });
}

/** `slotOf(card, place)` makes each slot. */
export function lineOfSlots(line, cards, slotOf, optional = false) {
  const heading = optional ? `${line + 1}?` : line + 1;
  const noteOf = (place) => (place === 0 ? heading : cards[0] === "condition" && CONDITION_NOTES[place]);
  const slots = cards.map((card, place) =>
    h("span", { class: "slot" }, h("small", {}, noteOf(place)), slotOf(card, place)),
  );
  return h("li", { class: cards.length > 1 && "with-bonus" }, slots);
}
