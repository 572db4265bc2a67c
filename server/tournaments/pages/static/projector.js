// The room's screen. Nobody scrolls it, so long lists turn their pages by themselves.
import { follow } from "/static/hall/live.js";
import { nameIn } from "/static/hall/names.js";
import { named } from "/static/hall/parts.js";
import { showBoards } from "/static/hall/projector-boards.js";
import { showPairings, showRanking, startOfTurn, tools, TURN_MS } from "/static/hall/projector-lists.js";
import { screenPath } from "/static/hall/screen.js";
import { statusLine } from "/static/hall/status.js";
import { $, art, fillWith, h, pageData } from "/static/web/dom.js";
import { organiserToken } from "/static/web/tokens.js";

const { id, cardboard } = pageData();
const starts = { tables: 0, standings: 0, boards: 0 };
let turn = 0;
// On cardboard nobody gets a card, so nobody knows their nickname.
let realNames = cardboard && Boolean(organiserToken());
let follower = null;
let shown = null;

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
  starts.boards = startOfTurn(turn, view.boards.total, view.boards.size);
  if (round && view.phase === "closed") showPodium(view);
  else if (round) starts.tables = showPairings($("#pairings"), view, turn);
  starts.standings = showRanking($("#ranking"), view, turn);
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
