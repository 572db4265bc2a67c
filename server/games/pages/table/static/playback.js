// Plays out what has just happened, scene by scene.
import { api } from "/static/web/api.js";
import { cardFace, playerBadge } from "/static/web/cards.js";
import { $, fillWith, h, sleep } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

// Better to miss the show than to wait for it while the clock runs.
const PATIENCE_MS = 3000;

export async function scenesBetween(game, token, after, until) {
  if (document.hidden) return [];
  const request = api(`/api/games/${game}/scenes?after=${after}&until=${until}`, { token });
  const answer = await Promise.race([request.catch(() => null), sleep(PATIENCE_MS)]);
  return answer?.scenes ?? [];
}

/** Resolves when the last scene is over, or as soon as `skipped` does. */
export async function playScenes(board, scenes, showScene, skipped) {
  let stop = false;
  skipped.then(() => (stop = true));
  try {
    for (const scene of scenes) {
      if (stop || document.hidden) break;
      showScene(scene);
      spotlight(cardOnShow(scene));
      board.play(scene.records, scene.view);
      await Promise.race([sleep(scene.ms), skipped]);
    }
  } finally {
    spotlight(null);
  }
}

function cardOnShow({ records: [{ type, data }], view }) {
  if (type === "card_drawn") return [playerBadge(view.players[data.seat - 1]), cardFace(data.card)];
  if (type === "card_stolen")
    return [
      playerBadge(view.players[data.victim - 1]),
      h("span", { class: "row" }, data.removed.map(cardFace)),
    ];
  if (type !== "round_started") return null;
  return [h("b", {}, _("Round {round}", { round: data.round })), data.bonus && cardFace(data.bonus)];
}

function spotlight(content) {
  $("#spotlight").hidden = !content;
  fillWith($("#spotlight"), content && h("div", {}, content));
}
