// The statistics page: charts of an event, a season or all games, and the organiser's file.
import { ask, seasonChoices, token, tournamentChoices } from "/static/library/reader.js";
import { button } from "/static/web/actions.js";
import { explain, explainCodes } from "/static/web/api.js";
import { asPercent, barChart, lineChart } from "/static/web/charts.js";
import { $, fillWith, h, pageData } from "/static/web/dom.js";
import { download } from "/static/web/download.js";
import { _, nameOf, ngettext } from "/static/web/i18n.js";

/** @typedef {{count: number, of: number, share: number | null, margin: number | null}} Share */
/** @typedef {{round: number, games: number, ended: number, damage: number, stuns: number, cards: number}} Round */
/**
 * @typedef {object} Statistics
 * @property {number} games
 * @property {number} played
 * @property {Share} level
 * @property {Record<string, Share>} golems
 * @property {Share[]} seats
 * @property {Record<string, number>} endings
 * @property {Record<string, number>} cards
 * @property {Round[]} rounds
 */

const INDEXING_MS = 1000;
const { endings } = pageData();
/** @type {HTMLSelectElement} Each option's value is a query. */
const choice = $("#scope");

explainCodes({ indexing: _("The stored games are still being indexed. Wait a moment.") });

const scope = () => Object.fromEntries(new URLSearchParams(choice.value));
/** @type {(filter: Record<string, string>) => string} */
const inLibrary = (filter) => `/library?${new URLSearchParams({ ...scope(), ...filter })}`;

/**
 * @param {string} title
 * @param {{label: string, won: Share, style?: string}[]} rows
 * @param {string} meaning
 * @param {string} ifNone
 */
function wins(title, rows, meaning, ifNone) {
  const bars = rows
    .filter(({ won }) => won.of)
    .map(({ label, won, style }) => ({
      label,
      style,
      value: won.share ?? 0,
      margin: won.margin ?? 0,
      note: _("{count} of {of}", won),
    }));
  return panel(barChart({ title, bars, max: 1, mark: 0.5, format: asPercent }), bars.length ? meaning : ifNone);
}

/**
 * @param {HTMLElement} chart
 * @param {string | false} [note]
 */
function panel(chart, note) {
  return h("section", { class: "panel stack" }, chart, note && h("p", { class: "small muted" }, note));
}

/** @param {Statistics} statistics */
function charts({ golems, seats, rounds, cards, endings: ended }) {
  /** @type {(name: string, what: "damage" | "stuns" | "cards") => {name: string, points: [number, number][]}} */
  const perGame = (name, what) => ({ name, points: rounds.map((each) => [each.round, each[what] / each.games]) });
  const series = [perGame(_("Damage"), "damage"), perGame(_("Stuns"), "stuns"), perGame(_("Event cards"), "cards")];
  const highest = Math.ceil(Math.max(1, ...series.flatMap(({ points }) => points.map(([, value]) => value))));
  /** @param {number} round */
  const roundName = (round) => _("Round {round}", { round });
  const drawn = Object.entries(cards).map(([card, value]) => ({ label: nameOf("card", card), value, href: inLibrary({ card }) }));
  const reasons = Object.entries(ended).map(([ending, value]) => ({ label: endings[ending], value, href: inLibrary({ ending }) }));
  return [
    wins(
      _("Wins by Golem"),
      Object.entries(golems).map(([golem, won]) => ({ label: nameOf("golem", golem), won })),
      _("In games with one winner and different Golems. The thin line shows how far chance may have moved a bar."),
      _("No game with different Golems had one winner."),
    ),
    wins(
      _("Wins by seat"),
      seats.map((won, index) => ({ label: _("Seat {seat}", { seat: index + 1 }), won, style: `seat-${index + 1}` })),
      _("In games of two with one winner."),
      _("No game of two had one winner."),
    ),
    panel(barChart({ title: _("How games ended"), bars: reasons })),
    panel(barChart({ title: _("Event cards drawn"), bars: drawn }), !drawn.length && _("No event card was drawn.")),
    panel(barChart({ title: _("When games ended"), bars: rounds.map(({ round, ended: value }) => ({ label: roundName(round), value })) })),
    panel(
      lineChart({ title: _("Round by round"), series, range: [0, highest], formatX: roundName }),
      _("On average, in a game that reached the round."),
    ),
  ];
}

/** @param {Statistics} statistics */
function counted({ games, played, level }) {
  if (!games) return _("No game has finished yet.");
  const uncounted = games - played;
  return [
    _("Games played: {n}.", { n: played }),
    played > 0 && _("First place was shared in {share} of them.", { share: asPercent(level.share ?? 0) }),
    uncounted > 0 &&
      ngettext(
        "The charts leave out {n} more game: void, ended in the set-up, or with a player absent.",
        "The charts leave out {n} more games: void, ended in the set-up, or with a player absent.",
        uncounted,
      ),
  ]
    .filter(Boolean)
    .join(" ");
}

async function show() {
  const asked = choice.value;
  history.replaceState(null, "", location.pathname + (asked && `?${asked}`));
  $("#to-library").search = asked;
  try {
    /** @type {Statistics} */
    const statistics = await ask("/api/statistics", scope(), { private: "true" });
    if (asked !== choice.value) return;
    $("#trouble").textContent = "";
    $("#counted").textContent = counted(statistics);
    fillWith($("#charts"), statistics.played > 0 && charts(statistics));
    $("#file").hidden = !token() || !statistics.games;
  } catch (/** @type {any} */ problem) {
    if (asked !== choice.value) return;
    $("#trouble").textContent = explain(problem);
    for (const part of ["#counted", "#charts"]) fillWith($(part));
    if (problem.code === "indexing") setTimeout(() => asked === choice.value && show(), INDEXING_MS);
  }
}

/**
 * @param {string} label
 * @param {string} field
 * @param {{id: string, label: string}[]} choices
 */
function offer(label, field, choices) {
  const { value } = choice;
  const options = choices.map((each) => h("option", { value: `${field}=${each.id}` }, each.label));
  if (options.some((option) => option.value === value)) choice.selectedOptions[0].remove();
  if (options.length) choice.append(h("optgroup", { label }, options));
  choice.value = value;
}

const opened = new URLSearchParams(location.search);
for (const [field, label] of Object.entries({ tournament: _("This tournament"), season: _("This season") })) {
  const id = opened.get(field);
  if (id) choice.append(h("option", { value: new URLSearchParams({ [field]: id }), selected: true }, label));
}
const save = () => download(`/api/statistics/file?${choice.value}`, token());
$("#file").append(h("p", {}, button(_("Download the SQLite file"), save, { picture: "download" })));
choice.addEventListener("change", show);
show();
// Without the lists, the charts still work and tell of any trouble.
Promise.all([seasonChoices(), tournamentChoices()]).then(
  ([seasons, tournaments]) => {
    offer(_("Seasons"), "season", seasons);
    offer(_("Tournaments"), "tournament", tournaments);
  },
  () => {},
);
