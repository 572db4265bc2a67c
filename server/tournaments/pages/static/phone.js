// How a phone goes to its owner's games, and which messages it has shown.
import { resultNotices } from "/static/hall/official-results.js";
import { recall, remember } from "/static/web/storage.js";
import { cardToken, guestsOf, rememberSeats } from "/static/web/tokens.js";

export function takeSeats({ game, seat, players }) {
  const guests = guestsOf(game).map(({ player, token }) => ({ seat: players.indexOf(player) + 1, token }));
  rememberSeats(
    game,
    [{ seat, token: cardToken() }, ...guests].sort((a, b) => a.seat - b.seat),
  );
  remember(`back.${game}`, "/card");
}

export function goToGame(seat) {
  takeSeats(seat);
  location.assign(`/play/${seat.game}`);
}

/** To a game that is over, where the receipts and the call for an arbiter are. */
export function goBackToGame(game) {
  remember(`back.${game}`, "/card");
  location.assign(`/play/${game}#${new URLSearchParams({ token: cardToken() })}`);
}

/** The organiser's messages that this phone has not shown yet. */
export function takeNewMessages(card) {
  const { tournament, messages } = card;
  const seen = recall(`messages.${tournament}`, 0);
  const fresh = messages.filter(({ number }) => number > seen);
  if (fresh.length) remember(`messages.${tournament}`, fresh.at(-1).number);
  const notices = resultNotices(card).filter(({ time }) => time > recall(`results.${tournament}`, 0));
  if (notices.length) remember(`results.${tournament}`, notices.at(-1).time);
  return [...fresh, ...notices];
}
