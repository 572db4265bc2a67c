// The regulations as they stand, and a dialog to change them.
import { change, desk } from "/static/hall/control/desk.js";
import { row } from "/static/hall/parts.js";
import { regulations } from "/static/hall/regulations.js";
import { SettingsForm } from "/static/hall/settings-form.js";
import { button, formDialog } from "/static/web/actions.js";
import { api } from "/static/web/api.js";
import { _ } from "/static/web/i18n.js";

export function settingsTab() {
  return [
    row(button(_("Change the settings"), settingsDialog, { picture: "pencil" })),
    regulations(desk.view),
  ];
}

async function settingsDialog() {
  const { formats } = await api("/api/tournament-presets");
  const form = new SettingsForm(desk.view.settings, formats);
  form.lock(desk.view);
  const save = () => change("/settings", { method: "PATCH", body: { settings: form.changes() } });
  formDialog(_("Settings"), form.element, _("Save"), save).classList.add("wide");
}
