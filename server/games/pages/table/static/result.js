// The end: who won, and what to do next.
import { api, explain } from "/static/web/api.js";
import { playerBadge } from "/static/web/cards.js";
import { fillWith, h, icon, toast } from "/static/web/dom.js";
import { _, language } from "/static/web/i18n.js";
import { placesOf } from "/static/web/places.js";
import { recall } from "/static/web/storage.js";
import { rememberSeats, seatsOf } from "/static/web/tokens.js";

function headline(view, places, seats) {
  if (view.result.source === "pairing" && !places) return _("This game does not count");
  if (view.result.source === "organiser" && !places) return _("The organiser has made this game void");
  if (!places) return _("The arbiter has made this game void");
  if (view.result.absent.length === places.length) return _("Nobody came");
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
    // The rematch may have begun, and be shared here by other seats than this game was.
    if (seatsOf(id).length === 0) rememberSeats(id, seats.held);
    location.assign(`/play/${id}`);
  } catch (problem) {
    toast(explain(problem), "bad");
  }
}

function explanation({ words, reason }) {
  const { grounds, warning } = words[language];
  return [grounds, reason && [" ", h("q", {}, reason)], warning && [" ", h("strong", {}, warning)]];
}

/** The game's own result comes first. The server then adds why, and whatever its tournament counts instead. */
export async function showResult(prompt, seats, isCasual, rematchBy) {
  const { game, view } = prompt;
  const why = h("span", { id: "why-this-result" });
  drawResult(prompt, seats, isCasual, rematchBy, why);
  const now = await api(`/api/games/${game}/result`, { token: seats.held[0]?.token }).catch(() => null);
  if (!now?.result) return;
  fillWith(why, explanation(now));
  const counted = ({ places, absent }) => JSON.stringify([places, absent]);
  if (counted(now.result) === counted(view.result)) return;
  drawResult({ ...prompt, view: { ...view, result: now.result } }, seats, isCasual, rematchBy, why);
}

function drawResult({ game, view, show }, seats, isCasual, rematchBy, why) {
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
  const offer = rematchBy && _("{name} wants a rematch!", { name: view.players[rematchBy - 1].name });
  show(
    headline(view, places, seats),
    [why, offer && ` ${offer}`],
    places && ranking(view, places),
    h("div", { class: "row centre" }, onward, replay),
  );
}
