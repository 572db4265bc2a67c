// Takes mistaken entries off the list, many at a time.
import { hasCommand, send, wholeView } from "/static/hall/control/desk.js";
import { tickBox } from "/static/hall/forms.js";
import { entrants, nameKey } from "/static/hall/names.js";
import { hint, named, row } from "/static/hall/parts.js";
import { button, formDialog } from "/static/web/actions.js";
import { explain, Problem } from "/static/web/api.js";
import { showDialog } from "/static/web/dialog.js";
import { fillWith, h } from "/static/web/dom.js";
import { _, language } from "/static/web/i18n.js";

/** @typedef {import("/static/hall/names.js").Player} Player */

const MOST_SHOWN = 200;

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

/** @param {(wanted: string) => (player: Player) => boolean} matching The search of the list of players. */
export async function removeDialog(matching) {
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
  /** @type {Set<number>} */
  const ticked = new Set();
  const [list, count] = [h("div", { class: "tick-list" }), h("p", { role: "status" })];
  const search = h("input", { type: "search", "aria-label": _("Find a player"), placeholder: _("Find a player"), oninput: draw });
  // Enter would send the form, and remove whoever is ticked.
  search.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && event.preventDefault());
  const found = () => removable.filter(matching(search.value));
  const recount = () => (count.textContent = _("Ticked: {done} of {all}.", { done: ticked.size, all: removable.length }));

  /** @param {Player} player */
  function line({ number, name, nickname, group }) {
    const details = [`№${number}`, name !== nickname && nickname, group].filter(Boolean).join(" · ");
    const onchange = () => {
      if (!ticked.delete(number)) ticked.add(number);
      recount();
    };
    return tickBox([named(name), h("small", { class: "muted remark" }, details)], { checked: ticked.has(number), onchange });
  }

  function draw() {
    const players = found();
    const cut = players.length > MOST_SHOWN && hint(_("The first {n} are shown. Search for the others.", { n: MOST_SHOWN }));
    fillWith(list, players.length ? players.slice(0, MOST_SHOWN).map(line) : hint(_("Nobody here.")), cut);
    recount();
  }

  /** @param {Player[]} players */
  function tick(players) {
    for (const { number } of players) ticked.add(number);
    draw();
  }

  draw();
  const fields = [
    hint(_("Only those who have had no seat can be removed. You can bring them back later.")),
    search,
    row(
      button(_("Tick all found"), () => tick(found())),
      button(_("Tick repeated names"), () => tick(repeats(entrants(view)).filter(unseated))),
    ),
    list,
    count,
  ];
  function remove() {
    if (!ticked.size) throw new Problem({ detail: _("Tick the entries to remove.") });
    return send("remove_entries", { players: [...ticked] });
  }
  formDialog(_("Remove entries"), fields, _("Remove"), remove, "danger").classList.add("wide");
}
