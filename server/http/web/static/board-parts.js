// The elements of a board. templates/board.html makes the same ones; a browser test holds the two together.
import { svg } from "/static/web/dom.js";

export const TILE = 100;
export const ANGLES = { N: 0, E: 90, S: 180, W: 270 };
const MARGIN = 58;
// Where the chest and a Knight stand when they share their tile.
const ASIDE = { chest: "translate(-29 -29) scale(.6)", knight: "translate(29 24) scale(.62)" };

export function use(name, transform) {
  return svg("use", { href: `#art-${name}`, transform });
}

export function placed([x, y], attributes, ...children) {
  const transform = `translate(${x * TILE} ${y * TILE})`;
  return svg("g", { ...attributes, "data-at": `${x},${y}`, transform }, children);
}

export function viewBoxOf(places) {
  const extent = (axis) => {
    const values = places.length ? places.map((place) => place[axis] * TILE) : [0];
    return [Math.min(...values) - MARGIN, Math.max(...values) - Math.min(...values) + 2 * MARGIN];
  };
  const [[left, width], [top, height]] = [extent(0), extent(1)];
  return `${left} ${top} ${width} ${height}`;
}

export function tileElement({ at, exits, chest }) {
  const sides = Object.entries(ANGLES).map(([side, angle]) =>
    use(exits.includes(side) ? "door" : "wall", `rotate(${angle})`),
  );
  return placed(at, { "data-exits": exits }, use("floor"), chest && use("carpet"), sides, use("pillars"));
}

export function pieceElement(kind, at, crowded = false) {
  return placed(at, { "data-piece": kind }, use(kind, crowded && ASIDE[kind]));
}

export function golemElement({ seat, golem, at, facing, damage }) {
  const facts = { "data-seat": seat, "data-facing": facing, "data-damage": damage };
  return placed(
    at,
    { "data-piece": "golem", class: `seat-${seat}`, ...facts },
    use("facing", `rotate(${ANGLES[facing]})`),
    use(golem, "scale(.92)"),
    use(`seat-${seat}`, "translate(-27 27) scale(.25)"),
  );
}

export function pieceElements(view) {
  const standing = view.players.filter((player) => player.at);
  const taken = [...standing, ...view.tokens].map(({ at }) => String(at));
  const occupied = [...taken, ...view.knights.map(String)];
  const chests = view.tiles.filter((tile) => tile.chest);
  return [
    ...chests.map(({ at }) => pieceElement("chest", at, occupied.includes(String(at)))),
    ...view.tokens.map(({ token, at }) => pieceElement(token, at)),
    ...standing.map(golemElement),
    ...view.knights.map((at) => pieceElement("knight", at, taken.includes(String(at)))),
  ];
}
