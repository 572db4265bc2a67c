// Who has not signed in before round 1, and who came too late for the round being played.
import { desk, nameOfPlayer, send } from "/static/hall/control/desk.js";
import { button } from "/static/web/actions.js";
import { _ } from "/static/web/i18n.js";

const MOST_NAMED = 8;

export function signedInText() {
  const { players, rounds, settings } = desk.view;
  const awaited = players.filter(({ status, bot }) => status === "active" && !bot);
  if (!desk.signedIn || rounds.length || settings.cardboard || !awaited.length) return null;
  const signedIn = new Set(desk.signedIn);
  const missing = awaited.filter(({ number }) => !signedIn.has(number));
  if (!missing.length) return _("Everyone has signed in.");
  const count = _("Signed in on a phone: {done} of {all}.", {
    done: awaited.length - missing.length,
    all: awaited.length,
  });
  if (missing.length > MOST_NAMED || missing.length === awaited.length) return count;
  const names = missing.map(({ number }) => nameOfPlayer(number)).join(", ");
  return `${count} ${_("Not yet: {names}. Withdraw whoever is absent today, under Players.", { names })}`;
}

export function seatLatecomersButton() {
  const players = desk.view.idle_players.slice(0, 2);
  if (players.length < 2) return null;
  const [one, other] = players.map(nameOfPlayer);
  const seat = () => send("seat_latecomers", { round: desk.view.rounds.length, players });
  return button(_("Start a game now: {one} and {other}", { one, other }), seat, {
    style: "primary",
    picture: "play",
  });
}
