// The scrubber, over a chart of everyone's chances, or of their lives while the game runs.
import { chanceLegend, chanceLines } from "/static/viewer/chances.js";
import { scaleOf } from "/static/viewer/scale.js";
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

function livesLine(track, index, { first, notchOf }) {
  const range = HEIGHT - LINE_GAP * (track[0].view.players.length + 1);
  const heights = track.map(({ view }) => (1 - livesLeft(view, index)) * range + LINE_GAP * (index + 1));
  const steps = heights.map((y, x) => (x && y !== heights[x - 1] ? `H${notchOf(x + 1) - first}V${y}` : ""));
  return svg("path", { class: `seat-${index + 1}`, d: `M0 ${heights[0]}${steps.join("")}H${notchOf(track.length) - first}` });
}

function pin(seq, { first, last, notchOf }, name, content) {
  const element = h("span", { class: name }, content);
  element.style.left = `${((notchOf(seq) - first) / Math.max(1, last - first)) * 100}%`;
  return element;
}

function livesLines(track, scale) {
  const size = { viewBox: `0 0 ${Math.max(1, scale.last - scale.first)} ${HEIGHT}`, preserveAspectRatio: "none" };
  const lines = track[0].view.players.map((_player, index) => livesLine(track, index, scale));
  return svg("svg", size, lines);
}

function chartOf({ track, reel, known, keyMoments }, scale) {
  const rounds = track.filter(({ type }) => type === "round_started");
  return [
    reel.chances.length ? chanceLines(reel.chances, known, scale) : livesLines(track.slice(0, known), scale),
    rounds.map(({ seq, view }) => pin(seq, scale, "round-pin", view.round)),
    keyMoments.map(({ start, seat }) => pin(start, scale, `moment-pin seat-${seat}`, "!")),
    reel.disputed.map((seq) => pin(seq, scale, "flag-pin", icon("flag"))),
  ];
}

export function timeline(playhead) {
  const chart = h("div", { class: "timeline-chart", "aria-hidden": true });
  const oninput = () => playhead.seek(scale.seqAt(scrubber.valueAsNumber));
  const scrubber = h("input", { type: "range", "aria-label": _("Moment of the game"), oninput });
  let drawn = {};
  let scale = null;
  playhead.watch(() => {
    const { track, known, keyMoments } = playhead;
    if (track !== drawn.track) scale = scaleOf(track);
    if (track !== drawn.track || known !== drawn.known || keyMoments !== drawn.keyMoments)
      fillWith(chart, chartOf(playhead, scale));
    drawn = { track, known, keyMoments };
    Object.assign(scrubber, { min: scale.first, max: scale.last, value: scale.notchOf(playhead.seq) });
    scrubber.setAttribute("aria-valuetext", _("{seq} of {length}", { seq: playhead.seq, length: scrubber.max }));
  });
  return h("div", { class: "timeline" }, chart, chanceLegend(playhead), scrubber);
}
