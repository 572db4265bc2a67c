// What a change would have done: the count, the standings that move, and each game that parts.
import { asNumber } from "/static/web/charts.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {{archive?: string | null, file?: string | null, tournament?: string | null}} Among */
/** @typedef {{round: number, line: number}} Moment */
/**
 * @typedef {object} Impact
 * @property {number | null} parts_at
 * @property {"same" | "changed" | "unknown"} result
 * @property {string[]} players
 * @property {number[] | null} places
 * @property {number[] | null} imagined
 * @property {Moment | null} moment
 * @property {Moment | null} misfit
 */
/** @typedef {{game: string, impact: Impact | null, differs: boolean, table: [string, number, number] | null, fault: string | null}} Weighed */
/** @typedef {{player: number, nickname: string, place: number | null, imagined_place: number | null, points: number, imagined_points: number}} Move */
/** @typedef {{tournament: string, title: string, moves: Move[], names: Record<number, string>}} Standings */
/**
 * @typedef {object} Survey
 * @property {Weighed[]} games
 * @property {number} left How many games it was stopped before.
 * @property {Standings[]} standings
 * @property {Among} among
 * @property {string} rules The set, as the what-if takes it in its address.
 * @property {Map<string, string>} titles Of the server's events.
 * @property {number} mostShown
 */

const WEIGHT = { changed: 0, unknown: 1, same: 2 };

/** @param {Moment} moment */
function when({ round, line }) {
  if (line) return _("round {round}, line {line}", { round, line });
  return round ? _("round {round}", { round }) : _("set-up");
}

/**
 * @param {"/watch" | "/audit"} page
 * @param {string} game
 * @param {Among} among
 * @param {Record<string, string>} [query]
 */
function address(page, game, { archive, file }, query = {}) {
  const path = archive ? page : `${page}/${file ? "file/" : ""}${game}`;
  const search = String(new URLSearchParams(archive ? { archive, game, ...query } : query));
  return search ? `${path}?${search}` : path;
}

/**
 * @param {string[]} players
 * @param {number[] | null} places
 */
function winners(players, places) {
  const first = players.filter((_name, index) => places?.[index] === 1);
  if (first.length === players.length) return _("a draw");
  if (players.length === 2) return _("a win for {name}", { name: first[0] });
  return players.map((name, index) => `${places?.[index]}. ${name}`).join(", ");
}

/** @param {Impact} impact */
function outcome({ result, players, places, imagined, misfit }) {
  /** @type {(style: string, text: string, more: string) => unknown[]} */
  const said = (style, text, more) => [h("span", { class: `badge ${style}` }, text), " ", more];
  const was = winners(players, places);
  if (result === "same") return said("good", _("the same result"), was);
  if (result === "changed") return said("bad", _("another result"), `${was} → ${winners(players, imagined)}`);
  const why = misfit
    ? _("The recorded commands stop fitting: {moment}.", { moment: when(misfit) })
    : _("The game would have gone on, and no more commands are recorded.");
  return said("warn", _("unknown"), why);
}

/**
 * @param {Weighed} weighed
 * @param {Survey} survey
 */
function gameItem({ game, impact, table, fault }, { among, rules, titles }) {
  if (!impact) return h("li", {}, h("a", { href: address("/watch", game, among) }, game), h("span", {}, fault));
  const seat = table && _("Round {round}, table {table}", { round: table[1], table: table[2] });
  const where = table && [titles.get(table[0]), seat].filter(Boolean).join(" · ");
  const moment = `${address("/watch", game, among)}#seq=${impact.parts_at}`;
  const bothWays = `${address("/audit", game, among, { tab: "whatif", run: "1", rules })}#outcome`;
  return h(
    "li",
    { "data-game": game, "data-result": impact.result },
    h("span", {}, h("b", {}, h("bdi", {}, impact.players.join(" – "))), " ", h("small", { class: "muted" }, where)),
    h("span", {}, outcome(impact)),
    h(
      "span",
      { class: "row" },
      impact.moment && h("a", { href: moment, target: "_blank" }, _("They part: {moment}", { moment: when(impact.moment) })),
      h("a", { href: bothWays, target: "_blank" }, _("See it both ways")),
    ),
  );
}

/**
 * @param {Standings} standings
 * @param {Survey} survey
 */
function standingsPanel({ tournament, title, moves, names }, { among, mostShown }) {
  /** @type {(was: number | null, now: number | null) => string} */
  const step = (was, now) => [...new Set([was, now])].map((each) => (each === null ? "–" : asNumber(each))).join(" → ");
  /** @param {Move} move */
  const row = ({ player, nickname, place, imagined_place, points, imagined_points }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("bdi", {}, names[player] ?? nickname), names[player] && h("small", { class: "muted" }, ` ${nickname}`)),
      h("td", { class: "number" }, step(place, imagined_place)),
      h("td", { class: "number" }, step(points, imagined_points)),
    );
  const heads = [h("th", {}, _("Player")), [_("Place"), _("Points")].map((text) => h("th", { class: "number" }, text))];
  return h(
    "section",
    { class: "panel stack moves" },
    h("h2", {}, _("Standings"), ": ", among.archive ? title : h("a", { href: `/tournaments/${tournament}` }, title)),
    h("p", { class: "muted small" }, _("The pairings are kept, even in a knockout. So are unknown results, rulings, forfeits and results that were typed in.")),
    moves.length
      ? h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, moves.slice(0, mostShown).map(row)))
      : h("p", {}, _("Nobody's place or points would change.")),
    notShown(moves.length - mostShown),
  );
}

/** @param {number} count */
const notShown = (count) =>
  count > 0 && h("p", { class: "muted" }, _("Not shown: {count} more. The command “parobots impact” lists them all.", { count }));

/** @param {Survey} survey */
export function findings(survey) {
  const { games, left, standings, mostShown } = survey;
  if (!games.length && !left) return h("p", { class: "notice" }, _("There is no finished game here yet."));
  const [parted, faulty] = [games.filter(({ differs }) => differs), games.filter(({ fault }) => fault)];
  /** @param {Weighed} each */
  const weight = ({ impact }) => WEIGHT[impact?.result ?? "same"];
  /** @param {string} result */
  const count = (result) => parted.filter(({ impact }) => impact?.result === result).length;
  /** @type {(title: string, listed: Weighed[]) => unknown} */
  const list = (title, listed) =>
    listed.length > 0 &&
    h(
      "section",
      { class: "panel" },
      h("h2", {}, title),
      h("ul", { class: "plain-list parted" }, listed.slice(0, mostShown).map((each) => gameItem(each, survey))),
      notShown(listed.length - mostShown),
    );
  const counts = { same: count("same"), changed: count("changed"), unknown: count("unknown") };
  const summary = h(
    "section",
    { id: "summary", class: "panel stack" },
    h("h2", {}, _("Games that would go otherwise: {parted} of {all}", { parted: parted.length, all: games.length - faulty.length })),
    left > 0 && h("p", { class: "notice" }, _("You stopped it, so the standings are left out. Games not played again: {count}.", { count: left })),
    parted.length > 0 && [
      h("p", {}, _("Of those, with another result: {changed}; with the same: {same}; unknown: {unknown}.", counts)),
      h("p", { class: "muted small" }, _("This is what the same commands would have done. Under other rules, the players might have chosen others.")),
    ],
  );
  return [
    summary,
    standings.map((each) => standingsPanel(each, survey)),
    list(_("The games that part"), parted.sort((one, other) => weight(one) - weight(other))),
    list(_("Games that could not be played again"), faulty),
  ];
}
