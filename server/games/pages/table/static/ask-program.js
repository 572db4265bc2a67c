// Building a program by tapping or dragging cards.
import { ACTIONS, Draft, isBonus } from "/static/table/draft.js";
import { draggable } from "/static/table/drag.js";
import { PathPreview } from "/static/table/path.js";
import { lineOfSlots, slotLabel } from "/static/table/slots.js";
import { cardFace } from "/static/web/cards.js";
import { h, icon, toast } from "/static/web/dom.js";
import { _, nameOf } from "/static/web/i18n.js";

const BONUS_HINTS = {
  loop2: _("Bonus: the Loop does one card twice."),
  loop3: _("Bonus: the Loop does one card three times."),
  condition: _("Bonus: the Condition picks one of two cards."),
  subroutine: _("Bonus: the Subroutine does two cards in one line."),
};

export function askProgram(prompt) {
  const editor = new ProgramEditor(prompt);
  editor.changed(0);
}

class ProgramEditor {
  constructor(prompt) {
    this.prompt = prompt;
    this.draft = new Draft(prompt.game, prompt.seat, prompt.view);
    this.path = new PathPreview(prompt);
  }

  changed(line) {
    this.path.show(this.draft.lines);
    this.select(this.draft.firstGap(line));
  }

  select(slot) {
    this.cursor = slot;
    const { bonus } = this.prompt.view;
    const cards = bonus ? [...ACTIONS, bonus] : ACTIONS;
    const hand = h(
      "div",
      { class: "hand", role: "group", "aria-label": _("Your cards") },
      cards.map((card) => this.handCard(card)),
      this.handInButton(),
    );
    const lines = h(
      "ol",
      { class: "slots" },
      this.draft.lines.map((_cards, line) => this.line(line)),
    );
    this.prompt.show(
      _("Build your program"),
      BONUS_HINTS[bonus] ?? _("Tap a card for each line."),
      lines,
      hand,
    );
  }

  line(line) {
    const cards = this.draft.lines[line];
    const optional = line >= Math.min(...this.draft.lengths);
    return lineOfSlots(line, cards, (card, place) => this.slot(card, [line, place]), optional);
  }

  slot(card, slot) {
    const attributes = {
      class: "card-button",
      "data-slot": String(slot),
      "data-key": `slot ${slot}`,
      "aria-label": slotLabel(slot, card),
      "aria-current": String(slot) === String(this.cursor),
      onclick: () => this.takeBack(slot),
      onpointerdown: card ? draggable(this.prompt.signal, (target) => this.move(slot, target)) : () => {},
    };
    return h("button", attributes, cardFace(card));
  }

  handCard(card) {
    const left = this.draft.inHand(card);
    const attributes = {
      class: "card-button",
      "data-key": card,
      "aria-label": _("{card}, in hand: {count}", { card: nameOf("card", card), count: left }),
      "aria-disabled": left === 0,
      onclick: () => this.lay(card, this.cursor ?? this.lineForBonus(card)),
      onpointerdown: left
        ? draggable(this.prompt.signal, (target) => target && this.lay(card, target))
        : () => {},
    };
    return h(
      "button",
      attributes,
      cardFace(card),
      left > 1 && h("span", { class: "count", "aria-hidden": true }, left),
    );
  }

  handInButton() {
    const attributes = {
      class: "primary hand-in",
      "data-key": "hand in",
      "aria-disabled": !this.draft.complete() || this.draft.hasHalfLine(),
    };
    return h("button", { ...attributes, onclick: () => this.handIn() }, icon("play"), _("Go!"));
  }

  /** With every line full, a Bonus still has somewhere to go: round the last card. */
  lineForBonus(card) {
    return isBonus(card) ? [this.draft.lines.length - 1, 0] : null;
  }

  lay(card, slot) {
    if (this.draft.inHand(card) === 0) return;
    if (!slot) return toast(_("The program is full. Tap a card in it to take it back."));
    this.draft.put(card, slot);
    this.changed(slot[0]);
  }

  takeBack(slot) {
    this.draft.take(slot);
    this.path.show(this.draft.lines);
    this.select(this.draft.at(slot) ? this.draft.firstGap() : slot);
  }

  move(from, to) {
    if (to) this.draft.swap(from, to);
    else this.draft.take(from);
    this.changed(0);
  }

  handIn() {
    const lines = this.draft.complete();
    if (this.draft.hasHalfLine()) toast(_("Give the Bonus its cards, or tap it to take it back."));
    else if (lines) this.prompt.answer({ type: "program", lines });
    else toast(_("Put a card in every line first."));
  }
}
