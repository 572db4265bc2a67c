// The disputed-line tool. The position stays on this device; the server keeps nothing.
import { clearResult, saveSheet, showResult, whenAnswered } from "/static/cardboard/common.js";
import { LineForms } from "/static/cardboard/line-forms.js";
import { disputedLine, newPosition } from "/static/cardboard/position.js";
import { TableEditor } from "/static/cardboard/table-editor.js";
import { markNamedTiles } from "/static/disputes/tile-marks.js";
import { RulesChoice } from "/static/rules/choice.js";
import { api } from "/static/web/api.js";
import { confirmDialog } from "/static/web/dialog.js";
import { $, fillWith, h, icon, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { recall, remember } from "/static/web/storage.js";

const DRAFT = "cardboard.position";
const numbers = pageData();
const table = new TableEditor(edit, numbers.tiles);
const forms = new LineForms(edit, numbers);
let position = recall(DRAFT) ?? newPosition(numbers.golems.standard);
const rules = new RulesChoice(numbers.offer, (set) => edit(() => takeSet(set)));
// What the arbiter has said of the cards drawn, for the result now shown.
let answers = [];

function draw() {
  table.draw(position);
  fillWith($("#seats"), forms.seats(position));
  fillWith($("#numbers"), forms.settings(position));
}

/** The set fills in the club's numbers, which can then be changed by hand. */
function takeSet({ id, options, rules: taken }) {
  const golems = JSON.parse(JSON.stringify(numbers.golems[id]));
  Object.assign(position, { golems, stunnedKnights: options.stunned_knights, set: { id, rules: JSON.stringify(taken) } });
}

/** A draft keeps its set, until the server's default is another or the set is edited. */
function restoreSet() {
  const { default: usual, sets } = numbers.offer;
  const { id, rules: taken } = position.set ?? { id: "standard", rules: JSON.stringify(sets[0].rules) };
  if ((position.defaultSet ?? "standard") === usual && sets.some((set) => set.id === id)) rules.choose(id);
  position.defaultSet = usual;
  if (rules.chosen.id !== id || JSON.stringify(rules.chosen.rules) !== taken) edit(() => takeSet(rules.chosen));
}

function edit(change) {
  change();
  for (const seat of position.seats) seat.damage = Math.min(seat.damage, position.golems[seat.golem].lives - 1);
  remember(DRAFT, position);
  clearResult();
  draw();
}

function ask(withAnswers) {
  const body = { ...disputedLine(position, withAnswers), ruleset: numbers.ruleset, rules: rules.chosen.rules };
  const request = api("/cardboard/line", { body });
  whenAnswered(request.then((response) => response.text()), (html) => {
    answers = withAnswers;
    const fragment = new DOMParser().parseFromString(html, "text/html").body.firstElementChild;
    if (answers.length) {
      const onclick = () => ask(answers.slice(0, -1));
      fragment.append(h("button", { class: "quiet no-print", onclick }, icon("again"), _("Change the last answer")));
    }
    showResult(fragment);
  });
}

$("#explain").addEventListener("click", () => ask([]));
$("#reset").addEventListener("click", async () => {
  if (!(await confirmDialog(_("Clear the table? The club's numbers are kept."), _("Clear")))) return;
  edit(() => (position = { ...position, ...newPosition(position.golems), stunnedKnights: position.stunnedKnights }));
});
$("#result").addEventListener("click", ({ target }) => {
  const { answer, action } = target.closest("button")?.dataset ?? {};
  if (answer) ask([...answers, JSON.parse(answer)]);
  if (action === "save") saveSheet($("#line-sheet").textContent);
  if (action === "print") print();
});
addEventListener("beforeprint", () => {
  for (const why of document.querySelectorAll("#result .why")) why.open = true;
});
markNamedTiles($("#result"));
$("#rules").append(rules.element);
restoreSet();
draw();
