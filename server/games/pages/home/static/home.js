import { emptyRow, gameRow, myGameRows, noGamesYet, progress } from "/static/home/game-list.js";
import { startGame } from "/static/home/start.js";
import { api, explain } from "/static/web/api.js";
import { $, fillWith, h, icon } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { poll } from "/static/web/poll.js";
import { recall } from "/static/web/storage.js";
import { myGames } from "/static/web/tokens.js";

const MOST_ROWS = 4;
const MOST_RUNNING = 8;
const REFRESH_MS = 10_000;

async function showMyGames() {
  const rows = await myGameRows(myGames().slice(0, MOST_ROWS));
  fillWith($("#my-games"), rows.length ? rows : noGamesYet());
  $("#all-my-games").hidden = myGames().length === 0;
}

function runningRow({ id, players, created_at, round }) {
  return gameRow(
    id,
    players,
    created_at,
    h("span", { class: "badge" }, icon("eye"), progress(round)),
  );
}

async function showRunningGames() {
  try {
    const { games } = await api(`/api/games?status=playing&nicknames=true&limit=${MOST_RUNNING}`);
    fillWith(
      $("#running-games"),
      games.length ? games.map(runningRow) : emptyRow(_("Nobody is playing just now.")),
    );
  } catch (problem) {
    fillWith($("#running-games"), emptyRow(explain(problem)));
  }
}

$("#play-bot")?.addEventListener("click", ({ currentTarget }) => {
  const players = [{ name: recall("name") ?? undefined }, { bot: "easy" }];
  startGame(currentTarget, { players, options: { setup: "quick" }, rules: currentTarget.dataset.rules }, [1]);
});

addEventListener("pageshow", ({ persisted }) => persisted && showMyGames());
for (const show of [showMyGames, showRunningGames]) poll(show, REFRESH_MS, { steady: true, onlyVisible: true });
showMyGames();
showRunningGames();
