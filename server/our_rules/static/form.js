// The page of our rules: chooses a set, keeps its draft on this device, and saves it.
import { BalancePanel } from "/static/our_rules/balance.js";
import { Editor } from "/static/our_rules/editor.js";
import { ask, keepDraft, keptDraft, showToOrganiser } from "/static/our_rules/requests.js";
import { differenceList } from "/static/rules/choice.js";
import { button, confirmAction, onSubmit } from "/static/web/actions.js";
import { explain, Problem } from "/static/web/api.js";
import { confirmDialog } from "/static/web/dialog.js";
import { $, fillWith, h, icon, pageData, toast } from "/static/web/dom.js";
import { _, ngettext } from "/static/web/i18n.js";

/** @typedef {import("/static/rules/choice.js").RuleSet} RuleSet */

const SETS = "/api/rule-sets";
const PAUSE_MS = 250;

const basis = pageData();
/** @type {import("/static/rules/choice.js").Offer} */
let offer = basis.offer;
let current = known(keptDraft()?.id ?? offer.default);
const form = $("#save");
/** @type {HTMLInputElement} */
const nameField = form.elements.name;
const editor = new Editor($("#editor"), basis, edited);
const balance = new BalancePanel(() => editor.rules, basis.most.games);
let checks = 0;
let timer = 0;
let asCopy = false;

/** @param {string} id */
function known(id) {
  return offer.sets.find((set) => set.id === id) ?? offer.sets[0];
}

function keep() {
  keepDraft({ id: current.id, name: nameField.value, rules: editor.rules });
  $("[role=alert]", form).textContent = "";
}

function edited() {
  keep();
  balance.outdate();
  checks += 1;
  clearTimeout(timer);
  timer = setTimeout(check, PAUSE_MS);
}

async function check() {
  const mine = (checks += 1);
  let verdict;
  try {
    verdict = summary((await ask("/our-rules/check", editor.rules)).differences);
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    verdict = h("p", { class: "notice bad" }, explain(problem));
  }
  if (mine === checks) fillWith($("#verdict"), verdict);
}

/** @param {string[]} differences */
function summary(differences) {
  const unsaved = keptDraft() && h("span", { class: "badge warn" }, _("not saved"));
  if (!differences.length) return h("p", { class: "small" }, _("These are the standard rules."), " ", unsaved);
  const count = ngettext("{n} difference from the standard", "{n} differences from the standard", differences.length);
  const open = $("#verdict details")?.open;
  return h("details", { class: "small", open }, h("summary", {}, count, " ", unsaved), differenceList(differences));
}

/**
 * @param {RuleSet} set
 * @param {{name: string, rules: RuleSet["rules"]} | null} [draft] What to show in place of its own rules.
 */
function open(set, draft = null) {
  current = set;
  editor.show((draft ?? set).rules);
  nameField.value = draft?.name ?? (set.shipped ? "" : set.name);
  $("#save-copy").hidden = set.shipped;
  checks += 1;
  clearTimeout(timer);
  if (draft) {
    keep();
    check();
  } else {
    keepDraft(null);
    fillWith($("#verdict"), summary(set.differences));
  }
  drawSets();
}

const mayDiscard = async () => !keptDraft() || confirmDialog(_("Discard the changes that you have not saved?"), _("Discard"));

/** @param {string} id */
async function switchTo(id) {
  if (!(await mayDiscard())) return drawSets();
  balance.outdate();
  open(known(id));
}

/** @param {File} file */
async function openFile(file) {
  const { rules } = await ask("/our-rules/check", file);
  if (!(await mayDiscard())) return;
  balance.outdate();
  open(known("standard"), { name: file.name.replace(/\.json$/i, "").slice(0, nameField.maxLength), rules });
  toast(_("The file is open in the form. Save it to use it."), "good");
}

function fileButton() {
  const input = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  input.addEventListener("change", async () => {
    const [file] = input.files;
    await openFile(file).catch((problem) => toast(problem.code === "too_large" ? _("This file is too large to be a set of rules.") : explain(problem), "bad"));
    input.value = "";
  });
  return [button(_("Open a file"), () => input.click(), { picture: "upload" }), input];
}

async function makeDefault() {
  await ask("/api/default-rule-set", { id: current.id }, "PUT");
  offer = await ask(SETS);
  drawSets();
}

function remove() {
  const consequence = _("Events and games that chose it keep their rules.");
  confirmAction(_("Delete “{name}”?", { name: current.name }), consequence, _("Delete"), async () => {
    await ask(`${SETS}/${current.id}`, undefined, "DELETE");
    offer = await ask(SETS);
    balance.outdate();
    open(known(offer.default));
  });
}

function drawSets() {
  const { id, shipped, differences } = current;
  const choices = offer.sets.map((set) => h("option", { value: set.id, selected: set.id === id }, set.name));
  const select = h("select", { name: "set", "data-key": "set", onchange: () => switchTo(select.value) }, choices);
  const ours = differences.length > 0 && _("Its numbers are ours, and not those of the game's author.");
  fillWith(
    $("#sets"),
    h("div", { class: "row controls" }, h("label", { class: "field" }, _("Set of rules"), select), fileButton()),
    shipped && h("p", { class: "muted small" }, _("This set comes with Parobots, so your changes are saved as a new one."), " ", ours),
    h(
      "div",
      { class: "row" },
      id === offer.default
        ? h("span", { class: "badge good" }, icon("check"), _("New games and events start from this set"))
        : button(_("Make it the default"), makeDefault, { picture: "check" }),
      h("a", { class: "button", href: `${SETS}/${id}/file` }, icon("download"), _("Download")),
      h("a", { class: "button", href: `/rules?set=${id}` }, icon("book"), _("Its rules page")),
      !shipped && button(_("Delete"), remove, { picture: "trash" }),
    ),
  );
  $("#see-impact").href = `/impact?rules=${id}`;
}

form.addEventListener("submit", (/** @type {SubmitEvent} */ { submitter }) => (asCopy = submitter === $("#save-copy")));
onSubmit(form, async ({ name }) => {
  const body = { name, rules: editor.rules };
  const saved = await (asCopy || current.shipped ? ask(SETS, body) : ask(`${SETS}/${current.id}`, body, "PUT"));
  offer = await ask(SETS);
  open(known(saved.id));
  toast(_("“{name}” is saved.", { name: saved.name }), "good");
});
$("#see-impact").addEventListener("click", () => keptDraft() && ($("#see-impact").href = "/impact?rules=draft"));
nameField.addEventListener("input", keep);
if (showToOrganiser($("#editing"))) open(current, keptDraft());
