// What a record looks like beyond the change that it makes: strikes, shields, blasts and bumps.
import { ANGLES, TILE, placed, use } from "/static/web/board-parts.js";
import { $, svg } from "/static/web/dom.js";

const QUICK = { duration: 400, easing: "ease-out" };
const SLOW = { duration: 650 };

export function shift([x, y], scale = 1) {
  return `translate(${x * TILE}px, ${y * TILE}px) scale(${scale})`;
}

/** Shows `element` for the length of one animation. */
export function flash(board, element, keyframes, timing) {
  for (const fact of ["data-piece", "data-seat"]) element.removeAttribute(fact);
  board.effects.append(element);
  const animation = element.animate(keyframes, { ...timing, fill: "forwards" });
  animation.onfinish = () => element.remove();
  return animation;
}

function swell(board, at, picture, size, timing) {
  const keyframes = { transform: [shift(at, 0.2), shift(at, size), shift(at, size)], opacity: [1, 1, 1, 0] };
  return flash(board, placed(at, {}, picture), keyframes, timing);
}

function toward([x, y], direction, distance) {
  const angle = (ANGLES[direction] * Math.PI) / 180;
  return [x + Math.sin(angle) * distance, y - Math.cos(angle) * distance];
}

function lunge(board, seat, at, direction) {
  const transform = [shift(at), shift(toward(at, direction, 0.22)), shift(at)];
  return $(`[data-seat="${seat}"]`, board.pieces)?.animate({ transform }, QUICK);
}

function livesChange(board, at, change) {
  if (change === 0) return swell(board, at, shield(), 0.8, QUICK);
  const text = svg(
    "text",
    { class: change > 0 ? "mended" : "hurt" },
    change > 0 ? `+${change}` : `−${-change}`,
  );
  const keyframes = { transform: [shift(at), shift(toward(at, "N", 0.3), 1.3)], opacity: [1, 1, 1, 1, 0] };
  return flash(board, placed(at, {}, text), keyframes, SLOW);
}

function shield() {
  return svg("g", { class: "shield" }, svg("circle", { r: 52 }), use("defend"));
}

const placeOf = (board, seat) => board.view.players[seat - 1].at;

const EFFECTS = {
  golem_blocked: (board, { seat, at, toward: direction }) => [lunge(board, seat, at, direction)],
  golem_struck: (board, { seat, at, facing, path }) => [
    lunge(board, seat, at, facing),
    swell(board, toward(at, facing, 0.45), use("burst"), 0.35, QUICK),
    ...path.map((place) => swell(board, place, use("burst"), 0.9, QUICK)),
  ],
  golem_defended: (board, { seat }) => [swell(board, placeOf(board, seat), shield(), 0.8, QUICK)],
  barrel_broken: (board, { at, card }) => [
    card === "bomb" && swell(board, at, use("burst"), 3.4, SLOW),
    swell(board, at, use(card), 0.9, SLOW),
  ],
  damage_summed: (board, { seat, before, damage }) => [
    livesChange(board, placeOf(board, seat), before - damage),
  ],
  knight_attacked: (board, { at }) => [
    swell(board, at, use("burst"), 0.7, QUICK),
    livesChange(board, at, -1),
  ],
  knight_repelled: (board, { at }) => [swell(board, at, shield(), 0.7, QUICK)],
  knights_scattered: (board, { places }) => places.map((at) => swell(board, at, use("flame"), 3, SLOW)),
};

export function animateRecord(board, record) {
  return (EFFECTS[record?.type]?.(board, record.data) ?? []).filter(Boolean);
}
