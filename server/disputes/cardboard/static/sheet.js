// The scoresheet tool. The draft stays on this device, so a reload or a change of language loses nothing.
import { clearResult, saveSheet, showProblem, showResult, whenAnswered } from "/static/cardboard/common.js";
import { RulesChoice } from "/static/rules/choice.js";
import { api } from "/static/web/api.js";
import { Board } from "/static/web/board.js";
import { playerBadge } from "/static/web/cards.js";
import { confirmDialog } from "/static/web/dialog.js";
import { $, h, icon, pageData } from "/static/web/dom.js";
import { saveFile } from "/static/web/download.js";
import { encodingField } from "/static/web/encodings.js";
import { _, ruleTitle } from "/static/web/i18n.js";
import { recall, remember } from "/static/web/storage.js";

const DRAFT = "cardboard.sheet";
const MAX_NUMBERED_LINES = 2000;
const { example, limit, offer } = pageData();
const rules = new RulesChoice(offer, clearResult, _("A sheet that names no rules gets this set's lines when it is checked."));
const sheet = $("#sheet");

function numberLines(faulty = 0) {
  const lines = sheet.value.split("\n");
  if (lines.length > MAX_NUMBERED_LINES) lines.push(lines.splice(MAX_NUMBERED_LINES).join("\n"));
  const copies = lines.map((text, index) => h("div", { class: index + 1 === faulty && "faulty" }, text));
  $("#lines").replaceChildren(...copies);
}

function edited() {
  // Reading the file again would undo the edit.
  $("#encoding").hidden = true;
  remember(DRAFT, sheet.value);
  numberLines();
  clearResult();
}

function scrollToLine(number) {
  const top = $("#lines").children[number - 1]?.offsetTop ?? 0;
  $("#editor").scrollTo(0, top - $("#editor").clientHeight / 2);
}

function goToLine(number) {
  const end = sheet.value.split("\n").slice(0, number).join("\n").length;
  sheet.setSelectionRange(end, end);
  sheet.focus();
  scrollToLine(number);
}

function showFault({ line, text, cause, fix, rule }) {
  numberLines(line);
  scrollToLine(line);
  const ruleName = rule && _("Rule {id}: {title}", { id: rule, title: ruleTitle(rule) });
  showResult(
    h(
      "div",
      { class: "notice bad", "data-result": "fault" },
      h("h2", {}, _("Line {line}", { line })),
      text ? h("pre", {}, text) : null,
      h("p", {}, h("b", {}, cause), " ", fix),
      rule && h("p", {}, h("a", { href: `/rules?set=${rules.chosen.id}#${rule}` }, ruleName)),
      h("button", { onclick: () => goToLine(line) }, icon("pencil"), _("Correct it")),
    ),
  );
}

function showGame({ outcome, view, replay, file }) {
  const stage = h("div", { class: "stage final-board", hidden: !view.tiles.length });
  new Board(stage).draw(view);
  const badges = view.players.map((player) => playerBadge(player, view));
  showResult(
    h(
      "div",
      { class: "panel stack", "data-result": "game" },
      h("p", { class: `notice ${view.places ? "good" : ""}` }, outcome),
      h("p", {}, _("Every move written is legal. The cards drawn are taken on trust.")),
      h(
        "div",
        { class: "row actions" },
        h("a", { class: "button primary", href: `/watch/file/${file}` }, icon("play"), _("Watch")),
        h("a", { class: "button", href: `/audit/file/${file}` }, icon("scales"), _("Explain")),
      ),
      stage,
      h("div", { class: "row" }, badges),
      h(
        "div",
        { class: "sheet-actions" },
        h("button", { onclick: () => saveSheet(sheet.value) }, icon("download"), _("Scoresheet")),
        h("button", { onclick: () => saveFile("replay.jsonl", replay) }, icon("download"), _("Replay")),
      ),
    ),
  );
}

function offerEncodings(file, chosen) {
  $("#encoding").replaceChildren(encodingField(chosen, (encoding) => check(file, encoding)));
  $("#encoding").hidden = false;
}

function check(content, encoding = "") {
  if (content.size > limit) return showProblem({ code: "too_large" });
  // The example was played by the standard rules.
  const set = sheet.value === example && !(content instanceof File) ? "standard" : rules.chosen.id;
  const query = `?rules=${set}${encoding && `&encoding=${encoding}`}`;
  return whenAnswered(api(`/api/scoresheets${query}`, { body: content }), ({ text, fault, game }) => {
    if (text !== null && (content instanceof File || (set !== "standard" && text !== sheet.value))) {
      sheet.value = text;
      edited();
    }
    if (content instanceof File) offerEncodings(content, encoding);
    if (fault) showFault(fault);
    else showGame(game);
  });
}

async function mayReplaceDraft() {
  if (!sheet.value.trim() || sheet.value === example) return true;
  return confirmDialog(_("Replace the text that is in the box now?"), _("Replace"));
}

function insertWord(event) {
  const word = event.target.closest("button")?.textContent;
  if (!word) return;
  const before = sheet.value.slice(0, sheet.selectionStart);
  sheet.setRangeText(`${/\S$/.test(before) ? " " : ""}${word} `, before.length, sheet.selectionEnd, "end");
  sheet.focus();
  edited();
}

$("#rules").append(rules.element);
sheet.value = recall(DRAFT, "");
numberLines();
sheet.addEventListener("input", edited);
// The caret stays in the box, so a phone's keyboard stays up.
$("#keys").addEventListener("mousedown", (event) => event.preventDefault());
$("#keys").addEventListener("click", insertWord);
$("#check").addEventListener("click", () => check(new Blob([sheet.value]), "utf-8"));
$("#open").addEventListener("click", () => $("#file").click());
$("#file").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (file && (await mayReplaceDraft())) await check(file);
  target.value = "";
});
$("#example").addEventListener("click", async () => {
  if (!(await mayReplaceDraft())) return;
  sheet.value = example;
  edited();
});
