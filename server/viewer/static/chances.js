// Each seat's chance to win, as lines on the scrubber and as figures for the present moment.
import { seatMark } from "/static/web/cards.js";
import { asPercent, linePlot } from "/static/web/charts.js";
import { fillWith, h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {{seq: number, chances: number[]}} Point */

/**
 * They stop at `known`, so that they do not give the winner away.
 * @param {Point[]} points
 * @param {number} known
 * @param {{first: number, last: number, notchOf: (seq: number) => number}} scale
 */
export function chanceLines(points, known, { first, last, notchOf }) {
  const seen = points.filter(({ seq }) => seq <= known);
  const series = points[0].chances.map((_chance, index) => ({
    name: "",
    style: `seat-${index + 1}`,
    points: seen.map(({ seq, chances }) => /** @type {[number, number]} */ ([notchOf(seq), chances[index]])),
  }));
  return linePlot(series, { x: [first, last], y: [0, 1], mark: 1 / series.length });
}

/** @param {import("/static/viewer/playhead.js").Playhead & {seq: number, reel: {chances: Point[]}}} playhead */
export function chanceLegend(playhead) {
  const legend = h("p", { class: "chance-legend" });
  playhead.watch(() => {
    const { reel, seq } = playhead;
    const now = reel.chances.filter((point) => point.seq <= seq).pop();
    const figures = now?.chances.map((chance, index) => h("b", {}, seatMark(index + 1), asPercent(chance)));
    fillWith(legend, h("span", {}, reel.chances.length ? _("Chance to win") : _("Lives")), figures);
  });
  return legend;
}
