// The settings of all the sections at once, and a further section.
import { change } from "/static/hall/control/desk.js";
import { field } from "/static/hall/forms.js";
import { hint, panel, row } from "/static/hall/parts.js";
import { SettingsForm } from "/static/hall/settings-form.js";
import { button, formDialog } from "/static/web/actions.js";
import { api } from "/static/web/api.js";
import { h, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {import("/static/championships/following.js").Championship} Championship */

/** @param {Championship} championship */
export function settingsTab(championship) {
  return panel(
    _("Settings"),
    hint(_("What you change here changes in every section. To give one section other rounds or another play-off, open it and change its own settings.")),
    row(
      button(_("Change the settings"), () => settingsDialog(championship), { picture: "pencil" }),
      button(_("Add a section"), sectionDialog, { picture: "plus" }),
    ),
  );
}

/** @param {Championship} championship */
async function settingsDialog({ title, sections }) {
  const { formats } = await api("/api/tournament-presets");
  const open = sections.filter(({ phase }) => phase !== "closed");
  const changing = open.length ? open : sections;
  const form = /** @type {any} */ (new SettingsForm({ ...changing[0].settings, title }, formats));
  form.lock({ frozen: changing.some(({ frozen }) => frozen), rounds: changing.flatMap(({ rounds }) => rounds) });
  const note = hint(_("These are the settings of {name}. Only what you change goes to the other sections.", { name: changing[0].section.name }));
  const save = () => change("/settings", { method: "PATCH", body: { settings: form.changes() } });
  formDialog(_("Settings"), [note, form.element], _("Save"), save).classList.add("wide");
}

function sectionDialog() {
  const name = h("input", { name: "name", required: true, maxlength: pageData().longestSection, autocomplete: "off" });
  const fields = field(_("The section's name"), name, _("It begins with the first section's settings."));
  formDialog(_("Add a section"), fields, _("Add"), (body) => change("/sections", { body }));
}
