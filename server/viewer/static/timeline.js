// The scrubber, over a chart of everyone's lives with the rounds and the disputed moments marked.
import { fillWith, h, icon, svg } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const HEIGHT = 100;
// Players with equal lives would hide each other's lines.
const LINE_GAP = 6;

function livesLeft(view, index) {
  const { golem, damage, out } = view.players[index];
  const lives = view.golems[golem]?.lives ?? 1;
  return out ? 0 : (lives - damage) / lives;
}

function livesLine(track, index) {
  const range = HEIGHT - LINE_GAP * (track[0].view.players.length + 1);
  const heights = track.map(({ view }) => (1 - livesLeft(view, index)) * range + LINE_GAP * (index + 1));
  const steps = heights.map((y, x) => (x && y !== heights[x - 1] ? `H${x}V${y}` : ""));
  return svg("path", { class: `seat-${index + 1}`, d: `M0 ${heights[0]}${steps.join("")}H${track.length - 1}` });
}

function pin(seq, length, name, content) {
  const element = h("span", { class: name }, content);
  element.style.left = `${((seq - 1) / Math.max(1, length - 1)) * 100}%`;
  return element;
}

function chartOf({ track, reel }) {
  const size = { viewBox: `0 0 ${Math.max(1, track.length - 1)} ${HEIGHT}`, preserveAspectRatio: "none" };
  const rounds = track.filter(({ type }) => type === "round_started");
  return [
    svg(
      "svg",
      size,
      track[0].view.players.map((_player, index) => livesLine(track, index)),
    ),
    rounds.map(({ seq, view }) => pin(seq, track.length, "round-pin", view.round)),
    reel.disputed.map((seq) => pin(seq, track.length, "flag-pin", icon("flag"))),
  ];
}

export function timeline(playhead) {
  const chart = h("div", { class: "chart", "aria-hidden": true });
  const oninput = () => playhead.seek(scrubber.valueAsNumber);
  const scrubber = h("input", { type: "range", min: 1, "aria-label": _("Moment of the game"), oninput });
  let drawn = null;
  playhead.watch(() => {
    if (playhead.track !== drawn) fillWith(chart, chartOf(playhead));
    drawn = playhead.track;
    scrubber.max = playhead.reel.length;
    scrubber.value = playhead.seq;
    scrubber.setAttribute("aria-valuetext", _("{seq} of {length}", { seq: playhead.seq, length: scrubber.max }));
  });
  return h("div", { class: "timeline" }, chart, scrubber);
}
