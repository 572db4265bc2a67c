// The room's screen. Nobody scrolls it, so long lists turn their pages by themselves.
import { follow } from "/static/hall/live.js";
import { nameIn } from "/static/hall/names.js";
import { named } from "/static/hall/parts.js";
import { showBoards } from "/static/hall/projector-boards.js";
import { seated, seatLines } from "/static/hall/rounds.js";
import { placeMark } from "/static/hall/standings.js";
import { statusLine } from "/static/hall/status.js";
import { figure, roundName, UNPLAYED } from "/static/hall/wording.js";
import { button } from "/static/web/actions.js";
import { api } from "/static/web/api.js";
import { $, art, fillWith, h, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { organiserToken } from "/static/web/tokens.js";

const TURN_MS = 12_000;
const BOARDS_AT_ONCE = 4;
const MOST_RANKED = 100;
const MOST_ON_A_STEP = 4;

const { id, cardboard } = pageData();
let turn = 0;
// On cardboard nobody gets a card, so nobody knows their nickname.
let realNames = cardboard && Boolean(organiserToken());
let follower = null;
let shown = null;

function pageOf(items, size) {
  const pages = Math.max(1, Math.ceil(items.length / size));
  const page = turn % pages;
  return {
    items: items.slice(page * size, (page + 1) * size),
    counter: pages > 1 ? `${page + 1}/${pages}` : "",
  };
}

/** Shows as many of the items as the section has room for. */
function showList(section, title, items, line) {
  section.hidden = false;
  const [counter, list] = [
    h("small", { class: "muted" }),
    h("ul", { class: "plain-list lines" }, items.slice(0, 2).map(line)),
  ];
  fillWith(section, h("h2", {}, title, " ", counter), list);
  const tallest = Math.max(1, ...[...list.children].map(({ offsetHeight }) => offsetHeight));
  const page = pageOf(items, Math.max(1, Math.floor(list.clientHeight / tallest)));
  counter.textContent = page.counter;
  fillWith(list, page.items.map(line));
}

function showPairings(view, { number, tables }) {
  const line = (table) => {
    const bye = table.players.length === 1 && h("small", { class: "muted" }, UNPLAYED.bye);
    return h(
      "li",
      {},
      h("span", { class: "place" }, table.number),
      h("div", {}, seatLines(view, table), bye),
    );
  };
  showList($("#pairings"), roundName(number), seated(tables), line);
}

function showRanking(view, { rows, final, revisions }, started) {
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
  const listed = rows.filter(({ place, status }) => (started ? place : status === "active"));
  showList($("#ranking"), title, listed.slice(0, MOST_RANKED), line);
}

function showPodium(view, { rows }) {
  const step = (place) => {
    const winners = rows.filter((each) => each.prize === place);
    const lines = winners.slice(0, MOST_ON_A_STEP).map(({ player }) => h("p", {}, named(nameIn(view, player))));
    const picture = art(["sword", "spear", "armoured"][place - 1]);
    const more = winners.length > MOST_ON_A_STEP && h("p", {}, `+${winners.length - MOST_ON_A_STEP}`);
    return (
      winners.length > 0 &&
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
  const { view, standings } = shown;
  const round = view.rounds.at(-1);
  const running = round?.tables.filter((table) => table.running_game) ?? [];
  $("#title").textContent = view.settings.title;
  fillWith($("#status"), statusLine(view));
  $("#welcome").hidden = Boolean(round);
  showWayIn(view.settings);
  $("#pairings").hidden = $("#podium").hidden = true;
  showBoards($("#boards"), view, pageOf(running, BOARDS_AT_ONCE).items);
  if (round && view.phase === "closed") showPodium(view, standings);
  else if (round) showPairings(view, round);
  showRanking(
    view,
    standings,
    standings.rows.some(({ points }) => points > 0),
  );
}

function start() {
  const token = realNames ? organiserToken() : null;
  const update = async (view) => {
    if (view.settings.cardboard !== cardboard) return location.reload();
    if (view.rounds.length !== shown?.view.rounds.length || view.phase !== shown.view.phase) turn = 0;
    shown = { view, standings: await api(`/api/tournaments/${id}/standings?sums=false`, { token }) };
    draw();
  };
  follower?.stop();
  follower = follow(`/api/tournaments/${id}`, token, update, () => location.reload());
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
window.addEventListener("resize", draw);
setInterval(() => {
  turn += 1;
  draw();
}, TURN_MS);
