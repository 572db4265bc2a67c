// Who has not signed in before round 1, and who came too late for the round being played.
import { desk, nameOfPlayer, send } from "/static/hall/control/desk.js";
import { button } from "/static/web/actions.js";
import { _ } from "/static/web/i18n.js";

export function signedInText() {
  const { arrivals } = desk.view.desk;
  if (!arrivals) return null;
  const { awaited, missing, players } = arrivals;
  if (!missing) return _("Everyone has signed in.");
  const count = _("Signed in on a phone: {done} of {all}.", { done: awaited - missing, all: awaited });
  if (!players.length) return count;
  const names = players.map(nameOfPlayer).join(", ");
  return `${count} ${_("Not yet: {names}. Withdraw whoever is absent today, under Players.", { names })}`;
}

export function seatLatecomersButton() {
  const players = desk.view.desk.idle_players;
  if (players.length < 2) return null;
  const [one, other] = players.map(nameOfPlayer);
  const seat = () => send("seat_latecomers", { round: desk.view.rounds.length, players });
  return button(_("Start a game now: {one} and {other}", { one, other }), seat, {
    style: "primary",
    picture: "play",
  });
}
