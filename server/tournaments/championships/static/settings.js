// The settings of all the sections at once, and the list of the sections.
import { change } from "/static/hall/control/desk.js";
import { rulesDialog } from "/static/hall/event-rules.js";
import { field } from "/static/hall/forms.js";
import { hint, panel, row } from "/static/hall/parts.js";
import { SettingsForm } from "/static/hall/settings-form.js";
import { button, confirmAction, formDialog } from "/static/web/actions.js";
import { api } from "/static/web/api.js";
import { h, pageData } from "/static/web/dom.js";
import { _, ngettext, pgettext } from "/static/web/i18n.js";

/** @typedef {import("/static/championships/following.js").Championship} Championship */

/** @param {object} settings */
const save = (settings) => change("/settings", { method: "PATCH", body: { settings } });

/** @param {Championship} championship */
export function settingsTab(championship) {
  const settings = panel(
    _("Settings"),
    hint(_("What you change here changes in every section. To give one section other rounds or another play-off, open it and change its own settings.")),
    row(
      button(_("Change the settings"), () => settingsDialog(championship), { picture: "pencil" }),
      !championship.sections.some(({ frozen }) => frozen) && button(_("Choose other rules"), () => rulesDialog(save), { picture: "book" }),
    ),
  );
  const { sections } = championship;
  const list = panel(
    pgettext("championship", "Sections"),
    h("ul", { class: "plain-list stack", id: "section-list" }, sections.map((view) => sectionLine(view, sections.length === 1))),
    hint(_("A section can be removed while it has no players.")),
    row(button(_("Add a section"), sectionDialog, { picture: "plus" })),
  );
  return [settings, list];
}

/**
 * @param {import("/static/championships/following.js").Screen} view
 * @param {boolean} isOnly
 */
function sectionLine({ id, section: { name }, phase, entrants, rounds }, isOnly) {
  const path = `/sections/${id}`;
  const rename = () =>
    formDialog(_("Rename the section"), field(_("The section's name"), nameInput(name)), _("Save"), (body) => change(path, { method: "PATCH", body }));
  const remove = () =>
    confirmAction(name, _("It leaves every page and list, and cannot be brought back."), _("Remove the section"), () => change(path, { method: "DELETE" }));
  const isEmpty = entrants === 0 && rounds.length === 0;
  return h(
    "li",
    { class: "row spread" },
    h("span", {}, h("b", {}, h("bdi", {}, name)), " · ", ngettext("{n} player", "{n} players", entrants)),
    phase !== "closed" &&
      row(
        isEmpty && !isOnly && button(_("Remove the section"), remove, { style: "quiet", picture: "close", key: `remove-${id}` }),
        button(_("Rename the section"), rename, { style: "quiet", picture: "pencil", key: `rename-${id}` }),
      ),
  );
}

const nameInput = (value = "") => h("input", { name: "name", value, required: true, maxlength: pageData().longestSection, autocomplete: "off" });

/** @param {Championship} championship */
async function settingsDialog({ title, sections }) {
  const { formats } = await api("/api/tournament-presets");
  const open = sections.filter(({ phase }) => phase !== "closed");
  const changing = open.length ? open : sections;
  const form = /** @type {any} */ (new SettingsForm({ ...changing[0].settings, title }, formats));
  form.lock({ frozen: changing.some(({ frozen }) => frozen), rounds: changing.flatMap(({ rounds }) => rounds) });
  const note = hint(_("These are the settings of {name}. Only what you change goes to the other sections.", { name: changing[0].section.name }));
  formDialog(_("Settings"), [note, form.element], _("Save"), () => save(form.changes())).classList.add("wide");
}

function sectionDialog() {
  const fields = field(_("The section's name"), nameInput(), _("It begins with the first section's settings."));
  formDialog(_("Add a section"), fields, _("Add"), (body) => change("/sections", { body }));
}
