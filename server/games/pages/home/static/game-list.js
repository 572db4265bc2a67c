// Rows for the lists of games.
import { api, explain } from "/static/web/api.js";
import { seatMark } from "/static/web/cards.js";
import { h, icon } from "/static/web/dom.js";
import { _, language } from "/static/web/i18n.js";
import { placesOf } from "/static/web/places.js";
import { seatsOf } from "/static/web/tokens.js";

const when = new Intl.DateTimeFormat(language, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

export const emptyRow = (text) => h("li", { class: "muted" }, text);
export const progress = (round) => (round ? _("Round {round}", { round }) : _("Set-up"));

function roleMark(seat, own, bots) {
  const role = own.includes(seat) ? (own.length > 1 ? _("on this device") : _("you")) : bots.includes(seat) && _("bot");
  return role && h("small", { class: "role muted" }, role);
}

/** A game with seats on this device leads to its table, and any other to the viewer. */
export function gameRow(id, names, time, badge, bots = []) {
  const own = seatsOf(id);
  const href = own.length ? `/play/${id}` : `/watch/${id}`;
  const players = names.map((name, index) =>
    h("span", {}, seatMark(index + 1), h("bdi", {}, name), roleMark(index + 1, own, bots)),
  );
  const facts = h("span", { class: "game-facts" }, badge, h("small", { class: "muted" }, when.format(time)));
  return h(
    "li",
    {},
    h("a", { href, "data-key": href }, h("span", { class: "game-players" }, players), facts),
  );
}

function outcome(view, seats) {
  if (view.status === "playing")
    return h("span", { class: "badge warn" }, icon("play"), progress(view.round));
  if (!placesOf(view)) return h("span", { class: "badge" }, _("Void"));
  if (seats.length > 1) return h("span", { class: "badge" }, _("Finished"));
  if (view.result?.absent.includes(seats[0])) return h("span", { class: "badge" }, _("Did not come"));
  const places = placesOf(view);
  const place = places[seats[0] - 1];
  if (place > 1) return h("span", { class: "badge" }, _("Place {place}", { place }));
  const alone = places.filter((each) => each === 1).length === 1;
  return h("span", { class: "badge good" }, alone && icon("trophy"), alone ? _("Victory") : _("Draw"));
}

const hasRematchToJoin = ({ rematch }) => Boolean(rematch) && seatsOf(rematch.game).length === 0;

/** Rows for remembered games. One that this server no longer has is left out. */
export async function myGameRows(games) {
  const rowOf = async ({ id, time, seats }) => {
    const view = await api(`/api/games/${id}`);
    return gameRow(
      id,
      view.players.map(({ name }) => name),
      time,
      [outcome(view, seats), hasRematchToJoin(view) && h("span", { class: "badge warn" }, _("Rematch?"))],
      view.bots,
    );
  };
  const results = await Promise.allSettled(games.map(rowOf));
  const failure = results.find(({ reason }) => reason && reason.code !== "not_found");
  const rows = results.flatMap(({ value }) => value ?? []);
  return failure ? [...rows, emptyRow(explain(failure.reason))] : rows;
}

export const noGamesYet = () => emptyRow(_("Your games and their replays will appear here."));
