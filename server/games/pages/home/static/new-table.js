import { startGame } from "/static/home/start.js";
import { RulesChoice } from "/static/rules/choice.js";
import { $, pageData } from "/static/web/dom.js";
import { recall, remember } from "/static/web/storage.js";

const SEATS = [1, 2, 3, 4];
const PEOPLE = ["here", "invited"];
const QUESTION_SECONDS = 45;
// Time for friends to scan their codes before the clock starts without them.
const GRACE_SECONDS = 600;

const form = $("#new-table");
const fields = form.elements;
const rules = new RulesChoice(pageData(), followSet);
let overridden = {};

function showNameFields() {
  for (const seat of SEATS) fields[`name${seat}`].hidden = fields[`who${seat}`].value !== "here";
}

function entrants() {
  const rows = SEATS.map((seat) => ({
    who: fields[`who${seat}`].value,
    name: fields[`name${seat}`].value.trim(),
  }));
  return rows.filter(({ who }) => who);
}

function guestOf({ who, name }) {
  if (!PEOPLE.includes(who)) return { bot: who };
  return who === "here" && name ? { name } : {};
}

function options() {
  return {
    setup: fields.setup.value,
    rounds: Number(fields.rounds.value),
    tokens: Number(fields.tokens.value),
    stunned_knights: fields.knights_return.checked ? "supply" : "gone",
    tie_break: fields.knights_break_ties.checked ? "knights" : "none",
  };
}

/** The fields show what the set decides. One that it leaves open is kept, unless the set before had decided it. */
function followSet({ options: decided }) {
  const own = { ...options(), ...overridden };
  const { setup, rounds, tokens, stunned_knights, tie_break } = { ...own, ...decided };
  overridden = Object.fromEntries(Object.keys(decided).map((name) => [name, own[name]]));
  [fields.setup.value, fields.rounds.value, fields.tokens.value] = [setup, rounds, tokens];
  fields.knights_return.checked = stunned_knights === "supply";
  fields.knights_break_ties.checked = tie_break === "knights";
}

form.addEventListener("change", showNameFields);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const people = entrants();
  const here = people.flatMap(({ who }, index) => (who === "here" ? index + 1 : []));
  const seconds = Number(fields.seconds.value);
  const table = {
    players: people.map(guestOf),
    rules: rules.chosen.id,
    options: options(),
    clock: seconds ? { program: seconds, question: QUESTION_SECONDS, grace: GRACE_SECONDS } : undefined,
    private: fields.private.checked,
    host: true,
  };
  remember("name", people[0].name || null);
  startGame($("button", form), table, here);
});

$("#rules").append(rules.element);
followSet(rules.chosen);
fields.name1.value ||= recall("name", "");
showNameFields();
