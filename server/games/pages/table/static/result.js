// The end: who won, and what to do next.
import { api, explain } from "/static/web/api.js";
import { playerBadge } from "/static/web/cards.js";
import { h, icon, toast } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { placesOf } from "/static/web/places.js";
import { recall, rememberSeats } from "/static/web/storage.js";

function headline(view, places, seats) {
  if (view.status === "void") return _("The arbiter has made this game void");
  const winners = view.players.filter(({ seat }) => places[seat - 1] === 1);
  if (winners.length > 1) return _("A draw!");
  return seats.holds(winners[0].seat) && !seats.shared
    ? _("You win!")
    : _("{name} wins!", { name: winners[0].name });
}

function ranking(view, places) {
  const ranked = [...view.players].sort((one, other) => places[one.seat - 1] - places[other.seat - 1]);
  const rows = ranked.map((player) => {
    const place = places[player.seat - 1];
    return h(
      "li",
      { class: place === 1 && "winner" },
      h("b", { class: "place" }, place),
      playerBadge(player, view),
      place === 1 && icon("trophy"),
    );
  });
  return h("ol", { class: "ranking plain-list" }, rows);
}

async function playAgain(game, seats) {
  try {
    const { id } = await api(`/api/games/${game}/rematch`, { method: "POST", token: seats.held[0].token });
    rememberSeats(id, seats.held);
    location.assign(`/play/${id}`);
  } catch (problem) {
    toast(explain(problem), "bad");
  }
}

export function showResult({ game, view, show }, seats, isCasual, rematchBy) {
  const places = placesOf(view);
  const back = recall(`back.${game}`);
  const rematch = h(
    "button",
    { class: "primary", "data-key": "rematch", onclick: () => playAgain(game, seats) },
    icon("again"),
    _("Rematch"),
  );
  const onward = isCasual
    ? rematch
    : back && h("a", { class: "button primary", href: back }, _("Back to the tournament"));
  const replay = h("a", { class: "button", href: `/watch/${game}` }, icon("play"), _("Replay"));
  const notes = [
    view.ruling?.verdict === "changed" && _("The arbiter has changed the result."),
    rematchBy && _("{name} wants a rematch!", { name: view.players[rematchBy - 1].name }),
  ];
  show(
    headline(view, places, seats),
    notes.filter(Boolean).join(" "),
    places && ranking(view, places),
    h("div", { class: "row centre" }, onward, replay),
  );
}
