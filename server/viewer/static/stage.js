// The board at the playhead, with marks on what has just happened and the round in the corner.
import { placed, use } from "/static/web/board-parts.js";
import { Board } from "/static/web/board.js";
import { cardFace } from "/static/web/cards.js";
import { art, fillWith, h, svg } from "/static/web/dom.js";
import { _, nameOf } from "/static/web/i18n.js";

const SHOW_THEIR_CARD = ["card_drawn", "knight_attacked", "knight_repelled", "barrel_broken"];

/** Leaves room for the whole dungeon from the start, so that the picture holds still during set-up. */
class SteadyBoard extends Board {
  draw(view) {
    super.draw(view, this.finalPlaces);
  }
}

function tileMark(at, kind) {
  return placed(at, { class: `tile-mark ${kind}` }, svg("rect", { x: -44, y: -44, width: 88, height: 88, rx: 10 }));
}

/** A still picture needs them, since stepping back and reduced motion show no animation. */
function marksOf({ seat, data = {}, view }) {
  const actor = view.players[seat - 1]?.at;
  const touched = [data.from, data.to, data.at, ...(data.from || data.at ? [] : [actor])];
  return [
    touched.filter(Boolean).map((at) => tileMark(at, "touched")),
    (data.path ?? []).map((at) => tileMark(at, "struck")),
  ];
}

function barrelCard({ at, card }) {
  const picture = [svg("circle", { cx: 22, cy: -22, r: 16 }), use(card, "translate(22 -22) scale(.27)")];
  return card && placed(at, { class: "barrel-card", "data-card": card }, picture);
}

function roundAndLine({ status, round, line, options, paused }) {
  if (status !== "playing") return _("Game over");
  const parts = [round ? _("Round {round} of {rounds}", { round, rounds: options.rounds }) : _("Set-up")];
  if (line) parts.push(_("line {line}", { line }));
  if (paused) parts.push(_("paused"));
  return parts.join(" · ");
}

function bonusOf({ status, bonus }) {
  if (!bonus || status !== "playing") return null;
  return h("span", { class: "bonus", title: _("This round's Bonus") }, art(bonus), nameOf("card", bonus));
}

export function showStage(container, playhead) {
  const [holder, corner, drawn] = ["holder", "corner", "drawn"].map((name) => h("div", { class: `stage-${name}` }));
  container.replaceChildren(holder, corner, drawn);
  const board = new SteadyBoard(holder);
  const marks = svg("g");
  board.pieces.before(marks);
  let shown = null;

  playhead.watch(({ stepped }) => {
    const { moment } = playhead;
    if (moment === shown) return;
    shown = moment;
    board.finalPlaces = playhead.track.at(-1).view.tiles.map(({ at }) => at);
    if (stepped) board.play(moment.data ? moment : [], moment.view, playhead.tempo);
    else board.draw(moment.view);
    fillWith(marks, marksOf(moment));
    fillWith(board.overlay, moment.view.tokens.map(barrelCard));
    fillWith(corner, roundAndLine(moment.view), bonusOf(moment.view));
    fillWith(drawn, SHOW_THEIR_CARD.includes(moment.type) && cardFace(moment.data.card));
    container.dataset.seq = moment.seq;
  });
}
