// One game that a search found, with a link to each of its moments.
import { starButton } from "/static/library/star.js";
import { seatMark } from "/static/web/cards.js";
import { art, h, icon } from "/static/web/dom.js";
import { _, language, nameOf } from "/static/web/i18n.js";
import { placesOf } from "/static/web/places.js";

/** @typedef {{round: number, seq: number, lines: number[]}} RoundStart */
/** @typedef {{starred: boolean, notes: {seq: number, text: string}[]}} Marks */
/**
 * @typedef {object} Details
 * @property {(string | null)[]} golems
 * @property {{round: number, table: number} | null} table
 * @property {string | null} title
 * @property {RoundStart[]} rounds
 * @property {Marks | null} marks
 */
/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} status
 * @property {boolean} private
 * @property {number} created_at
 * @property {string[]} players
 * @property {any} result
 * @property {number[]} [matches]
 */

const MOMENTS_AT_FIRST = 4;
/** @type {Intl.DateTimeFormatOptions} */
const DAY_AND_TIME = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
const thisYear = new Intl.DateTimeFormat(language, { weekday: "short", ...DAY_AND_TIME });
const anyYear = new Intl.DateTimeFormat(language, { year: "numeric", ...DAY_AND_TIME });

/** @type {(time: number) => string} */
const dateOf = (time) => (new Date(time).getFullYear() === new Date().getFullYear() ? thisYear : anyYear).format(time);

/**
 * @param {number} seq
 * @param {RoundStart[]} rounds
 */
function momentName(seq, rounds) {
  const begun = rounds.filter((round) => round.seq <= seq).pop();
  if (!begun) return _("Set-up");
  const line = begun.lines.filter((start) => start <= seq).length;
  return line ? _("Round {round}, line {line}", { round: begun.round, line }) : _("Round {round}", { round: begun.round });
}

/**
 * One link for each line that has a match, to the first of them.
 * @param {Game} game
 * @param {RoundStart[]} rounds
 */
function momentLinks({ id, matches = [] }, rounds) {
  const named = matches.map((seq) => ({ seq, name: momentName(seq, rounds) }));
  const links = named
    .filter(({ name }, index) => name !== named[index - 1]?.name)
    .map(({ seq, name }) => h("a", { class: "button", href: `/watch/${id}#seq=${seq}` }, name));
  const later = links.length > MOMENTS_AT_FIRST + 1 ? links.splice(MOMENTS_AT_FIRST) : [];
  const onclick = () => {
    more.replaceWith(...later);
    later[0].focus();
  };
  const more = h("button", { type: "button", class: "quiet", onclick }, _("{n} more", { n: later.length }));
  return links.length > 0 && h("div", { class: "moments" }, links, later.length > 0 && more);
}

/** @type {(game: Game) => boolean} */
const isDraw = (game) => Boolean(placesOf(game)?.every((/** @type {number} */ place) => place === 1));

/**
 * @param {Game} game
 * @param {Details["golems"]} golems
 */
function players(game, golems) {
  const places = isDraw(game) ? null : placesOf(game);
  /** @type {(picture: SVGElement, label: string, style: string) => HTMLElement} */
  const marked = (picture, label, style) => h("span", { class: style, role: "img", "aria-label": label, title: label }, picture);
  return game.players.map((name, index) => {
    const golem = golems[index];
    return h(
      "span",
      { class: "hit-player" },
      golem ? marked(art(golem), nameOf("golem", golem), `seat-${index + 1}`) : seatMark(index + 1),
      h("bdi", {}, name),
      places?.[index] === 1 && marked(icon("trophy"), _("First place"), "first"),
    );
  });
}

/**
 * A table that went on to cardboard or to another game has a result, though not from this game.
 * @type {(game: Game) => string}
 */
const withoutResult = (game) => (game.result?.source === "pairing" ? _("Not counted") : _("Made void"));

/**
 * @param {Game} game
 * @param {Details} details
 */
function facts(game, { table, title }) {
  const where = table && [title, _("round {round}, table {table}", table)].filter(Boolean).join(", ");
  return h(
    "p",
    { class: "hit-facts small muted" },
    h("span", {}, dateOf(game.created_at)),
    where && h("span", {}, where),
    game.status === "playing" && h("span", { class: "badge warn" }, _("Being played")),
    game.status !== "playing" && !placesOf(game) && h("span", { class: "badge" }, withoutResult(game)),
    isDraw(game) && h("span", { class: "badge" }, _("A draw")),
    game.private && h("span", { class: "badge" }, icon("lock"), _("Private game")),
  );
}

/**
 * @param {Game} game
 * @param {Details | undefined} known A game has none until it is indexed.
 * @param {string | null} token
 */
export function hit(game, known, token) {
  const details = known ?? { golems: [], table: null, title: null, rounds: [], marks: null };
  const { id, matches } = game;
  const href = `/watch/${id}${matches?.length ? `#seq=${matches[0]}` : ""}`;
  const notes = (details.marks?.notes ?? []).map(({ seq, text }) =>
    h("a", { class: "hit-note", href: `/watch/${id}#seq=${seq}` }, icon("pin"), h("span", {}, text)),
  );
  return h(
    "li",
    { class: "panel", "data-game": id },
    h("a", { class: "hit", href }, players(game, details.golems)),
    details.marks && starButton(id, details.marks.starred, token),
    facts(game, details),
    momentLinks(game, details.rounds),
    notes,
  );
}
