// Each player's lives and program, with the running line picked out.
import { playerBadge, programLines } from "/static/web/cards.js";
import { art, fillWith, h, icon } from "/static/web/dom.js";
import { _, ngettext } from "/static/web/i18n.js";
import { placesOf } from "/static/web/places.js";

function statusOf(player, view) {
  if (player.resigned) return _("resigned");
  if (player.out) return _("out");
  if (view.status !== "playing") return null;
  if (view.waiting.some(({ seat }) => seat === player.seat)) return _("thinking…");
  if (player.program) return _("no program");
  return view.waiting[0]?.ask === "program" ? _("program handed in") : null;
}

function placeOf({ seat }, view) {
  const place = (placesOf(view) ?? view.places)[seat - 1];
  return h(
    "span",
    { class: place === 1 ? "badge warn" : "badge" },
    place === 1 && icon("trophy"),
    _("Place {place}", { place }),
  );
}

function knightsOf({ knights_beaten: beaten }) {
  const label = ngettext("{n} Knight beaten", "{n} Knights beaten", beaten);
  return (
    beaten > 0 && h("span", { class: "beaten", role: "img", "aria-label": label, title: label }, art("knight"), beaten)
  );
}

function doing(player, view) {
  if (view.status === "ended") return placeOf(player, view);
  if (player.program?.length && !player.out) return programLines(player.program, view.line);
  return h("span", { class: "muted small" }, statusOf(player, view));
}

export function showSeats(list, playhead) {
  playhead.watch(() => {
    const { view, seat } = playhead.moment;
    const rows = view.players.map((player) =>
      h(
        "li",
        { class: `seat-${player.seat}${player.seat === seat ? " acting" : ""}` },
        playerBadge(player, view),
        knightsOf(player),
        doing(player, view),
      ),
    );
    fillWith(list, rows);
  });
}
