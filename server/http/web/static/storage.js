// What this device remembers: its seats, its drafts, and the organiser's token.
const PREFIX = "parobots.";
const MOST_GAMES = 200;
// Stands in when the browser refuses storage, so that the page works until it is closed.
const unsaved = new Map();

export function recall(name, fallback = null) {
  if (unsaved.has(name)) return unsaved.get(name) ?? fallback;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? fallback;
  } catch {
    return fallback;
  }
}

/** Remembering null forgets. */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

/** Takes `#name=value` out of the address, so that it is neither on show nor copied along with the link. */
export function tokenFromFragment(name = "token") {
  const fields = new URLSearchParams(location.hash.slice(1));
  const token = fields.get(name);
  if (token === null) return null;
  fields.delete(name);
  const rest = fields.toString();
  history.replaceState(history.state, "", location.pathname + location.search + (rest && `#${rest}`));
  return token;
}

export function organiserToken() {
  return recall("organiser");
}

/** [{id, time, seats: [{seat, token}]}], the newest first. */
export function myGames() {
  return recall("games", []);
}

export function seatsOf(game) {
  return myGames().find(({ id }) => id === game)?.seats ?? [];
}

export function rememberSeats(game, seats) {
  const others = myGames().filter(({ id }) => id !== game);
  others.splice(MOST_GAMES - 1).forEach(forgetGame);
  remember("games", [{ id: game, time: Date.now(), seats }, ...others]);
}

function forgetGame({ id, seats }) {
  const drafts = seats.map(({ seat }) => `draft.${id}.${seat}`);
  for (const name of [`invitations.${id}`, `back.${id}`, ...drafts]) remember(name, null);
}
