// The strip of players: their lives, and who is still thinking.
import { playerBadge, programLines, seatMark } from "/static/web/cards.js";
import { $, fillWith, h, icon } from "/static/web/dom.js";
import { _, nameOf } from "/static/web/i18n.js";

function status(view, player) {
  const asked = view.waiting.some(({ seat }) => seat === player.seat);
  const mark = (kind, label, picture) =>
    h("span", { class: `status ${kind}`, role: "img", "aria-label": label, title: label }, picture);
  if (player.out) return mark("out", player.resigned ? _("resigned") : _("out"), icon("close"));
  if (asked) return mark("thinking", _("thinking"), [h("i"), h("i"), h("i")]);
  return view.waiting[0]?.ask === "program" && mark("ready", _("ready"), icon("check"));
}

/** For a screen reader, what the board shows of this Golem. */
function whereabouts(view, { at, facing }) {
  if (!at) return null;
  const [column, row] = [0, 1].map(
    (axis) => at[axis] - Math.min(...view.tiles.map((tile) => tile.at[axis])) + 1,
  );
  return h(
    "span",
    { class: "visually-hidden" },
    _("Column {column}, row {row}", { column, row }),
    ", ",
    nameOf("direction", facing),
  );
}

export function showPlayers(view, seats) {
  const items = view.players.map((player) => {
    const mine = seats.holds(player.seat) && !seats.shared;
    const role = mine ? _("you") : view.bots?.includes(player.seat) && _("bot");
    const tag = role && h("span", { class: "role" }, role);
    return h(
      "li",
      { class: `seat-${player.seat}`, "data-player": player.seat },
      playerBadge(player, view),
      tag,
      status(view, player),
      whereabouts(view, player),
    );
  });
  fillWith($("#players"), items);
  $("#players").classList.toggle("crowded", items.length > 2);
  $("#round").textContent = heading(view);
}

function heading(view) {
  if (view.status !== "playing") return _("Game over");
  return view.round
    ? _("Round {round} of {rounds}", { round: view.round, rounds: view.options.rounds })
    : _("Set-up");
}

/** Every program that this view shows, with the running line picked out. */
export function programs(view) {
  const rows = view.players
    .filter((player) => player.program?.length && !player.out)
    .map((player) =>
      h("div", { class: "row" }, seatMark(player.seat), programLines(player.program, view.line)),
    );
  return h("div", { class: "programs" }, rows);
}
