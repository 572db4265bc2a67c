// Makes a tournament from a preset.
import "/static/hall/refusals.js";
import { SettingsForm } from "/static/hall/settings-form.js";
import { asSettings, RulesChoice } from "/static/rules/choice.js";
import { onSubmit } from "/static/web/actions.js";
import { api, Problem } from "/static/web/api.js";
import { $, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { organiserToken } from "/static/web/tokens.js";

const { presets, formats, offer, longestSection } = pageData();
const form = $("#new-tournament");
const why = _("Under the standard numbers the spear seldom wins and games end early. “Balanced” evens out the Golems, and its games last longer.");
const rules = new RulesChoice(offer, followSet, why);
let settings = null;
// What the organiser has set, oldest first. It outlasts a change of preset.
const edits = new Map([["title", { value: form.dataset.title }]]);

function noteEdit({ target: { name, value, checked } }) {
  edits.delete(name);
  edits.set(name, { value, checked });
}

function showPreset() {
  const preset = presets[form.elements.preset.value];
  settings = new SettingsForm({ ...preset, options: { ...preset.options, ...rules.chosen.options } }, formats);
  for (const [name, edit] of edits) {
    const control = settings.controls[name];
    if (control) Object.assign(control, edit).dispatchEvent(new Event("change"));
  }
  $("#settings").replaceChildren(settings.element);
}

function followSet({ options }) {
  for (const name of Object.keys(options)) edits.delete(`options.${name}`);
  showPreset();
}

function sectionNames() {
  const names = form.elements.sections.value.split("\n").map((line) => line.trim());
  if (names.some((name) => [...name].length > longestSection)) throw new Problem({ detail: _("A section's name has at most {n} characters.", { n: longestSection }) });
  return names.filter(Boolean);
}

function showOrganiserOnly() {
  form.hidden = true;
  $("#organiser-only").hidden = false;
}

onSubmit(form, async ({ preset, season }) => {
  const sections = sectionNames();
  const kind = sections.length ? "championships" : "tournaments";
  try {
    const body = { preset, season: season || null, settings: asSettings(rules.chosen, settings.changes()), ...(sections.length > 0 && { sections }) };
    const { id } = await api(`/api/${kind}`, { body, token: organiserToken() });
    location.assign(`/${kind}/${id}/control`);
  } catch (problem) {
    if (problem.status !== 401 && problem.status !== 403) throw problem;
    showOrganiserOnly();
  }
});
$("#settings").addEventListener("input", noteEdit);
$("#presets").addEventListener("change", showPreset);
$("#rules").append(rules.element);
showPreset();
if (!organiserToken()) showOrganiserOnly();
