// The room's screen, with a column for each section. Where they do not all fit, they take turns.
import { followSections } from "/static/championships/following.js";
import { badge, named } from "/static/hall/parts.js";
import { showList, showPairings, showRanking, tools, TURN_MS } from "/static/hall/projector-lists.js";
import { placeMark } from "/static/hall/standings.js";
import { comingUp } from "/static/hall/status.js";
import { figure, progressText } from "/static/hall/wording.js";
import { $, fillWith, h, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { organiserToken } from "/static/web/tokens.js";

/** @typedef {import("/static/championships/following.js").Championship} Championship */
/** @typedef {import("/static/championships/following.js").School} School */
/** @typedef {import("/static/championships/following.js").Screen} Screen */
/** @typedef {(column: HTMLElement, turn: number) => void} Column */

const MOST_COLUMNS = 4;
// More tables than this leave no room for the standings below them.
const FEW_TABLES = 2;

const { id, cardboard } = pageData();
/** @type {Record<string, {tables: number, standings: number}>} */
const starts = {};
let turn = 0;
// On cardboard nobody gets a card, so nobody knows their nickname.
let realNames = cardboard && Boolean(organiserToken());
/** @type {ReturnType<typeof followSections> | null} */
let follower = null;
/** @type {Championship | null} */
let shown = null;

/** @param {string} section */
const startsOf = (section) => (starts[section] ??= { tables: 0, standings: 0 });
/** @type {(title: string, ...beside: unknown[]) => HTMLElement} */
const header = (title, ...beside) => h("header", {}, h("h2", {}, named(title)), beside);

/** @type {(view: Screen) => Column} */
const sectionColumn = (view) => (column, page) => {
  const round = view.rounds.at(-1);
  const progress = comingUp(view) || (round && badge(progressText(view)));
  const pairings = round?.finished === false && h("section", { class: "panel pairings" });
  const ranking = (!pairings || round.tables.total <= FEW_TABLES) && h("section", { class: "panel" });
  fillWith(column, header(view.section.name, progress), pairings, ranking);
  if (pairings) startsOf(view.id).tables = showPairings(pairings, view, page);
  if (ranking) startsOf(view.id).standings = showRanking(ranking, view, page);
};

/** @type {(schools: School[], final: boolean) => Column} */
const schoolsColumn = (schools, final) => (column, page) => {
  const list = h("section", { class: "panel" });
  /** @param {School} school */
  const line = (school) => h("li", {}, placeMark(school), named(school.club), h("strong", {}, figure(school.points)));
  fillWith(column, header(_("Schools")), list);
  const whole = { items: schools, start: 0, size: schools.length, total: schools.length };
  showList(list, final ? _("Final standings") : _("Standings"), whole, line, page);
};

/**
 * Says whether it takes a column.
 * @param {Screen[]} sections
 */
function showWayIn(sections) {
  const signUp = sections.some(({ settings }) => settings.sign_up);
  const onPhones = sections.some(({ settings }) => !settings.cardboard);
  const welcome = (signUp || onPhones) && sections.every(({ rounds }) => !rounds.length);
  $("#welcome").hidden = !welcome;
  $("#by-card").hidden = signUp;
  $("#by-sign-up").hidden = !signUp;
  $("#to-card").hidden = !onPhones;
  $("#nicknames-only").hidden = Boolean(organiserToken()) || !sections.some(({ settings }) => settings.cardboard && settings.public_names !== "real");
  return welcome;
}

function draw() {
  if (!shown) return;
  const { title, sections, schools } = shown;
  const peopled = sections.filter(({ entrants, phase }) => entrants > 0 || (phase === "registration" && !sections.some(({ rounds }) => rounds.length)));
  const columns = peopled.map(sectionColumn);
  if (schools?.some(({ points }) => points > 0)) columns.push(schoolsColumn(schools, peopled.every(({ phase }) => phase === "closed")));
  const screens = Math.max(1, Math.ceil(columns.length / (MOST_COLUMNS - Number(showWayIn(sections)))));
  const onEach = Math.ceil(columns.length / screens);
  const chosen = columns.slice((turn % screens) * onEach).slice(0, onEach);
  const elements = chosen.map(() => h("div", { class: "column" }));
  $("#title").textContent = title;
  $("#status").textContent = screens > 1 ? `${(turn % screens) + 1}/${screens}` : "";
  $("#columns").replaceChildren($("#welcome"), ...elements);
  chosen.forEach((show, index) => show(elements[index], Math.floor(turn / screens)));
}

function drawAgain() {
  const before = JSON.stringify(starts);
  draw();
  if (JSON.stringify(starts) !== before) follower?.fetchAgain();
}

/** @param {Championship | null} championship */
const progressOf = (championship) => String(championship?.sections.map(({ rounds, phase }) => [rounds.length, phase]));

function start() {
  follower?.stop();
  follower = followSections(id, {
    token: realNames ? organiserToken() : null,
    wantsSchools: () => true,
    lists: (section) => ({ standings: startsOf(section).standings, tables: `last:${startsOf(section).tables}`, ranked: true }),
    onRefused: () => location.reload(),
    onChange(championship) {
      if (progressOf(championship) !== progressOf(shown)) turn = 0;
      shown = championship;
      drawAgain();
    },
  });
  fillWith($("#tools"), tools(realNames, toggleNames));
}

function toggleNames() {
  realNames = !realNames;
  start();
}

start();
window.addEventListener("resize", drawAgain);
setInterval(() => {
  turn += 1;
  drawAgain();
}, TURN_MS);
