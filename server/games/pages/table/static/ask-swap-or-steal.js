// The chest, the Market and the Thief: questions about a card in a running program.
import { lineOfSlots, slotLabel } from "/static/table/slots.js";
import { cardFace, playerBadge } from "/static/web/cards.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const answersAt = (answers, line, place) =>
  answers.filter((one) => one.line === line + 1 && one.card === place + 1);

/** A program in which the cards that `answers` name can be tapped. */
function pickable(program, answers, onPick, picked) {
  const slotOf = (line) => (card, place) => {
    const here = answersAt(answers, line, place);
    const attributes = {
      class: "card-button",
      disabled: here.length === 0,
      "data-key": `slot ${line},${place}`,
      "aria-label": slotLabel([line, place], card),
      "aria-current": here.includes(picked),
      onclick: () => onPick(here),
    };
    return h("button", attributes, cardFace(card));
  };
  return h(
    "ol",
    { class: "slots" },
    program.map((cards, line) => lineOfSlots(line, cards, slotOf(line))),
  );
}

export function askSwap(prompt, offered = []) {
  const { view, seat, ask } = prompt;
  const offer = (swap) =>
    h("button", { class: "card-button", onclick: () => prompt.answer(swap) }, cardFace(swap.with));
  const keep = h(
    "button",
    { class: "hand-in", onclick: () => prompt.answer({ type: "pass" }) },
    _("No change"),
  );
  const pick = (swaps) => {
    // The cards on offer appear right under the finger.
    prompt.ignoreSecondTap();
    askSwap(prompt, swaps);
  };
  prompt.show(
    ask === "chest" ? _("You found the chest!") : _("Welcome to the Market!"),
    offered.length ? _("Now tap the card to put in its place.") : _("You may change one card. Tap it."),
    pickable(view.players[seat - 1].program, view.legal, pick, offered[0]),
    h("div", { class: offered.length ? "hand" : "row centre" }, offered.map(offer), keep),
  );
}

export function askThief(prompt) {
  const { view } = prompt;
  const victims = view.players.flatMap((player) => {
    const steals = view.legal.filter((steal) => steal.from === player.seat);
    if (steals.length === 0) return [];
    const program = pickable(player.program, steals, ([steal]) => prompt.answer(steal));
    return h(
      "div",
      { class: "victim", role: "group", "aria-label": player.name },
      playerBadge(player),
      program,
    );
  });
  prompt.show(_("You are the Thief!"), _("Tap a face-down card to steal it."), victims);
}
