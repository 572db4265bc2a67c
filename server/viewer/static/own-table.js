// For someone who watches a game of their own: the way back to its table, and word of a rematch.
import { api } from "/static/web/api.js";
import { $, h, icon } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { showMessage } from "/static/web/messages.js";
import { poll } from "/static/web/poll.js";
import { recall } from "/static/web/storage.js";
import { seatsOf } from "/static/web/tokens.js";

const CHECK_EVERY_MS = 4000;

/** @param {string} game */
export function linkToOwnTable(game) {
  if (seatsOf(game).length === 0) return;
  const href = `/play/${game}`;
  $(".site-header nav").prepend(h("a", { href, class: "own-table" }, _("My table")));
  let offered = false;
  async function look() {
    const { rematch, players } = await api(`/api/games/${game}`).catch(() => ({}));
    offered = Boolean(rematch);
    if (!rematch || seatsOf(rematch.game).length > 0) return;
    const offer = _("{name} wants a rematch!", players[rematch.seat - 1]);
    showMessage([offer, " ", h("a", { href }, icon("again"), _("My table"))]);
  }
  const inTournament = recall(`back.${game}`) === "/card";
  poll(look, CHECK_EVERY_MS, { atOnce: true, onlyVisible: true, until: () => offered || inTournament });
}
