// Follows a player to the table, the standings and the replays, with the organiser's messages and the call
// to the next game.
import { follow } from "/static/hall/live.js";
import { goToGame, takeNewMessages } from "/static/hall/phone.js";
import "/static/hall/refusals.js";
import { shareButton, summons } from "/static/hall/summons.js";
import { ring } from "/static/web/chime.js";
import { openDialog } from "/static/web/dialog.js";
import { $, fillWith, h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { showMessage } from "/static/web/messages.js";
import { remember } from "/static/web/storage.js";
import { cardToken } from "/static/web/tokens.js";

const game = /^\/play\/([^/]+)/.exec(location.pathname)?.[1] ?? null;
const menuItems = h("div", { class: "stack" });
const leaveTable = () => game && location.replace("/card");
let called = game;
let call = null;

function announce({ text }) {
  showMessage(text);
  ring();
}

function update(card) {
  const ofAnotherEvent = game && !game.startsWith(`${card.tournament}-`);
  if (ofAnotherEvent && !card.member) return;
  takeNewMessages(card).forEach(announce);
  // A game that is not among the player's own any more was taken back.
  if (game && !ofAnotherEvent && !card.standing.rounds.some(({ games }) => games.includes(game))) {
    remember("game-cancelled", true);
    return leaveTable();
  }
  // An opponent's phone can die in the middle of the game.
  fillWith(menuItems, game && card.seat?.game === game && shareButton(card, () => goToGame(card.seat)));
  const wanted = card.seat && (card.seat.game ?? `cardboard ${card.seat.round}`);
  if (wanted === called) return;
  called = wanted;
  call?.close();
  if (!card.seat) return;
  call = openDialog(
    _("Your next game"),
    summons(card, () => goToGame(card.seat)),
  );
  $(".primary", call)?.focus();
  ring();
}

document.head.append(h("link", { rel: "stylesheet", href: "/static/hall/card.css" }));
if (game) $("#resign").before(menuItems);
if (cardToken()) follow("/api/card", cardToken(), update, leaveTable);
