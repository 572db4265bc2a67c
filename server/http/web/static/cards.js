// Cards, programs and players. templates/parts.html makes the same elements without a script.
import { art, h } from "/static/web/dom.js";
import { _, nameOf, ngettext } from "/static/web/i18n.js";

// A club's Golem may have more lives than there is room for hearts.
const MOST_HEARTS = 12;

const unseen = (text) => h("span", { class: "visually-hidden" }, text);

/** Any card: "?" is face down, and null is an empty place. */
export function cardFace(card) {
  if (card === null) return h("span", { class: "card card-empty" }, unseen(_("Empty place")));
  if (card === "?") return h("span", { class: "card card-hidden" }, art("hidden"), unseen(_("Hidden card")));
  const name = h("span", { class: "card-name" }, nameOf("card", card));
  return h("span", { class: `card card-${card}`, "data-card": card }, art(card), name);
}

/** A view's program, with line number `running` picked out. */
export function programLines(program, running = 0) {
  const lines = (program ?? []).map((cards, index) =>
    h("li", { class: index + 1 === running && "running" }, cards.map(cardFace)),
  );
  return h("ol", { class: "program" }, lines);
}

export function seatMark(seat) {
  const attributes = {
    class: `seat-mark seat-${seat}`,
    role: "img",
    "aria-label": _("Seat {seat}", { seat }),
  };
  return h("span", attributes, art(`seat-${seat}`));
}

export function hearts({ lives, damage }) {
  const left = lives - damage;
  const label = ngettext("{n} life", "{n} lives", left);
  const pips = Array.from({ length: lives > MOST_HEARTS ? 1 : lives }, (_each, index) =>
    h("span", { class: index < left ? "heart" : "heart lost" }, art("heart")),
  );
  return h("span", { class: "hearts", role: "img", "aria-label": label }, pips, lives > MOST_HEARTS && `×${left}`);
}

/** A view's player: portrait, seat, name and, given the view, lives. */
export function playerBadge(player, view) {
  const lives = view?.golems?.[player.golem]?.lives;
  const portrait = h("span", { class: "portrait" }, art(player.golem ?? "hidden"), seatMark(player.seat));
  if (player.chest_spent) {
    const label = _("has spent the chest");
    portrait.append(h("span", { class: "chest-spent", role: "img", "aria-label": label, title: label }, art("chest")));
  }
  const name = h("bdi", { class: "player-name" }, player.name);
  return h(
    "span",
    { class: `player-badge seat-${player.seat}${player.out ? " out" : ""}` },
    portrait,
    h("span", { class: "player-facts" }, name, lives ? hearts({ lives, damage: player.damage }) : null),
  );
}
