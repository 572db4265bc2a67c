// Says so when the table waits for someone who is not there, and what would bring them.
import { presentSeats } from "/static/table/invitations.js";
import { $, fillWith, h, icon } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { poll } from "/static/web/poll.js";

const CHECK_EVERY_MS = 3000;

/** @param {string} names */
function advice(names) {
  const invite = $("#open-invitations");
  const text = _("Not at the table: {names}. They can come back through “My games” on the home page.", { names });
  const button = h("button", { onclick: () => invite.click() }, icon("people"), _("Invite friends"));
  return [h("p", { class: "small absent" }, text), !invite.hidden && button];
}

/**
 * @param {HTMLElement} place Its content gives way while anyone is absent.
 * @param {string} game
 * @param {{waiting: {seat: number}[], players: {name: string}[], bots?: number[]}} view
 * @param {AbortSignal} signal
 */
export function tellOfAbsentFriends(place, game, view, signal) {
  const awaited = view.waiting.map(({ seat }) => seat).filter((seat) => !view.bots?.includes(seat));
  const usual = [...place.childNodes];
  let shown = "";
  async function look() {
    const present = (await presentSeats(game)) ?? awaited;
    const absent = awaited.filter((seat) => !present.includes(seat));
    const names = absent.map((seat) => view.players[seat - 1].name).join(", ");
    if (names !== shown) fillWith(place, names ? advice(names) : usual);
    shown = names;
  }
  poll(look, CHECK_EVERY_MS, { onlyVisible: true, until: () => signal.aborted || awaited.length === 0 });
}
