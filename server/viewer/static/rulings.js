// A typed reason and a tournament's word are no part of the replay, so only the game's own server has them.
import { read } from "/static/viewer/reader.js";
import { api } from "/static/web/api.js";
import { $, fillWith, h } from "/static/web/dom.js";
import { language } from "/static/web/i18n.js";

async function showOfficialResult(game) {
  const line = $("#heading .grounds");
  const now = line && (await read(`/api/games/${game}/result`).catch(() => null));
  if (!now?.result) return;
  const { outcome, grounds, warning } = now.words[language];
  const result = $("#heading .result");
  if (result) result.textContent = outcome;
  fillWith(line, !result && `${outcome} `, grounds, now.reason && [" ", h("q", {}, now.reason)]);
  if (warning) line.after(h("p", { class: "notice small warn" }, warning));
}

export async function showReasons(game) {
  await showOfficialResult(game);
  if (!$("#heading [data-kind=ruled]")) return;
  // The ruling itself is on the page already, so a reason that cannot be had is simply left out.
  const { rulings } = await api(`/api/games/${game}/rulings`).catch(() => ({ rulings: [] }));
  for (const { seq, reason } of rulings.filter((ruling) => ruling.reason)) {
    $(`#heading [data-kind=ruled][data-seq="${seq}"]`)?.append(" ", h("q", {}, reason));
  }
}
