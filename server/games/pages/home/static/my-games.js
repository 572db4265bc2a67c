import { myGameRows, noGamesYet } from "/static/home/game-list.js";
import { $ } from "/static/web/dom.js";
import { myGames } from "/static/web/tokens.js";

const PAGE = 20;
const unshown = myGames();

async function showMore() {
  $("#more").hidden = true;
  $("#my-games").append(...(await myGameRows(unshown.splice(0, PAGE))));
  $("#more").hidden = unshown.length === 0;
  if (!$("#my-games li") && unshown.length === 0) $("#my-games").append(noGamesYet());
}

$("#more").addEventListener("click", showMore);
showMore();
