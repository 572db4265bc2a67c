// Animations. The board already shows the new view, so each one starts from the old and ends on the truth.
import { animateRecord, flash, shift } from "/static/web/board-effects.js";
import { ANGLES, golemElement, pieceElement } from "/static/web/board-parts.js";
import { $ } from "/static/web/dom.js";

const MOVE = { duration: 450, easing: "ease-in-out" };
const POP = { duration: 300, easing: "ease-out" };

export function animateChanges(board, before, records) {
  const laid = missingFrom(before.tiles, board.view.tiles);
  return [
    ...board.view.players.flatMap((player, index) => golemMotion(board, before.players[index], player)),
    ...pieceMotion(board, looseOf(before), looseOf(board.view)),
    ...laid.map(({ at }) => appear($(`[data-at="${at}"]`, board.tiles), at)),
    ...records.flatMap((record) => animateRecord(board, record)),
  ];
}

function slide(element, from, to) {
  return element.animate({ transform: [shift(from), shift(to)] }, MOVE);
}

function appear(element, at) {
  return element.animate({ transform: [shift(at, 1.5), shift(at)], opacity: [0, 1] }, POP);
}

function vanish(board, element, at) {
  return flash(board, element, { transform: [shift(at), shift(at, 0.2)], opacity: [1, 0] }, MOVE);
}

function golemMotion(board, was, now) {
  if (!now.at) return was.at ? [vanish(board, golemElement(was), was.at)] : [];
  const element = $(`[data-seat="${now.seat}"]`, board.pieces);
  if (!was.at) return [appear(element, now.at)];
  const motions = [];
  if (String(was.at) !== String(now.at)) motions.push(slide(element, was.at, now.at));
  if (was.facing !== now.facing)
    motions.push(turn(element.firstChild, ANGLES[was.facing], ANGLES[now.facing]));
  return motions;
}

function turn(pointer, from, to) {
  const shortestWay = ((to - from + 540) % 360) - 180;
  return pointer.animate({ transform: [`rotate(${to - shortestWay}deg)`, `rotate(${to}deg)`] }, MOVE);
}

function looseOf(view) {
  return [...view.tokens, ...view.knights.map((at) => ({ token: "knight", at }))];
}

function missingFrom(known, things) {
  const keys = known.map(({ token, at }) => `${token} ${at}`);
  return things.filter(({ token, at }) => !keys.includes(`${token} ${at}`));
}

function pieceMotion(board, before, after) {
  const gone = missingFrom(after, before);
  const arrivals = missingFrom(before, after).map(({ token, at }) => {
    const element = $(`[data-piece="${token}"][data-at="${at}"]`, board.pieces);
    const pushed = gone.findIndex((piece) => piece.token === "barrel" && token === "barrel");
    return pushed < 0 ? appear(element, at) : slide(element, gone.splice(pushed, 1)[0].at, at);
  });
  return [...arrivals, ...gone.map(({ token, at }) => vanish(board, pieceElement(token, at), at))];
}
