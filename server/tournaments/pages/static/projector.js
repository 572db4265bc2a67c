// The room's screen. Nobody scrolls it, so long lists turn their pages by themselves.
import { follow } from "/static/hall/live.js";
import { nameIn } from "/static/hall/names.js";
import { named } from "/static/hall/parts.js";
import { showBoards } from "/static/hall/projector-boards.js";
import { seatLines } from "/static/hall/rounds.js";
import { screenPath } from "/static/hall/screen.js";
import { placeMark } from "/static/hall/standings.js";
import { statusLine } from "/static/hall/status.js";
import { figure, roundName, STAGES, UNPLAYED } from "/static/hall/wording.js";
import { button } from "/static/web/actions.js";
import { $, art, fillWith, h, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { organiserToken } from "/static/web/tokens.js";

const TURN_MS = 12_000;
const MOST_RANKED = 100;

const { id, cardboard } = pageData();
const starts = { tables: 0, standings: 0, boards: 0 };
let turn = 0;
// On cardboard nobody gets a card, so nobody knows their nickname.
let realNames = cardboard && Boolean(organiserToken());
let follower = null;
let shown = null;

/** Where this turn's page starts. */
const startOfTurn = (total, size) => (turn % Math.max(1, Math.ceil(total / size))) * size;

/** Shows as many of the list's lines as the section has room for, and notes from where to fetch them. */
function showList(section, title, list, { items, start, size, total }, line) {
  section.hidden = false;
  const [counter, lines] = [
    h("small", { class: "muted" }),
    h("ul", { class: "plain-list lines" }, items.slice(0, 2).map(line)),
  ];
  fillWith(section, h("h2", {}, title, " ", counter), lines);
  const tallest = Math.max(1, ...[...lines.children].map(({ offsetHeight }) => offsetHeight));
  const room = Math.min(size, Math.max(1, Math.floor(lines.clientHeight / tallest)));
  const first = startOfTurn(total, room);
  const last = Math.min(total, first + room);
  const fetched = start <= first && last <= start + items.length;
  starts[list] = fetched ? start : first;
  counter.textContent = total > room ? `${first / room + 1}/${Math.ceil(total / room)}` : "";
  fillWith(lines, (fetched ? items.slice(first - start, last - start) : items.slice(0, room)).map(line));
}

function showPairings(view, { number, tables }) {
  const line = (table) => {
    const bye = table.players.length === 1 && h("small", { class: "muted" }, UNPLAYED.bye);
    const stage = table.stage && h("small", { class: "muted" }, STAGES[table.stage]);
    return h(
      "li",
      {},
      h("span", { class: "place" }, table.number),
      h("div", {}, stage, seatLines(view, table), bye),
    );
  };
  showList($("#pairings"), roundName(number), "tables", tables, line);
}

function showRanking(view, { lines, final, revisions, started }) {
  const line = (standing) =>
    h(
      "li",
      {},
      started && placeMark(standing),
      named(nameIn(view, standing.player)),
      started && h("strong", {}, figure(standing.points)),
    );
  const last = revisions.length ? _("Revised standings no. {number}", revisions.at(-1)) : _("Final standings");
  const title = !started ? _("Players") : final ? last : _("Standings");
  showList($("#ranking"), title, "standings", { ...lines, total: Math.min(lines.total, MOST_RANKED) }, line);
}

function showPodium(view) {
  const step = (place) => {
    const { players = [], count = 0 } = view.podium.find(({ prize }) => prize === place) ?? {};
    const lines = players.map((player) => h("p", {}, named(nameIn(view, player))));
    const picture = art(["sword", "spear", "armoured"][place - 1]);
    const more = count > players.length && h("p", {}, `+${count - players.length}`);
    return (
      count > 0 &&
      h(
        "div",
        { class: `step-${place} seat-${place}` },
        picture,
        lines,
        more,
        h("strong", { class: `medal-${place}` }, place),
      )
    );
  };
  fillWith($("#podium"), [1, 2, 3].map(step));
  $("#podium").hidden = false;
}

function showWayIn(settings) {
  $("#by-card").hidden = settings.sign_up || settings.cardboard;
  $("#on-cardboard").hidden = settings.sign_up || !settings.cardboard;
  $("#by-sign-up").hidden = !settings.sign_up;
  $("#to-card").hidden = settings.cardboard;
  $("#nicknames-only").hidden = !settings.cardboard || settings.public_names === "real" || Boolean(organiserToken());
}

function draw() {
  if (!shown) return;
  const view = shown;
  const round = view.rounds.at(-1);
  $("#title").textContent = view.settings.title;
  fillWith($("#status"), statusLine(view));
  $("#welcome").hidden = Boolean(round);
  showWayIn(view.settings);
  $("#pairings").hidden = $("#podium").hidden = true;
  showBoards($("#boards"), view, view.boards.items);
  starts.boards = startOfTurn(view.boards.total, view.boards.size);
  if (round && view.phase === "closed") showPodium(view);
  else if (round) showPairings(view, round);
  showRanking(view, view.standings);
}

const path = () => screenPath(id, { ...starts, tables: `last:${starts.tables}`, ranked: true, podium: true });

function drawAgain() {
  const before = path();
  draw();
  if (path() !== before) follower.refresh();
}

function start() {
  const token = realNames ? organiserToken() : null;
  const update = (view) => {
    if (view.settings.cardboard !== cardboard) return location.reload();
    if (view.rounds.length !== shown?.rounds.length || view.phase !== shown.phase) turn = 0;
    shown = view;
    draw();
  };
  follower?.stop();
  follower = follow(path, token, update, () => location.reload());
  fillWith($("#tools"), tools());
}

function tools() {
  const toggleNames = () => {
    realNames = !realNames;
    start();
  };
  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return [
    organiserToken() &&
      button(realNames ? _("Nicknames") : _("Real names"), toggleNames, {
        style: "quiet",
        picture: "people",
        key: "names",
      }),
    document.fullscreenEnabled &&
      button("", fullScreen, { style: "quiet", picture: "screen", title: _("Full screen") }),
  ];
}

start();
window.addEventListener("resize", drawAgain);
setInterval(() => {
  turn += 1;
  drawAgain();
}, TURN_MS);
