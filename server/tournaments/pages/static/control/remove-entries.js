// Takes mistaken entries off the list, many at a time.
import { hasCommand, send, wholeView } from "/static/hall/control/desk.js";
import { entrants, nameKey } from "/static/hall/names.js";
import { hint, row } from "/static/hall/parts.js";
import { TickList } from "/static/hall/tick-list.js";
import { button, formDialog } from "/static/web/actions.js";
import { explain, Problem } from "/static/web/api.js";
import { showDialog } from "/static/web/dialog.js";
import { h } from "/static/web/dom.js";
import { _, language } from "/static/web/i18n.js";

/** @typedef {import("/static/hall/names.js").Player} Player */

/**
 * Each entry whose name an earlier one has, unless the two are of different classes.
 * @param {Player[]} players
 */
function repeats(players) {
  /** @type {Map<string, Set<string>>} */
  const groupsByName = new Map();
  return players.filter(({ name, group }) => {
    const earlier = groupsByName.get(nameKey(name));
    const repeated = earlier && (!group || earlier.has("") || earlier.has(group));
    if (!repeated) groupsByName.set(nameKey(name), (earlier ?? new Set()).add(group));
    return repeated;
  });
}

export async function removeDialog() {
  if (!hasCommand("remove_entries"))
    return showDialog(_("Remove entries"), h("p", {}, explain(new Problem({ code: "not_in_regulations" }))));
  /** @type {{rounds: {tables: {players: number[]}[]}[], players: Player[]}} */
  const view = await wholeView();
  const seated = new Set(view.rounds.flatMap(({ tables }) => tables.flatMap(({ players }) => players)));
  /** @param {Player} player */
  const unseated = ({ number }) => !seated.has(number);
  const removable = entrants(view)
    .filter(unseated)
    .sort((a, b) => a.name.localeCompare(b.name, language));
  const ticks = new TickList(removable, ({ number, name, nickname, group }) => [`№${number}`, name !== nickname && nickname, group]);
  const fields = [
    hint(_("Only those who have had no seat can be removed. You can bring them back later.")),
    ticks.search,
    row(
      button(_("Tick all found"), () => ticks.tick(ticks.found())),
      button(_("Tick repeated names"), () => ticks.tick(repeats(entrants(view)).filter(unseated))),
    ),
    ticks.list,
    ticks.count,
  ];
  function remove() {
    if (!ticks.ticked.size) throw new Problem({ detail: _("Tick the entries to remove.") });
    return send("remove_entries", { players: ticks.chosen().map(({ number }) => number) });
  }
  formDialog(_("Remove entries"), fields, _("Remove"), remove, "danger").classList.add("wide");
}
