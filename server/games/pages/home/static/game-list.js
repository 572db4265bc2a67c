// Rows for the lists of games.
import { api, explain } from "/static/web/api.js";
import { seatMark } from "/static/web/cards.js";
import { h, icon } from "/static/web/dom.js";
import { _, language } from "/static/web/i18n.js";
import { placesOf } from "/static/web/places.js";

const when = new Intl.DateTimeFormat(language, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

export const emptyRow = (text) => h("li", { class: "muted" }, text);
export const progress = (round) => (round ? _("Round {round}", { round }) : _("Set-up"));

export function gameRow(href, names, time, badge) {
  const players = names.map((name, index) => h("span", {}, seatMark(index + 1), h("bdi", {}, name)));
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

/** Rows for remembered games. One that this server no longer has is left out. */
export async function myGameRows(games) {
  const rowOf = async ({ id, time, seats }) => {
    const view = await api(`/api/games/${id}`);
    const href = view.status === "playing" ? `/play/${id}` : `/watch/${id}`;
    return gameRow(
      href,
      view.players.map(({ name }) => name),
      time,
      outcome(view, seats),
    );
  };
  const results = await Promise.allSettled(games.map(rowOf));
  const failure = results.find(({ reason }) => reason && reason.code !== "not_found");
  const rows = results.flatMap(({ value }) => value ?? []);
  return failure ? [...rows, emptyRow(explain(failure.reason))] : rows;
}

export const noGamesYet = () => emptyRow(_("Your games and their replays will appear here."));
