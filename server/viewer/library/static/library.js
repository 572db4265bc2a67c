// The library's page: it searches whenever a filter changes.
import { filled, fillIn, form, query, remember, remembered } from "/static/library/filters.js";
import { hit } from "/static/library/hits.js";
import { ask, seasonChoices, token, tournamentChoices } from "/static/library/reader.js";
import { switchOfNames, wantsRealNames } from "/static/viewer/names-switch.js";
import { explain } from "/static/web/api.js";
import { $, fillWith, h } from "/static/web/dom.js";
import { _, ngettext } from "/static/web/i18n.js";
import { cardToken } from "/static/web/tokens.js";

const GAMES_AT_ONCE = 20;
const TYPING_MS = 400;
const INDEXING_MS = 1000;

let latest = 0;
/** @type {string | null} */
let next = null;
/** @type {string | null} The filters of the search that is shown, or on its way. */
let asked = null;

/** @param {string | null} cursor Null starts from the newest game. */
async function search(cursor) {
  const turn = ++latest;
  const { starred, noted, ...open } = query();
  const wanted = { ...open, details: "true", limit: String(GAMES_AT_ONCE), ...(cursor && { cursor }) };
  const organisers = { private: "true", real_names: String(wantsRealNames()), ...(starred && { starred }), ...(noted && { noted }) };
  $("#found").textContent = _("Searching…");
  $("#older").disabled = true;
  try {
    const found = await ask("/api/games", wanted, organisers, open.member ? cardToken() : null);
    if (turn !== latest) return;
    show(found, Boolean(cursor));
    if (found.indexing) setTimeout(() => turn === latest && search(null), INDEXING_MS);
  } catch (problem) {
    if (turn !== latest) return;
    if (!cursor) show({ games: [], next: null }, false);
    asked = null;
    $("#found").textContent = "";
    $("#trouble").textContent = explain(problem);
  }
  $("#older").disabled = false;
}

/**
 * @param {{games: any[], next: string | null, indexing?: boolean, details?: Record<string, any>}} found
 * @param {boolean} older Whether they follow those that are shown.
 */
function show(found, older) {
  const rows = found.games.map((game) => hit(game, found.details?.[game.id], token()));
  if (older) $("#hits").append(...rows);
  else fillWith($("#hits"), rows);
  if (older) rows[0]?.querySelector("a").focus();
  next = found.next;
  $("#older").hidden = !next;
  $("#trouble").textContent = "";
  $("#found").textContent = found.indexing
    ? _("The stored games are still being indexed, so some may be missing. This page will update itself.")
    : summary($("#hits").children.length);
  for (const part of document.querySelectorAll("[data-organiser]")) part.toggleAttribute("hidden", !token());
}

/** @param {number} count */
function summary(count) {
  if (next) return ngettext("The newest {n} game:", "The newest {n} games:", count);
  if (count) return ngettext("{n} game was found.", "{n} games were found.", count);
  const { card, rule, event } = filled();
  if ([card, rule, event].filter(Boolean).length < 2) return _("No game was found.");
  return _("No game was found. The card, the rule and what happens must all fit one moment, so try just one of them.");
}

function searchIfChanged() {
  const values = filled();
  if (JSON.stringify(values) === asked) return;
  asked = JSON.stringify(values);
  remember();
  $("#clear").hidden = Object.keys(values).length === 0;
  $("#to-statistics").search = new URLSearchParams(Object.entries(values).filter(([name]) => ["tournament", "season"].includes(name)));
  search(null);
}

/**
 * @param {string} name
 * @param {{id: string, label: string}[]} choices
 */
function offer(name, choices) {
  const select = $(`[name=${name}]`);
  const { value, selectedOptions } = select;
  const unlisted = value && !choices.some(({ id }) => id === value) && selectedOptions[0];
  fillWith(select, select.options[0], unlisted || null, choices.map(({ id, label }) => h("option", { value: id }, label)));
  select.value = value;
  if (name === "season") select.parentElement.hidden = select.options.length === 1;
}

let typing = 0;
form.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(searchIfChanged, TYPING_MS);
});
form.addEventListener("change", searchIfChanged);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  asked = null;
  searchIfChanged();
});
$("#clear").addEventListener("click", () => {
  fillIn({});
  $("#more summary").focus();
  searchIfChanged();
});
$("#older").addEventListener("click", () => search(next));
// A star or a note may have been added in the viewer.
addEventListener("pageshow", ({ persisted }) => persisted && token() && search(null));

fillIn(remembered());
searchIfChanged();
$("#names").append(switchOfNames());
// Without the lists, the search still works and tells of any trouble.
tournamentChoices().then((choices) => offer("tournament", choices), () => {});
seasonChoices().then((choices) => offer("season", choices), () => {});
