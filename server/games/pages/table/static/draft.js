// A program being put together. It only counts cards and slots; the server judges the result.
import { pageData } from "/static/web/dom.js";
import { recall, remember } from "/static/web/storage.js";

const { actionCards, actionsAfterBonus } = pageData();

export const ACTIONS = Object.keys(actionCards);
export const isBonus = (card) => card in actionsAfterBonus;

/** A slot is [line, place], both from 0. An empty slot holds null. */
export class Draft {
  constructor(game, seat, view) {
    this.storeAs = `draft.${game}.${seat}`;
    this.turn = view.turn;
    this.lengths = view.players[seat - 1].lines;
    const saved = recall(this.storeAs);
    const blank = Array.from({ length: Math.max(...this.lengths) }, () => [null]);
    this.lines = saved?.turn === view.turn ? saved.lines : blank;
  }

  static forget(game, seat) {
    remember(`draft.${game}.${seat}`, null);
  }

  at([line, place]) {
    return this.lines[line][place];
  }

  inHand(card) {
    return (actionCards[card] ?? 1) - this.lines.flat().filter((lying) => lying === card).length;
  }

  /** The first empty slot in line `from` or after it, going round to the top. */
  firstGap(from = 0) {
    const gaps = this.lines.flatMap((cards, line) =>
      cards.flatMap((card, place) => (card ? [] : [[line, place]])),
    );
    return gaps.find(([line]) => line >= from) ?? gaps[0] ?? null;
  }

  put(card, [line, place]) {
    const cards = this.lines[line];
    if (isBonus(card)) this.lines[line] = [card, cards[0], ...Array(actionsAfterBonus[card] - 1).fill(null)];
    else if (isBonus(cards[place])) this.lines[line] = [card];
    else cards[place] = card;
    this.save();
  }

  /** Taking the Bonus away leaves its first card in the line. */
  take([line, place]) {
    const cards = this.lines[line];
    if (isBonus(cards[place])) this.lines[line] = [cards[1]];
    else cards[place] = null;
    this.save();
  }

  /** Two cards change places. A Bonus takes its whole line along. */
  swap(one, other) {
    const [first, second] = [this.at(one), this.at(other)];
    if (isBonus(first) || isBonus(second)) {
      [this.lines[one[0]], this.lines[other[0]]] = [this.lines[other[0]], this.lines[one[0]]];
    } else {
      this.lines[one[0]][one[1]] = second;
      this.lines[other[0]][other[1]] = first;
    }
    this.save();
  }

  hasHalfLine() {
    return this.lines.some((cards) => cards.some(Boolean) && !cards.every(Boolean));
  }

  /** The longest program that could be handed in as things lie, or null. */
  complete() {
    const filled = this.firstGap()?.[0] ?? this.lines.length;
    const length = Math.max(0, ...this.lengths.filter((allowed) => allowed <= filled));
    return length ? this.lines.slice(0, length) : null;
  }

  save() {
    remember(this.storeAs, { turn: this.turn, lines: this.lines });
  }
}
