// The regulations as they stand, and a dialog to change them.
import { change, desk } from "/static/hall/control/desk.js";
import { rulesDialog } from "/static/hall/event-rules.js";
import { row } from "/static/hall/parts.js";
import { regulations } from "/static/hall/regulations.js";
import { SettingsForm } from "/static/hall/settings-form.js";
import { button, formDialog } from "/static/web/actions.js";
import { api, Problem } from "/static/web/api.js";
import { confirmDialog } from "/static/web/dialog.js";
import { _ } from "/static/web/i18n.js";

export function settingsTab() {
  return [
    row(
      button(_("Change the settings"), settingsDialog, { picture: "pencil" }),
      !desk.view.frozen && button(_("Choose other rules"), () => rulesDialog(saveRules), { picture: "book" }),
    ),
    regulations(desk.view),
  ];
}

const saveRules = (settings) => change("/settings", { method: "PATCH", body: { settings } });

/** The break is counted from the last result, so it may be over already. */
async function agreed(changes) {
  const { settings, rounds, phase, paused, scheduled } = desk.view;
  if (paused || scheduled) return changes;
  const timed = "round_start" in changes || changes.break_seconds < settings.break_seconds;
  const byItself = (changes.round_start ?? settings.round_start) === "after_previous";
  if (!timed || !byItself || phase !== "playing" || !rounds.at(-1).finished) return changes;
  const question = _("The round is over. If its break has passed too, the tournament goes on at once. Save the settings?");
  if (await confirmDialog(question, _("Save"))) return changes;
  throw new Problem({ detail: _("Nothing is saved.") });
}

async function settingsDialog() {
  const { formats } = await api("/api/tournament-presets");
  const form = new SettingsForm(desk.view.settings, formats);
  form.lock(desk.view);
  const save = async () => change("/settings", { method: "PATCH", body: { settings: await agreed(form.changes()) } });
  formDialog(_("Settings"), form.element, _("Save"), save).classList.add("wide");
}
