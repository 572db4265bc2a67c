// The position being tapped in, and the edits to it. Whether it is legal is for the server to say.
export const SIDES = { N: [0, -1], E: [1, 0], S: [0, 1], W: [-1, 0] };
export const SEATS = [1, 2, 3, 4];
const OPPOSITE = { N: "S", E: "W", S: "N", W: "E" };

export const same = (a, b) => a != null && b != null && a[0] === b[0] && a[1] === b[1];
const beside = ([x, y], side) => [x + SIDES[side][0], y + SIDES[side][1]];

export function newPosition(golemTypes) {
  const golem = (at, facing) => ({ at, facing, golem: "sword", damage: 0, line: [] });
  const position = {
    tiles: [],
    pieces: [],
    seats: [golem([0, 0], "E"), golem([2, 0], "W"), golem(null, "N"), golem(null, "N")],
    players: 2,
    round: 1,
    knightsGone: 0,
    stunnedKnights: "gone",
    golems: JSON.parse(JSON.stringify(golemTypes)),
  };
  for (const at of [0, 1, 2].flatMap((x) => [[x, 0], [x, 1]])) addTile(position, at);
  return position;
}

export function tileAt(position, at) {
  return position.tiles.find((tile) => same(tile.at, at));
}

export function freePlaces(position) {
  const around = position.tiles.flatMap(({ at }) => Object.keys(SIDES).map((side) => beside(at, side)));
  const free = around.filter((at) => !tileAt(position, at));
  return [...new Map(free.map((at) => [String(at), at])).values()];
}

/** A new tile has a passage to each of its neighbours, and walls elsewhere. */
export function addTile(position, at) {
  position.tiles.push({ at, exits: "", chest: false });
  for (const side of Object.keys(SIDES)) setWall(position, at, side, !tileAt(position, beside(at, side)));
}

export function removeTile(position, at) {
  for (const side of Object.keys(SIDES)) setWall(position, at, side, true);
  clearTile(position, at, ["golem", "knight", "barrel", "logic"]);
  position.tiles = position.tiles.filter((tile) => !same(tile.at, at));
}

export function setWall(position, at, side, walled) {
  for (const [tile, its] of [[tileAt(position, at), side], [tileAt(position, beside(at, side)), OPPOSITE[side]]]) {
    if (tile) tile.exits = tile.exits.replace(its, "") + (walled ? "" : its);
  }
}

export function holds(position, at, kind) {
  return position.pieces.some((piece) => piece.kind === kind && same(piece.at, at));
}

// What gives way when a piece is put on its tile.
const REPLACES = {
  golem: ["golem", "barrel", "logic"],
  knight: ["knight", "barrel"],
  barrel: ["golem", "knight", "barrel", "logic"],
  logic: ["golem", "barrel", "logic"],
};

function clearTile(position, at, kinds) {
  position.pieces = position.pieces.filter((piece) => !(same(piece.at, at) && kinds.includes(piece.kind)));
  const golem = position.seats.find((seat) => same(seat.at, at));
  if (golem && kinds.includes("golem")) golem.at = null;
}

export function togglePiece(position, at, kind) {
  const wasThere = holds(position, at, kind);
  clearTile(position, at, wasThere ? [kind] : REPLACES[kind]);
  if (!wasThere) position.pieces.push({ kind, at });
}

export function toggleGolem(position, at, seat) {
  const golem = position.seats[seat - 1];
  const wasThere = same(golem.at, at);
  clearTile(position, at, REPLACES.golem);
  golem.at = wasThere ? null : at;
}

/** The number of seats: those at the table, or more if a later seat has a Golem. */
export function seatCount(position) {
  return Math.max(position.players, ...SEATS.filter((seat) => position.seats[seat - 1].at));
}

function knightsAndTokens({ pieces }) {
  return {
    knights: pieces.filter(({ kind }) => kind === "knight").map(({ at }) => at),
    tokens: pieces.filter(({ kind }) => kind !== "knight").map(({ kind, at }) => ({ at, token: kind })),
  };
}

/** As much of a view as the board draws. */
export function viewOf(position) {
  return {
    tiles: position.tiles.map((tile) => ({ ...tile })),
    players: position.seats.map((golem, index) => ({ ...golem, seat: index + 1 })),
    ...knightsAndTokens(position),
  };
}

export function disputedLine(position, answers) {
  const seats = position.seats.slice(0, seatCount(position));
  return {
    position: {
      tiles: position.tiles,
      golems: seats.map(({ at, facing, golem, damage }) => at && { at, facing, golem, damage }),
      ...knightsAndTokens(position),
      round: position.round,
      knights_gone: position.knightsGone,
    },
    lines: seats.map(({ at, line }) => (at ? line : [])),
    golems: position.golems,
    stunned_knights: position.stunnedKnights,
    answers,
  };
}
