// Plays out what has just happened, scene by scene.
import { programs, showPlayers } from "/static/table/players.js";
import { api } from "/static/web/api.js";
import { cardFace, playerBadge } from "/static/web/cards.js";
import { $, fillWith, h, icon, sleep } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

// Better to miss the show than to wait for it while the clock runs.
const PATIENCE_MS = 3000;

export async function scenesBetween(game, token, after, until) {
  if (document.hidden) return [];
  const request = api(`/api/games/${game}/scenes?after=${after}&until=${until}`, { token });
  const answer = await Promise.race([request.catch(() => null), sleep(PATIENCE_MS)]);
  return answer?.scenes ?? [];
}

export function showScenes(prompts, seats, scenes) {
  const shelf = h("div");
  const skipped = new Promise((resolve) => {
    const onclick = () => resolve(prompts.ignoreSecondTap());
    const skip = h("button", { class: "skip", onclick }, _("Skip"), icon("forward"));
    const context = { ask: "playing", view: scenes[0].view };
    prompts.present(`playing ${scenes[0].view.seq}`, context, ({ show }) => show("", "", shelf, skip));
  });
  let captions = [];
  const showScene = ({ view, caption, reading_ms }) => {
    showPlayers(view, seats);
    const title = view.line ? _("Line {line}", { line: view.line }) : $("#round").textContent;
    $("#prompt-title").textContent = title;
    // Where a clock hurries the scenes, a caption stays beside the next until it can have been read.
    const latest = { text: caption.replace(`${title}: `, ""), until: Date.now() + reading_ms };
    captions = [...captions.filter(({ until }) => until > Date.now()), latest];
    $("#prompt-hint").textContent = captions.map(({ text }) => text).join(" ");
    fillWith(shelf, programs(view));
  };
  return playScenes(prompts.board, scenes, showScene, skipped);
}

/** Resolves when the last scene is over, or as soon as `skipped` does. */
async function playScenes(board, scenes, showScene, skipped) {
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
