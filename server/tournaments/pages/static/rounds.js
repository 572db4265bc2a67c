// A round's tables with their results, and a knockout's bracket.
import { linkButton } from "/static/hall/forms.js";
import { nameIn } from "/static/hall/names.js";
import { isLong, pager, showMore, startOf } from "/static/hall/paging.js";
import { badge, hint, named, panel } from "/static/hall/parts.js";
import { figure, roundName, roundTitle, STAGES, tableName, UNPLAYED } from "/static/hall/wording.js";
import { h } from "/static/web/dom.js";
import { _, language } from "/static/web/i18n.js";

// The numbers of the earlier rounds that are open.
const unfolded = new Set();

/** The latest round, each short one, and the long ones that are open. */
export function roundLists(view) {
  const earlier = (view?.rounds ?? []).slice(0, -1).filter(({ number }) => unfolded.has(number));
  const starts = earlier.map(({ number }) => `,${number}:${startOf(`round-${number}`)}`);
  return { tables: `last:${startOf(`round-${view?.rounds.length}`)}${starts.join("")}`, short_rounds: true };
}

export const hasLongRound = (view) => view.rounds.some(({ tables }) => !tables || isLong(tables));

export function tablePage({ number, tables }, card) {
  if (!tables) return null;
  const cards = tables.items.length ? tableGrid(tables.items.map(card)) : hint(_("No such table."));
  return [cards, pager(`round-${number}`, tables)];
}

export function foldedRound(view, round, content) {
  const { number } = round;
  const ontoggle = ({ target }) => {
    if (target.open === unfolded.has(number)) return;
    if (target.open) unfolded.add(number);
    else unfolded.delete(number);
    showMore();
  };
  const summary = h("summary", { "data-key": `round-${number}` }, roundTitle(view, number));
  return h("details", { class: "panel", open: unfolded.has(number), ontoggle }, summary, content);
}

/** `stateOf(player)` may give something to show in place of the points that are not there yet. */
export function seatLines(view, { players, result }, stateOf = () => null) {
  const line = (player, index) => {
    const ahead = result?.advances ? result.advances === player : result?.points[index] > view.points.draw;
    const absent = result?.absent.includes(index + 1) && badge(UNPLAYED.forfeit_loss, "bad");
    const points =
      result &&
      !(result.advances && players.length === 1) &&
      h("strong", { class: "score" }, figure(result.points[index]));
    const attributes = { class: `seat-${index + 1} ${ahead ? "ahead" : ""}` };
    return h("li", attributes, named(nameIn(view, player)), absent, points || stateOf(player));
  };
  return h("ul", { class: "seats plain-list" }, players.map(line));
}

/** Why the table's result is what it is. */
export function resultHint(view, { players, result }) {
  if (!result || players.length < 2) return null;
  const texts = result.why.map((why) => view.why_texts[language][why]);
  return texts.length > 0 && h("p", { class: "why-result small muted" }, texts.join(" "));
}

export function tableRemarks({ players, result, cardboard, stopped, running_game, stage }) {
  const remarks = [
    STAGES[stage],
    players.length === 1 && UNPLAYED.bye,
    running_game && UNPLAYED.pending,
    result?.void && UNPLAYED.void,
    cardboard && _("On cardboard"),
    stopped && _("Stopped"),
    result?.source === "ruling" && _("Arbiter's ruling"),
    result?.source === "organiser" && !cardboard && _("Entered by hand"),
  ];
  return remarks.filter(Boolean).map((text) => badge(text));
}

export function watchLinks({ games }, newTab = false) {
  const label = (index) => (games.length > 1 ? _("Game {n}", { n: index + 1 }) : _("Watch"));
  return games.map((game, index) =>
    linkButton(label(index), `/watch/${game}`, { style: "quiet", picture: "eye", newTab }),
  );
}

export function tableCard(number, { remarks, seats, actions, style = "" }) {
  return h(
    "article",
    { class: `table-card ${style}`, "aria-label": tableName(number) },
    h("header", { class: "row" }, h("h3", {}, tableName(number)), remarks),
    seats,
    actions?.length > 0 && h("footer", { class: "row" }, actions),
  );
}

export const tableGrid = (cards) => h("div", { class: "table-grid" }, cards);

export function roundPanels(view) {
  if (!view.rounds.length) return panel(_("Rounds"), hint(_("No round has started yet.")));
  const card = (table) =>
    tableCard(table.number, {
      remarks: tableRemarks(table),
      seats: [seatLines(view, table), resultHint(view, table)],
      actions: watchLinks(table),
    });
  const roundPanel = (round) =>
    round === view.rounds.at(-1) || (round.tables && !isLong(round.tables))
      ? panel(roundTitle(view, round.number), tablePage(round, card))
      : foldedRound(view, round, tablePage(round, card));
  return view.rounds.map(roundPanel).reverse();
}

export function bracket(view) {
  if (!view.rounds.length) return panel(_("Bracket"), hint(_("The bracket is drawn when round 1 starts.")));
  if (view.rounds.length === view.bracket_start) {
    const seeds = view.play_off.seeds.map((player) => h("li", {}, named(nameIn(view, player))));
    return panel(_("They go on to the play-off"), h("ol", {}, seeds));
  }
  const isWhole = (_round, index) => index >= view.bracket_start && view.rounds.slice(index).every(({ tables }) => tables);
  const first = view.rounds.findIndex(isWhole);
  const tooLong = first !== view.bracket_start && hint(_("Rounds that are too large for the bracket are under Rounds."));
  if (first < 0) return panel(_("Bracket"), tooLong);
  const columns = view.rounds.slice(first).map(withEmptyTables);
  const forThird = columns.at(-1).at(-1).stage === "third_place" && columns.at(-1).pop();
  while (columns.at(-1).length > 1) columns.push(nextTables(columns.at(-1)));
  const column = (tables, index) => {
    const title = { 1: _("Final"), 2: _("Semi-finals"), 4: _("Quarter-finals") }[tables.length] ?? roundName(first + index + 1);
    return h(
      "section",
      {},
      h("h3", {}, title),
      h(
        "div",
        { class: "matches" },
        tables.map((table) => match(view, table)),
      ),
    );
  };
  const tree = h(
    "div",
    { class: "bracket scroll", role: "region", "aria-label": _("Bracket"), tabindex: 0 },
    columns.map(column),
  );
  return panel(_("Bracket"), tooLong, tree, forThird && h("div", { class: "third-place" }, h("h3", {}, STAGES.third_place), match(view, forThird)));
}

function withEmptyTables({ slots, tables }) {
  const at = (number) => tables.items.find((table) => table.number === number);
  return Array.from({ length: slots }, (_each, index) => at(index + 1) ?? { players: [], result: null, games: [] });
}

/** The tables of a round to come, with those who have already gone through. */
function nextTables(tables) {
  return Array.from({ length: tables.length / 2 }, (_each, index) => {
    const players = tables.slice(2 * index, 2 * index + 2).map(({ result }) => result?.advances);
    return { players: players.filter(Boolean), result: null, games: [] };
  });
}

function match(view, table) {
  const changed = ["ruling", "organiser"].includes(table.result?.source) && !table.cardboard;
  const why = [resultHint(view, table), changed && h("p", {}, tableRemarks({ ...table, stage: null }))];
  const href = table.games.length > 0 && `/watch/${table.games.at(-1)}`;
  return h(
    "div",
    { class: "match" },
    h(href ? "a" : "div", { href, class: "table-card" }, seatLines(view, table), why),
  );
}
