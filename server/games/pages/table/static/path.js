// The path that a draft would take if nobody else moved. The server works it out; this draws it.
import { ANGLES, TILE, placed, use } from "/static/web/board-parts.js";
import { svg } from "/static/web/dom.js";

// A move is drawn to the right of the middle, so that the way back does not hide the way there.
const LANE = 11;
const STRIKES_APART = 34;

export class PathPreview {
  constructor({ preview, board, view, seat, signal }) {
    Object.assign(this, { preview, board, signal });
    this.player = view.players[seat - 1];
  }

  async show(lines) {
    const request = this.preview(lines);
    this.latest = request;
    // Offline there is no path, and the page already says that the connection is lost.
    const path = await request.catch(() => null);
    if (this.latest !== request || this.signal.aborted) return;
    this.board.overlay.replaceChildren(path ? pathPicture(this.player, path) : "");
  }
}

export function pathPicture(player, { marks, at, facing }) {
  const moved = String(at) !== String(player.at);
  const turned = facing !== player.facing;
  const end = placed(at, {}, use("facing", `rotate(${ANGLES[facing]})`), moved && use(player.golem));
  const ghost = (moved || turned) && svg("g", { class: "ghost" }, end);
  const attributes = { class: `path seat-${player.seat}`, "data-ends": `${at} ${facing}` };
  return svg("g", attributes, ghost, marks.map(markElement));
}

/** Several lines may strike one tile, and each keeps its number in sight. */
function strikeElement({ line, at }, marks) {
  const here = marks.filter((mark) => mark.kind === "strike" && String(mark.at) === String(at));
  const x = 24 - STRIKES_APART * new Set(here.map((mark) => mark.line).filter((each) => each > line)).size;
  return placed(at, {}, use("burst", `translate(${x} -24) scale(.48)`), number(line, x, -24));
}

function number(line, x, y) {
  return svg(
    "g",
    { class: "step", transform: `translate(${x} ${y})` },
    svg("circle", { r: 9 }),
    svg("text", { y: 5 }, line),
  );
}

function markElement({ kind, line, at, to, toward }, _index, marks) {
  if (kind === "strike") return strikeElement({ line, at }, marks);
  const angle = kind === "bump" ? ANGLES[toward] : (Math.atan2(to[0] - at[0], at[1] - to[1]) * 180) / Math.PI;
  const shape = kind === "bump" ? "M-31-51l14 14m0-14l-14 14" : `M${LANE}-20V-80m-8 9l8-9 8 9`;
  const stroke = (name) => svg("path", { class: name, d: shape, transform: `rotate(${angle})` });
  const [sin, cos] = [Math.sin((angle * Math.PI) / 180), Math.cos((angle * Math.PI) / 180)];
  const label =
    kind === "move" && number(line, LANE * cos + 0.45 * TILE * sin, LANE * sin - 0.45 * TILE * cos);
  return placed(at, {}, stroke("edge"), stroke(kind), label);
}
