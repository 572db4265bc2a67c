// Makes the club's next event: the last one's settings, and those who came.
import { call, club, clubEvents, lacksCards, presentMembers } from "/static/club/club.js";
import { seasonChoices } from "/static/club/seasons.js";
import { field, select, tickBox } from "/static/hall/forms.js";
import { memberPicker } from "/static/hall/member-picker.js";
import { notePrinted, printedFor } from "/static/hall/printed.js";
import { PRESETS } from "/static/hall/wording.js";
import { asSettings, KEPT, orKept, RulesChoice } from "/static/rules/choice.js";
import { formDialog } from "/static/web/actions.js";
import { Problem } from "/static/web/api.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {import("/static/club/types.js").Member} Member */
/** @typedef {Record<string, FormDataEntryValue>} Values */

const MOST_MODELS = 10;
const LONGEST_TITLE = 120;

/**
 * "Week 3" follows "Week 2". A year or a date at the end is no count.
 * @param {string} last
 */
function nextTitle(last) {
  const [, words, count] = /^(.*[\s№#])(\d{1,3})$/.exec(last) ?? ["", `${last} `, 1];
  const title = `${words}${Number(count) + 1}`;
  return title.length > LONGEST_TITLE ? last : title;
}

/**
 * The rules follow the settings until the teacher picks a set: an earlier event's own, or else the default.
 * @param {import("/static/rules/choice.js").Offer} offer
 * @param {HTMLSelectElement} source
 */
function rulesBeside(offer, source) {
  let picked = false;
  const rules = new RulesChoice(orKept(offer, _("As in that event")), ({ id }) => (picked = id !== KEPT));
  const follow = () => {
    const fresh = source.value in PRESETS;
    Object.assign(rules.select.options[0], { hidden: fresh, disabled: fresh });
    if (!picked) rules.choose(fresh ? offer.default : KEPT);
  };
  source.addEventListener("change", follow);
  follow();
  return rules;
}

export async function nextEventDialog() {
  const last = clubEvents().find(({ is_section: isSection }) => !isSection);
  const before = last ? (await call(`/api/tournaments/${last.id}`)).settings : {};
  const { ticks, element } = memberPicker(presentMembers());
  ticks.tick(ticks.people);
  const models = new Set([...(last ? [last] : []), ...club.view.events.slice(0, MOST_MODELS)]);
  const sources = [...[...models].map((event) => [event.id, _("As in “{title}”", event)]), ...Object.entries(PRESETS)];
  const source = select({ name: "source" }, sources, last?.id ?? "lesson");
  const rules = rulesBeside(await call("/api/rule-sets"), source);
  const title = last ? nextTitle(last.title) : _("Club week 1");
  /** @type {(label: string, checkIn: boolean) => HTMLElement} */
  const way = (label, checkIn) => tickBox(label, { type: "radio", name: "check_in", value: checkIn ? "yes" : "no", checked: checkIn === Boolean(before.check_in) });
  const fields = [
    h(
      "div",
      { class: "fields" },
      field(_("Title"), h("input", { name: "title", value: title, required: true, maxlength: LONGEST_TITLE })),
      field(_("Settings"), source),
      club.view.seasons.length > 0 && field(_("Season"), select({ name: "season" }, seasonChoices(), club.view.seasons[0].id)),
    ),
    rules.element,
    h(
      "div",
      { class: "row choices" },
      way(_("I tick who came"), false),
      way(_("The children check in on their phones"), true),
      tickBox(_("Seed by rating"), { name: "by_rating", checked: before.seeding === "listed" }),
    ),
    element,
  ];
  /** @type {string | null} */
  let made = null;

  /** @param {Values} values If the entry fails, the next try fills the same event. */
  async function create(values) {
    const members = ticks.chosen();
    if (!members.length) throw new Problem({ detail: _("Tick who came.") });
    made ??= await newEvent(values, rules.chosen);
    await enter(made, values.by_rating ? members.sort((a, b) => b.rating - a.rating) : members);
    // The members have their cards, so the control page goes straight to round 1.
    if (!lacksCards()) notePrinted(made, printedFor("club") ?? "");
    location.assign(`/tournaments/${made}/control`);
  }

  formDialog(_("Next event"), fields, _("Create the event"), create).classList.add("wide");
}

/**
 * @param {Values} values
 * @param {import("/static/rules/choice.js").RuleSet} rules
 * @returns {Promise<string>}
 */
async function newEvent({ title, source, season, check_in: checkIn, by_rating: byRating }, rules) {
  const own = { title, check_in: checkIn === "yes", seeding: byRating ? "listed" : "lot" };
  const settings = { ...own, ...(rules.id !== KEPT && asSettings(rules)) };
  const model = String(source) in PRESETS ? { preset: source } : { like: source };
  return (await call("/api/tournaments", { body: { ...model, settings, season: season || null } })).id;
}

/**
 * @param {string} event
 * @param {Member[]} members
 */
function enter(event, members) {
  return call(`/api/tournaments/${event}/players`, { body: { players: members.map(({ id }) => ({ member: id })) }, key: "members" });
}
