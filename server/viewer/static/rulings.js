// An arbiter's typed reason is no part of the replay, so only the game's own server can give it.
import { api } from "/static/web/api.js";
import { $, h } from "/static/web/dom.js";

export async function showReasons(game) {
  if (!$("#heading [data-kind=ruled]")) return;
  // The ruling itself is on the page already, so a reason that cannot be had is simply left out.
  const { rulings } = await api(`/api/games/${game}/rulings`).catch(() => ({ rulings: [] }));
  for (const { seq, reason } of rulings.filter((ruling) => ruling.reason)) {
    $(`#heading [data-kind=ruled][data-seq="${seq}"]`)?.append(" ", h("q", {}, reason));
  }
}
