// The pages' charts: lines, and bars with margins of error. A page that draws one links charts.css.
// Marks are placed in percentages, so a chart fills its width while its text keeps its size.
import { h, svg } from "/static/web/dom.js";
import { language } from "/static/web/i18n.js";

/** @typedef {(value: number) => string} Format */
/** @typedef {{name: string, points: [number, number][], style?: string}} Series `points` are [x, y], by x. */
/** @typedef {{label: string, value: number, margin?: number, note?: string, href?: string, style?: string}} Bar */

const numbers = new Intl.NumberFormat(language, { maximumFractionDigits: 2 });
const shares = new Intl.NumberFormat(language, { style: "percent" });
// Beyond this many, the dots of a line would hide it.
const MOST_DOTS = 30;

/** @type {Format} */
export const asNumber = (value) => numbers.format(value);

/**
 * For a share from 0 to 1.
 * @type {Format}
 */
export const asPercent = (value) => shares.format(value);

/**
 * Gives a value's place from 0 to 100. A range of one value lies in the middle.
 * @param {number} low
 * @param {number} high
 * @returns {(value: number) => number}
 */
function scale(low, high) {
  return (value) => (high > low ? 100 * Math.min(1, Math.max(0, (value - low) / (high - low))) : 50);
}

/**
 * @param {string} title
 * @param {...unknown} content
 * @returns {HTMLElement}
 */
function figure(title, ...content) {
  return h("figure", { class: "chart" }, h("figcaption", {}, title), content);
}

/**
 * A table with a bar in each row, so its text is its own alternative.
 * @param {object} chart
 * @param {string} chart.title
 * @param {Bar[]} chart.bars Each is drawn from 0. `margin` is its error either way, and `style` a class such as "seat-2".
 * @param {number} [chart.min] The left end, for values below 0.
 * @param {number} [chart.max] The value of a full bar; by default, the largest.
 * @param {number} [chart.mark] A value to draw a dashed line at, such as an even share.
 * @param {Format} [chart.format]
 */
export function barChart({ title, bars, min = 0, max, mark, format = asNumber }) {
  const place = scale(min, (max ?? Math.max(0, ...bars.map(({ value, margin }) => value + (margin ?? 0)))) || 1);
  /** @type {(style: string, from: number, to: number, y1: string, y2: string) => SVGElement} */
  const line = (style, from, to, y1, y2) =>
    svg("line", { class: style, x1: `${place(from)}%`, x2: `${place(to)}%`, y1, y2 });
  /** @type {(value: number, margin: number) => SVGElement[]} */
  const whiskers = (value, margin) => [
    line("margin", value - margin, value + margin, "50%", "50%"),
    ...[value - margin, value + margin].map((end) => line("margin", end, end, "30%", "70%")),
  ];
  /** @param {Bar} bar */
  const row = ({ label, value, margin, note, href, style }) => {
    const [left, right] = [place(Math.min(0, value)), place(Math.max(0, value))];
    const picture = svg(
      "svg",
      { "aria-hidden": true },
      svg("rect", { class: "bar", x: `${left}%`, y: "15%", height: "70%", rx: 3, width: `${right - left}%` }),
      mark != null && line("mark", mark, mark, "0", "100%"),
      margin ? whiskers(value, margin) : null,
    );
    const name = [href ? h("a", { href }, label) : label, note && h("small", { class: "muted" }, note)];
    return h(
      "tr",
      { class: style },
      h("th", { scope: "row" }, name),
      h("td", { class: "track" }, picture),
      h("td", { class: "number" }, margin ? `${format(value)} ± ${format(margin)}` : format(value)),
    );
  };
  return figure(title, h("table", { class: "bars" }, h("tbody", {}, bars.map(row))));
}

/**
 * The lines alone, stretched over whatever holds them.
 * @param {Series[]} series
 * @param {{x: [number, number], y: [number, number], mark?: number}} ranges `mark` is a y to draw a dashed line at.
 * @returns {SVGElement}
 */
export function linePlot(series, { x, y, mark }) {
  const [across, up] = [scale(...x), scale(...y)];
  /** @param {number} value */
  const down = (value) => 100 - up(value);
  /** @param {Series} one */
  const drawn = ({ points, style }) => {
    const path = svg("polyline", { points: points.map(([at, value]) => `${across(at)},${down(value)}`).join(" ") });
    const dots = points.length > MOST_DOTS ? [] : points;
    return svg(
      "g",
      { class: style },
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, path),
      dots.map(([at, value]) => svg("circle", { cx: `${across(at)}%`, cy: `${down(value)}%`, r: 3.5 })),
    );
  };
  const level = mark != null && `${down(mark)}%`;
  const marked = level && svg("line", { class: "mark", x1: 0, x2: "100%", y1: level, y2: level });
  return svg("svg", { class: "line-plot", "aria-hidden": true }, marked, series.map(drawn));
}

/**
 * Lines with their axes, a legend if there are several, and a table of their values for a screen reader.
 * @param {object} chart
 * @param {string} chart.title
 * @param {Series[]} chart.series `style` is a class such as "seat-2"; by default, each takes the next seat's colour.
 * @param {[number, number]} [chart.range] Of y; by default, that of the values.
 * @param {number} [chart.mark] A y to draw a dashed line at.
 * @param {Format} [chart.format]
 * @param {Format} [chart.formatX]
 */
export function lineChart({ title, series, range, mark, format = asNumber, formatX = asNumber }) {
  const styled = series.map((one, index) => ({ ...one, style: one.style ?? `seat-${(index % 4) + 1}` }));
  const points = series.flatMap((one) => one.points);
  if (!points.length) return figure(title);
  const xs = [...new Set(points.map(([x]) => x))].sort((a, b) => a - b);
  const ys = points.map(([, y]) => y);
  const [low, high] = range ?? [Math.min(...ys), Math.max(...ys)];
  const [first, last] = [xs[0], xs[xs.length - 1]];
  /** @type {(style: string, ends: number[], write: Format) => HTMLElement} */
  const axis = (style, ends, write) =>
    h("div", { class: style }, [...new Set(ends)].map((end) => h("span", {}, write(end))));
  const picture = h(
    "div",
    { class: "lines", "aria-hidden": true },
    axis("y-axis", [high, low], format),
    linePlot(styled, { x: [first, last], y: [low, high], mark }),
    axis("x-axis", [first, last], formatX),
    styled.length > 1 && h("div", { class: "legend row" }, styled.map(({ name, style }) => h("span", { class: style }, name))),
  );
  return figure(title, picture, h("div", { class: "visually-hidden" }, valuesTable(series, xs, format, formatX)));
}

/**
 * @param {Series[]} series
 * @param {number[]} xs
 * @param {Format} format
 * @param {Format} formatX
 */
function valuesTable(series, xs, format, formatX) {
  const written = series.map(({ points }) => new Map(points.map(([x, y]) => [x, format(y)])));
  const heading = h("tr", {}, h("td", {}), series.map(({ name }) => h("th", { scope: "col" }, name)));
  const rows = xs.map((x) =>
    h("tr", {}, h("th", { scope: "row" }, formatX(x)), written.map((values) => h("td", {}, values.get(x)))),
  );
  return h("table", {}, h("thead", {}, heading), h("tbody", {}, rows));
}
