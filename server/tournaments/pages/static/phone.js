// Whose phone this is, and who shares it this round.
import { resultNotices } from "/static/hall/official-results.js";
import { myGames, recall, remember, rememberSeats } from "/static/web/storage.js";

export const cardToken = () => recall("card")?.token ?? null;

/** `card` is {token, code, borrowed}, or null to sign out. */
export function keepCard(card) {
  remember("card", card);
  remember("guests", null);
  // On a school's tablet, the next child must not find the last one's seats.
  remember(
    "games",
    myGames().filter(({ id }) => recall(`back.${id}`) !== "/card"),
  );
}

export const keptCard = () => recall("card") ?? {};

/** [{game, player, token}] */
export const guestsOf = (game) => recall("guests", []).filter((guest) => guest.game === game);

export function addGuest(guest) {
  remember("guests", [...guestsOf(guest.game).filter(({ player }) => player !== guest.player), guest]);
}

export function goToGame({ game, seat, players }) {
  const guests = guestsOf(game).map(({ player, token }) => ({ seat: players.indexOf(player) + 1, token }));
  rememberSeats(
    game,
    [{ seat, token: cardToken() }, ...guests].sort((a, b) => a.seat - b.seat),
  );
  remember(`back.${game}`, "/card");
  location.assign(`/play/${game}`);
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
