// A member's private page: their place in the season, charts, and every event with its games.
import { openSeasonSum } from "/static/club/season-sum.js";
import { fullDay, placeText, shortDay } from "/static/club/wording.js";
import { field, linkButton, select } from "/static/hall/forms.js";
import { cell, dataTable, heading, hint, joined, named, panel, row } from "/static/hall/parts.js";
import { figure, UNPLAYED } from "/static/hall/wording.js";
import { button } from "/static/web/actions.js";
import { api, explain } from "/static/web/api.js";
import { lineChart } from "/static/web/charts.js";
import { $, fillWith, h, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { cardToken, organiserToken } from "/static/web/tokens.js";

/** @typedef {import("/static/club/types.js").Progress} Progress */
/** @typedef {import("/static/club/types.js").PlayedEvent} PlayedEvent */
/** @typedef {import("/static/club/types.js").PlayedRound} PlayedRound */

const FIRST_RATING = 1000;

const { id } = pageData();
// A child who has signed in on the teacher's laptop sees what a child may.
const isOwn = Boolean(cardToken()?.startsWith(`${id}.`));
const token = isOwn ? cardToken() : organiserToken();

async function show(season = "") {
  try {
    const progress = await api(`/api/members/${encodeURIComponent(id)}/progress${season && `?season=${season}`}`, { token });
    $("#hall-offline").textContent = "";
    fillWith($("#progress"), content(progress));
  } catch (problem) {
    const { status } = /** @type {{status?: number}} */ (problem);
    if (status === 401 || status === 403) $("#private").hidden = false;
    else $("#hall-offline").textContent = explain(problem);
  }
}

/** @param {Progress} progress */
function content(progress) {
  const { name, nickname, group, events, season } = progress;
  const back = isOwn ? linkButton(_("My card"), "/card", { picture: "phone" }) : linkButton(_("Club"), "/club", { picture: "people" });
  const title = h("div", {}, h("h1", {}, named(name)), hint([group, nickname].filter(Boolean).join(" · ")));
  const header = h("header", { class: "row spread member-header" }, title, back);
  if (!events.length) return [header, panel(null, hint(_("Each event appears here once it is finished.")))];
  return [
    header,
    panel(null, seasonTitle(progress), achievements(progress), season && row(linkButton(_("Season's table"), `/seasons/${season}`, { picture: "trophy" }))),
    events.length > 1 && panel(null, charts(events)),
    panel(_("Events and games"), h("div", {}, [...events].reverse().map(eventDetails)), row(linkButton(_("Find a game"), `/library?member=${id}`, { picture: "search" }))),
  ];
}

/** @param {Progress} progress */
function seasonTitle({ seasons, season, has_other_events: hasOthers }) {
  const choices = seasons.map((each) => [each.id, each.title]);
  if (hasOthers) choices.push(["none", _("No season")]);
  if (choices.length === 1) return season && h("h2", {}, choices[0][1]);
  /** @type {HTMLSelectElement} */
  const chooser = select({ onchange: () => show(chooser.value), "data-key": "season" }, choices, season ?? "none");
  return field(_("Season"), chooser);
}

/** @param {Progress} progress */
function achievements({ seasons, season, standing, events, rating }) {
  const games = events.flatMap(({ rounds }) => rounds).filter(({ place }) => place);
  const counting = seasons.find((each) => each.id === season);
  /** @type {(label: string, value: unknown) => HTMLElement} */
  const fact = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));
  return h(
    "dl",
    { class: "member-facts" },
    standing && fact(_("Place"), standing.place),
    standing && counting && fact(_("Points"), button(figure(standing.points), () => openSeasonSum(counting, standing, events), { style: "figure points" })),
    rating !== null && fact(_("Rating"), rating),
    fact(_("Events played"), events.length),
    fact(_("Games played"), games.length),
    fact(_("Games won"), games.filter(({ ahead, behind }) => !ahead && behind).length),
  );
}

/** @param {PlayedEvent[]} events */
function charts(events) {
  /** @type {(title: string, values: number[], floor: number, options?: object) => HTMLElement} */
  const chart = (title, values, floor, options) =>
    lineChart({
      title,
      series: [{ name: title, points: values.map((value, index) => [index, value]), style: "seat-2" }],
      range: [Math.min(floor, ...values), Math.max(floor, ...values)],
      formatX: (index) => shortDay(events[index].time),
      ...options,
    });
  const ratings = events.flatMap(({ rating }) => rating ?? []);
  return [
    chart(_("Points in each event"), events.map(({ points }) => points), 0),
    ratings.length > 0 && chart(_("Rating after each event"), ratings, FIRST_RATING, { mark: FIRST_RATING, format: String }),
  ];
}

/**
 * @param {PlayedEvent} event
 * @param {number} index
 */
function eventDetails({ tournament, title, time, place, field: players, points, rounds }, index) {
  const facts = [fullDay(time), placeText(place, players), _("Points: {points}", { points: figure(points) })];
  const headings = [heading(_("Round")), heading(_("Opponent")), heading(_("Points"), "number")];
  return h(
    "details",
    { class: "played", open: index === 0 },
    h("summary", {}, title, h("small", { class: "muted remark" }, facts.join(" · "))),
    dataTable(`${title}, ${fullDay(time)}`, headings, rounds.map(roundLine)),
    h("p", {}, h("a", { href: `/tournaments/${tournament}` }, _("Standings"))),
  );
}

/** @param {PlayedRound} played */
function roundLine({ round, kind, points, place, opponents, play_off: playOff, behind, ahead, game }) {
  const remark = [playOff && _("Play-off"), /** @type {Record<string, string>} */ (UNPLAYED)[kind]].filter(Boolean).join(" · ");
  const watch = game && place && h("a", { href: `/watch/${game}` }, _("Watch"));
  const who = h("div", { class: "row spread" }, h("span", {}, joined(opponents.map(named), ", "), h("small", { class: "muted remark" }, remark)), watch || null);
  const outcome = ["lost", "level", "won"][Math.sign(behind - ahead) + 1];
  // A play-off gives places, and no points.
  const score = playOff ? place && { lost: _("Lost"), level: _("Drew"), won: _("Won") }[outcome] : figure(points);
  return h("tr", {}, cell(round), cell(who), cell(h("span", { class: `score ${place ? outcome : ""}` }, score), "number"));
}

show();
