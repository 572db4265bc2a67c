// Makes a tournament from a preset.
import "/static/hall/refusals.js";
import { SettingsForm } from "/static/hall/settings-form.js";
import { onSubmit } from "/static/web/actions.js";
import { api } from "/static/web/api.js";
import { $, pageData } from "/static/web/dom.js";
import { organiserToken } from "/static/web/tokens.js";

const { presets, formats } = pageData();
const form = $("#new-tournament");
let settings = null;
// What the organiser has set, oldest first. It outlasts a change of preset.
const edits = new Map([["title", { value: form.dataset.title }]]);

function noteEdit({ target: { name, value, checked } }) {
  edits.delete(name);
  edits.set(name, { value, checked });
}

function showPreset() {
  settings = new SettingsForm(presets[form.elements.preset.value], formats);
  for (const [name, edit] of edits) {
    const control = settings.controls[name];
    if (control) Object.assign(control, edit).dispatchEvent(new Event("change"));
  }
  $("#settings").replaceChildren(settings.element);
}

function showOrganiserOnly() {
  form.hidden = true;
  $("#organiser-only").hidden = false;
}

onSubmit(form, async ({ preset }) => {
  try {
    const body = { preset, settings: settings.changes() };
    const { id } = await api("/api/tournaments", { body, token: organiserToken() });
    location.assign(`/tournaments/${id}/control`);
  } catch (problem) {
    if (problem.status !== 401 && problem.status !== 403) throw problem;
    showOrganiserOnly();
  }
});
$("#settings").addEventListener("input", noteEdit);
$("#presets").addEventListener("change", showPreset);
showPreset();
if (!organiserToken()) showOrganiserOnly();
