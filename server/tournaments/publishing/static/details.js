// The form for what a protocol says and the log does not know.
import { field } from "/static/hall/forms.js";
import { hint, row } from "/static/hall/parts.js";
import { button, confirmAction, formDialog } from "/static/web/actions.js";
import { api } from "/static/web/api.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {{role: string, name: string}} Official */

/**
 * @param {string} id
 * @param {string | null} token
 * @param {{mostOfficials: number, longestLine: number}} limits
 * @param {() => unknown} onChange
 */
export async function detailsDialog(id, token, { mostOfficials, longestLine }, onChange) {
  const path = `/api/tournaments/${id}/protocol`;
  /** @type {{venue: string, dates: string, officials: Official[]}} */
  const kept = await api(path, { token });
  /** @type {(name: string, value: string) => HTMLInputElement} */
  const input = (name, value) => h("input", { name, value, maxlength: longestLine, autocomplete: "off" });
  /** @type {{role: HTMLInputElement, name: HTMLInputElement}[]} */
  const officials = [];
  const list = h("div", { class: "stack" });
  const more = button(_("Add an official"), () => add({ role: "", name: "" }).focus(), { picture: "plus" });

  /** @param {Official} official */
  function add(official) {
    const [role, name] = [input("role", official.role), input("name", official.name)];
    officials.push({ role, name });
    list.append(h("div", { class: "fields" }, field(_("Office"), role), field(_("Full name"), name)));
    more.hidden = officials.length >= mostOfficials;
    return role;
  }

  /** @param {Record<string, FormDataEntryValue>} values */
  async function save({ venue, dates }) {
    const typed = officials.map(({ role, name }) => ({ role: role.value, name: name.value }));
    await api(path, { method: "PUT", token, body: { venue, dates, officials: typed } });
    await onChange();
  }

  async function erase() {
    await api(path, { method: "DELETE", token });
    dialog.close();
    await onChange();
  }

  const title = _("Venue, dates and officials");
  const usual = [_("Chief arbiter"), _("Chief secretary")].map((role) => ({ role, name: "" }));
  (kept.officials.length ? kept.officials : usual).forEach(add);
  const consequence = _("They are erased from the server. Earlier backups keep them until you delete those.");
  const askToErase = () => confirmAction(title, consequence, _("Erase"), erase);
  const isEmpty = !kept.venue && !kept.dates && !kept.officials.length;
  const fields = [
    field(_("Venue"), input("venue", kept.venue), _("The site shows the venue and the dates too.")),
    field(_("Dates"), input("dates", kept.dates), _("Leave it empty for the days on which rounds were played.")),
    list,
    hint(_("Each official gets a line to sign on. To remove one, empty both fields.")),
    row(more, !isEmpty && button(_("Erase"), askToErase, { picture: "trash" })),
  ];
  const dialog = formDialog(title, fields, _("Save"), save);
}
