// Whose phone this is, who shares it this round, and how it calls its owner.
import { resultNotices } from "/static/hall/official-results.js";
import { myGames, recall, remember, rememberSeats } from "/static/web/storage.js";

const VIBRATION_MS = [300, 150, 300];
const CHIME_HERTZ = [660, 880, 1100];
const NOTE_SECONDS = 0.18;

// Browsers allow sound and vibration only after a touch.
let speaker = null;
document.addEventListener("click", () => (speaker ??= new AudioContext()), { once: true });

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

export function ring() {
  if (!speaker) return;
  navigator.vibrate?.(VIBRATION_MS);
  CHIME_HERTZ.forEach((frequency, index) => {
    const note = new OscillatorNode(speaker, { frequency, type: "triangle" });
    note.connect(new GainNode(speaker, { gain: 0.2 })).connect(speaker.destination);
    note.start(speaker.currentTime + index * NOTE_SECONDS);
    note.stop(speaker.currentTime + (index + 1) * NOTE_SECONDS);
  });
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
