// The impact page: has the chosen games played again a few at a time, and then asks for the standings.
import "/static/viewer/open.js";
import { findings } from "/static/our_rules/findings.js";
import { ask, keptDraft, showToOrganiser } from "/static/our_rules/requests.js";
import { RulesChoice } from "/static/rules/choice.js";
import { button, onSubmit } from "/static/web/actions.js";
import { explain } from "/static/web/api.js";
import { $, fillWith, h, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { recall, remember } from "/static/web/storage.js";

/** @typedef {import("/static/our_rules/findings.js").Weighed} Weighed */
/** @typedef {import("/static/our_rules/findings.js").Among} Among */
/** @typedef {import("/static/rules/choice.js").RuleSet} RuleSet */

// Opening a file loads the page anew, and the chosen set outlasts that.
const CHOSEN = "impact.rules";
const OPENED = "opened";

/** @type {{archive: string | null, file: string | null}} */
const opened = pageData();
const asked = new URLSearchParams(location.search);
const form = $("#survey");
let stopped = false;

/** @returns {Promise<RuleSet[]>} The form's unsaved set, if there is one that can be played. */
async function unsavedSets() {
  const draft = keptDraft();
  if (!draft) return [];
  try {
    const { rules, differences } = await ask("/our-rules/check", draft.rules);
    return [{ id: "draft", name: _("The unsaved set"), shipped: false, unsaved: true, options: {}, rules, differences }];
  } catch (problem) {
    if (asked.get("rules") === "draft") $("[role=alert]", form).textContent = explain(problem);
    return [];
  }
}

/**
 * @param {Weighed[]} games
 * @param {Among} among
 */
async function standingsOf(games, among) {
  /** @type {Map<string, Record<string, number[] | null>>} */
  const changed = new Map();
  for (const { game, impact, table } of among.file ? [] : games) {
    if (!table || impact?.result !== "changed") continue;
    const places = changed.get(table[0]) ?? {};
    places[game] = impact.imagined;
    changed.set(table[0], places);
  }
  const events = [];
  for (const [tournament, places] of changed) {
    events.push({ tournament, ...(await ask("/impact/standings", { among: { ...among, tournament }, places })) });
  }
  return events;
}

/**
 * @param {Among} among
 * @param {RuleSet} set
 * @param {Map<string, string>} titles
 */
async function survey(among, set, titles) {
  stopped = false;
  fillWith($("#findings"));
  const { games: ids, at_once: atOnce, most_shown: mostShown } = await ask("/impact/games", among);
  const progress = h("progress", { value: 0, max: ids.length, "aria-label": _("Games played again") });
  fillWith($("#progress"), progress, button(_("Stop"), () => (stopped = true)));
  /** @type {Weighed[]} */
  const games = [];
  try {
    while (games.length < ids.length && !stopped) {
      const batch = ids.slice(games.length, games.length + atOnce);
      games.push(...(await ask("/impact/play", { rules: set.rules, among, games: batch })).games);
      progress.value = games.length;
    }
    const left = ids.length - games.length;
    const standings = left ? [] : await standingsOf(games, among);
    const rules = set.unsaved ? JSON.stringify(set.rules) : set.id;
    fillWith($("#findings"), findings({ games, left, standings, among, rules, titles, mostShown }));
  } finally {
    fillWith($("#progress"));
  }
}

async function start() {
  const [offer, { tournaments }, unsaved] = await Promise.all([ask("/api/rule-sets"), ask("/api/tournaments"), unsavedSets()]);
  /** @type {Map<string, string>} */
  const titles = new Map(tournaments.map((/** @type {{id: string, title: string}} */ { id, title }) => [id, title]));
  const sets = [...offer.sets, ...unsaved];
  const wanted = [asked.get("rules"), recall(CHOSEN), offer.default].find((id) => sets.some((set) => set.id === id));
  remember(CHOSEN, wanted);
  const choice = new RulesChoice({ default: wanted, sets }, ({ id }) => {
    remember(CHOSEN, id);
    fillWith($("#findings"));
  });
  const sources = [...(opened.archive || opened.file ? [[OPENED, _("The file that you opened")]] : []), ["", _("All finished games")], ...titles];
  const options = sources.map(([value, title]) => h("option", { value, selected: value === asked.get("tournament") }, title));
  const source = h("select", { name: "games", onchange: () => fillWith($("#findings")) }, options);
  fillWith($("#choices"), h("label", { class: "field" }, _("Games"), source), choice.element);
  onSubmit(form, async () => {
    const among = source.value === OPENED ? opened : { tournament: source.value || null };
    source.disabled = choice.select.disabled = true;
    await survey(among, choice.chosen, titles).finally(() => (source.disabled = choice.select.disabled = false));
  });
}

if (showToOrganiser($("#weighing"))) start().catch((problem) => ($("[role=alert]", form).textContent = explain(problem)));
