// A key moment: the program that was played and a better one, each drawn on the board.
import { pathPicture } from "/static/table/path.js";
import { Board } from "/static/web/board.js";
import { playerBadge, programLines } from "/static/web/cards.js";
import { asPercent } from "/static/web/charts.js";
import { openDialog } from "/static/web/dialog.js";
import { h, icon } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {{lines: string[][], path: any, chance: number}} Plan */
/** @typedef {{start: number, round: number, seat: number, kind: string, title: string, text: string, played: Plan, better: Plan | null}} KeyMoment */

/**
 * @param {"played" | "better"} kind
 * @param {Plan} plan
 * @param {any} view
 * @param {number} seat
 * @param {number[][]} inSight The places to fill the picture with, since a phone has no room for two whole dungeons.
 */
function picture(kind, { lines, path, chance }, view, seat, inSight) {
  const stage = h("div", { class: "stage" });
  const board = new Board(stage);
  board.draw(view);
  board.frame(inSight);
  board.overlay.append(pathPicture(view.players[seat - 1], path));
  const figure = h("span", { title: _("Chance to win") }, asPercent(chance));
  const caption = h("figcaption", {}, kind === "better" ? _("Better") : _("Played"), " ", figure);
  const program = lines.length ? programLines(lines) : h("p", { class: "muted small" }, _("no program"));
  return h("figure", { class: kind }, caption, stage, program);
}

/**
 * @param {KeyMoment} moment
 * @param {any} playhead
 * @param {string | null} tryAt The address of "Try it yourself", where there is a server.
 */
export function showKeyMoment({ start, round, seat, title, text, played, better }, playhead, tryAt) {
  playhead.seek(start);
  const { view } = playhead.reel.track("spectator")[start - 1];
  function watch() {
    dialog.close();
    scrollTo(0, 0);
    playhead.toggle();
  }
  const own = `${tryAt}?round=${round}&seat=${seat}`;
  const suggested = better && `${own}&program=${better.lines.map((line) => line.join(".")).join(",")}`;
  const ways = [
    tryAt && suggested && h("a", { class: "button primary", href: suggested }, _("Try the better program")),
    tryAt && h("a", { class: "button", href: own }, icon("pencil"), _("Write my own")),
    h("button", { onclick: watch }, icon("play"), _("Watch this round")),
  ];
  const marks = [...view.players, ...played.path.marks, ...(better?.path.marks ?? [])];
  const inSight = marks.flatMap(({ at, to }) => [at, to]).filter(Boolean);
  const plans = [picture("played", played, view, seat, inSight), better && picture("better", better, view, seat, inSight)];
  const note = _("The arrows show where the Golem goes if nobody else moves. The numbers are the program’s lines.");
  const players = h("div", { class: "contenders" }, view.players.map((/** @type {any} */ each) => playerBadge(each, view)));
  const content = [h("p", {}, text), players, h("div", { class: "plans" }, plans), h("div", { class: "ways" }, ways)];
  const dialog = openDialog(title, [content, h("p", { class: "muted small" }, note)], "wide");
  dialog.classList.add("key-moment");
}
