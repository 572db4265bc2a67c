// The one place that keeps this device's tokens and hands them out.
// While a game that is shared here runs, only the table's hand-over screen opens a seat's secrets.
import { recall, remember } from "/static/web/storage.js";

/** @typedef {{seat: number, token: string}} HeldSeat */
/** @typedef {{id: string, time: number, seats: HeldSeat[]}} HeldGame */
/** @typedef {{token?: string, code?: string, borrowed?: boolean}} Card */
/** @typedef {{game: string, player: number, token: string}} Guest */
/** @typedef {{seat: number, link: string, replacing?: boolean}} Invitation */

const MOST_GAMES = 200;

/** @type {(name: string) => any[]} */
const listOf = (name) => recall(name) ?? [];
/** @type {() => HeldGame[]} */
const heldGames = () => listOf("games");
/** @type {(token: string) => string} A token begins with its holder's id. */
const holderOf = (token) => token.split(".")[0];

/** @type {() => string | null} */
export const organiserToken = () => recall("organiser");
/** @type {(token: string | null) => void} */
export const keepOrganiser = (token) => remember("organiser", token);
/** @type {() => string | null} */
export const arbiterToken = () => recall("arbiter");
/** @type {(token: string | null) => void} */
export const keepArbiter = (token) => remember("arbiter", token);
/** @type {() => string | null} The link of an event's assistant or arbiter that was opened last. */
export const staffToken = () => recall("staff");
/** @type {(token: string | null) => void} */
export const keepStaff = (token) => remember("staff", token);

/** @type {() => Card} */
export const keptCard = () => recall("card") ?? {};
export const cardToken = () => keptCard().token ?? null;

/** @param {Card | null} card Null signs out. */
export function keepCard(card) {
  remember("card", card);
  remember("guests", null);
  // On a school's tablet, the next child must not find the last one's seats.
  remember(
    "games",
    heldGames().filter(({ id }) => recall(`back.${id}`) !== "/card"),
  );
}

/** @type {(game: string) => Guest[]} */
export const guestsOf = (game) => listOf("guests").filter((guest) => guest.game === game);

/** @param {Guest} guest */
export function addGuest(guest) {
  remember("guests", [...guestsOf(guest.game).filter(({ player }) => player !== guest.player), guest]);
}

/** @type {(game: string) => Invitation[]} */
export const keptInvitations = (game) => listOf(`invitations.${game}`);
/** @type {(game: string, invitations: Invitation[]) => void} */
export const keepInvitations = (game, invitations) =>
  remember(`invitations.${game}`, invitations.length ? invitations : null);

/**
 * For the table alone, which keeps each seat's view behind its hand-over screen.
 * @param {string} game
 */
export function tokensForTheTable(game) {
  return heldGames().find(({ id }) => id === game)?.seats ?? [];
}

/** @type {(game: string) => number[]} */
export const seatsOf = (game) => tokensForTheTable(game).map(({ seat }) => seat);

/** The newest first, with the numbers of this device's seats. */
export function myGames() {
  return heldGames().map(({ id, time, seats }) => ({ id, time, seats: seats.map(({ seat }) => seat) }));
}

/**
 * @param {string} game
 * @param {HeldSeat[]} seats
 */
export function rememberSeats(game, seats) {
  const others = heldGames().filter(({ id }) => id !== game);
  others.splice(MOST_GAMES - 1).forEach(forgetGame);
  remember("games", [{ id: game, time: Date.now(), seats }, ...others]);
}

/**
 * A new invitation ends its guest's old token, which the earlier games of a rematch hold too.
 * @param {string} token
 */
export function renewToken(token) {
  /** @type {(held: HeldSeat) => HeldSeat} */
  const renewed = (held) => (holderOf(held.token) === holderOf(token) ? { ...held, token } : held);
  remember(
    "games",
    heldGames().map((game) => ({ ...game, seats: game.seats.map(renewed) })),
  );
}

/** @param {HeldGame} game */
function forgetGame({ id, seats }) {
  const bySeat = seats.flatMap(({ seat }) => [`draft.${id}.${seat}`, `time-outs.${id}.${seat}`]);
  for (const name of [`invitations.${id}`, `back.${id}`, ...bySeat]) remember(name, null);
}

/**
 * Whether the token would bring a second person to this device.
 * @param {string} game
 * @param {string} token
 */
export function isSomeoneElses(game, token) {
  const people = tokensForTheTable(game).map((held) => holderOf(held.token));
  return people.length > 0 && !people.includes(holderOf(token));
}

/** @type {(game: string) => boolean} */
const hasEnded = (game) => listOf("ended").includes(game);

/**
 * A game counts as running until a page has seen its end, which opens its secrets to all (H2).
 * @param {string} game
 */
export function noteEnd(game) {
  if (!hasEnded(game)) remember("ended", [game, ...listOf("ended")].slice(0, MOST_GAMES));
}

/** @type {(game: string) => boolean} */
export const isBeingShared = (game) => seatsOf(game).length > 1 && !hasEnded(game);

/**
 * Whether whoever holds this device may read what a seat has sent.
 * @param {string} game
 * @param {number} seat
 */
export function mayReadAs(game, seat) {
  return hasEnded(game) || (!isBeingShared(game) && seatsOf(game).includes(seat));
}

/**
 * The token to read a game with as one of its players: that of `seat`, or else of the device's only seat.
 * @param {string} game
 * @param {number} [seat]
 */
export function playersToken(game, seat) {
  const held = tokensForTheTable(game).filter((each) => !seat || each.seat === seat);
  return held.length === 1 && mayReadAs(game, held[0].seat) ? held[0].token : null;
}

/**
 * The tokens to read a page with, the strongest first. Even an official's is kept back from a shared game,
 * since children may be playing on the teacher's laptop.
 * @param {{game?: string, seat?: number, organiserOnly?: boolean}} page
 */
export function readersTokens({ game, seat, organiserOnly }) {
  if (game && isBeingShared(game)) return [];
  const tokens = [!organiserOnly && arbiterToken(), organiserToken(), game && playersToken(game, seat)];
  // A staff link may be for another event, where it would hide what the seat may read.
  return [...tokens, !organiserOnly && staffToken()].flatMap((token) => token || []);
}

/**
 * A tab that was opened for one player must not stay on show once other seats have come to this device.
 * @param {string} game
 */
export function reloadWhenSeatsChange(game) {
  const opened = String(seatsOf(game));
  const check = () => String(seatsOf(game)) === opened || location.reload();
  addEventListener("storage", check);
  addEventListener("pageshow", check);
}
