// Tells the organiser of the games and tournaments that the server has set aside.

import { api, Problem } from "/static/web/api.js";
import { $, fillWith, h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

let shown = "";

export async function showDamage() {
  /** @type {{damaged?: Record<string, string>} | undefined} */
  const health = await api("/healthz").catch((problem) => {
    // The top of the page says that the server does not answer.
    if (!(problem instanceof Problem)) throw problem;
  });
  if (!health) return;
  const streams = Object.keys(health.damaged ?? {});
  if (streams.join() === shown) return;
  shown = streams.join();
  $("#damage").hidden = streams.length === 0;
  fillWith($("#damaged"), streams.map(line));
}

/** @param {string} stream */
function line(stream) {
  const [kind, id] = stream.split("/");
  if (kind === "tournament") return h("li", {}, _("Tournament {id}", { id }));
  const [tournament, number] = id.split("-");
  const name = _("Game {id}", { id });
  return h("li", {}, number ? h("a", { href: `/tournaments/${tournament}/control` }, name) : name);
}
