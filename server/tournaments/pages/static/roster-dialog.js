// Pasted names or a file, a preview of how they were read, and then the entry.
import { publicValues } from "/static/hall/public-values.js";
import { field, select } from "/static/hall/forms.js";
import { badge, cell, dataTable, heading, named, unseen } from "/static/hall/parts.js";
import { alertLine, onSubmit } from "/static/web/actions.js";
import { api, explain, randomKey } from "/static/web/api.js";
import { openDialog } from "/static/web/dialog.js";
import { fillWith, h, icon } from "/static/web/dom.js";
import { encodingField } from "/static/web/encodings.js";
import { _ } from "/static/web/i18n.js";

const TYPING_PAUSE_MS = 300;
const HOLDS_ITS_ENCODING = /\.(xlsx|ods|docx|odt)$/i;
// The notes that are answered by choosing a column.
const QUESTIONS = ["whose_names", "not_public", "unread_column"];
const ROLES = {
  unused: _("Not needed"),
  name: _("Full name"),
  surname: _("Surname"),
  first_name: _("First name"),
  patronymic: _("Patronymic"),
  group: _("Class or age group"),
  club: _("Club or school"),
  nickname: _("Nickname"),
};

/**
 * @typedef {{name: string, group: string, club: string, nickname: string | null, repeats?: number, left?: boolean}} Line
 * @typedef {object} Purpose
 * @property {string} title
 * @property {string | null} token
 * @property {unknown} [intro]
 * @property {(lines: Line[]) => Promise<{doubt?: string | false, remark?: unknown}[]>} check One for each line. A doubt unticks it.
 * @property {(lines: Line[], unticked: Line[]) => unknown} [questions] About the ticked lines, above the list.
 * @property {(n: number) => string} yes
 * @property {(lines: Line[], key: string, close: () => void, unticked: Line[]) => Promise<unknown>} enter
 */

export class RosterDialog {
  /** @param {Purpose} purpose */
  constructor(purpose) {
    this.purpose = purpose;
    this.text = h("textarea", { rows: 4, oninput: () => this.readSoon() });
    this.file = h("input", {
      type: "file",
      class: "visually-hidden",
      onchange: () => this.readFile(this.file.files[0]),
    });
    this.preview = h("div", { class: "stack" });
    this.published = h("div", { class: "stack" });
    this.alert = alertLine();
    this.submit = h("button", { class: "primary big" });
    const form = h(
      "form",
      { class: "stack", ondragover: (event) => event.preventDefault(), ondrop: (event) => this.drop(event) },
      purpose.intro,
      field(
        _("Names, one to a line"),
        this.text,
        _("You can paste straight from a spreadsheet, with the class and the club."),
      ),
      h(
        "label",
        { class: "button file-button" },
        icon("upload"),
        _("Or choose a file: Excel, Word or CSV"),
        this.file,
      ),
      this.preview,
      h("footer", { class: "stack" }, this.alert, h("div", { class: "row end" }, this.submit)),
    );
    this.dialog = openDialog(
      purpose.title,
      onSubmit(form, () => purpose.enter(this.chosen(), this.key, () => this.dialog.close(), this.chosen(false))),
      "wide",
    );
    this.show(null);
    this.text.focus();
  }

  drop(event) {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    this.readFile(event.dataTransfer.files[0]);
  }

  async readFile(file) {
    if (!file) return;
    clearTimeout(this.typing);
    this.text.value = "";
    // The same file can then be chosen again, once it is mended.
    this.file.value = "";
    this.encoding = "";
    await this.read(file);
    // On a laptop's screen the names would lie below the dialog's edge.
    this.preview.scrollIntoView({ block: "start" });
  }

  readSoon() {
    clearTimeout(this.typing);
    this.request = null;
    this.submit.disabled = true;
    this.typing = setTimeout(() => this.read(new Blob([this.text.value])), TYPING_PAUSE_MS);
  }

  async read(source, query = {}) {
    this.source = source;
    this.alert.textContent = "";
    if (!source.name && !this.text.value.trim()) return this.show(null);
    const encoding = source.name ? this.encoding : "utf-8";
    const choices = new URLSearchParams({ ...query, ...(encoding && { encoding }) });
    const request = api(`/api/roster?${choices}`, { body: source, token: this.purpose.token });
    this.request = request;
    try {
      const roster = await request;
      const checks = await this.purpose.check(roster.players);
      roster.players.forEach((player, index) => Object.assign(player, checks[index]));
      if (request === this.request) this.show(roster);
    } catch (problem) {
      if (request !== this.request) return;
      this.alert.textContent = explain(problem);
      // After a bad choice of columns or sheet, the choosers stay, so that it can be put right.
      this.show(Object.keys(query).length ? { ...this.roster, players: [], notes: [] } : null, query.sheet);
    }
  }

  show(roster, sheet = roster?.sheet) {
    Object.assign(this, { roster, key: randomKey(), ticks: [] });
    const notes =
      roster?.notes.length > 0 &&
      h(
        "ul",
        { class: "notice notes" },
        roster.notes.map(({ message }) => h("li", {}, message)),
      );
    fillWith(this.preview, [
      roster && this.source.name && h("h3", {}, this.source.name),
      roster && this.published,
      notes,
      this.encodingChooser(),
      roster && [this.choosers(roster, sheet), this.table(roster)],
    ]);
    this.count();
  }

  encodingChooser() {
    const name = this.source?.name;
    if (!name || HOLDS_ITS_ENCODING.test(name)) return null;
    return encodingField(this.encoding, (encoding) => {
      this.encoding = encoding;
      this.read(this.source);
    });
  }

  choosers({ columns, sheets, notes }, sheet) {
    const roles = columns.map(({ role }) => role);
    const chooser = ({ letter, title, role }, index) => {
      const onchange = ({ target }) => {
        columns[index].role = roles[index] = target.value;
        this.columnsOpen = true;
        this.read(this.source, { columns: roles, ...(sheet && { sheet }) });
      };
      return title && field(`${letter}: ${title}`, select({ onchange, "data-key": letter }, ROLES, role));
    };
    const onchange = ({ target }) => this.read(this.source, { sheet: target.value });
    const fields = h("div", { class: "fields" }, columns.map(chooser));
    return [
      sheets.length > 1 &&
        field(
          _("Sheet"),
          select(
            { onchange, "data-key": "sheet" },
            sheets.map((name) => [name, name]),
            sheet,
          ),
        ),
      columns.length > 1 &&
        h(
          "details",
          { open: this.columnsOpen || notes.some(({ code }) => QUESTIONS.includes(code)) },
          h("summary", {}, _("Wrong columns? Choose them yourself")),
          fields,
        ),
    ];
  }

  table({ players }) {
    const line = (player) => {
      const doubt =
        (player.repeats && _("Same as row {n}", { n: player.repeats })) ||
        (player.left && _("Marked as having left")) ||
        player.doubt;
      const tick = h("input", {
        type: "checkbox",
        checked: !doubt,
        "aria-label": player.name,
        onchange: () => this.count(),
      });
      this.ticks.push(tick);
      const name = [
        named(player.name),
        player.nickname && ` (${player.nickname})`,
        " ",
        doubt ? badge(doubt, "warn") : player.remark,
      ];
      return h(
        "tr",
        {},
        cell(tick),
        cell(player.row, "muted"),
        cell(name),
        cell(player.group),
        cell(player.club),
      );
    };
    const headings = [unseen(_("Add")), _("Row"), _("Name"), _("Class"), _("Club")].map((text) =>
      heading(text),
    );
    return players.length > 0 && dataTable(_("Preview"), headings, players.map(line));
  }

  chosen(ticked = true) {
    return this.roster?.players.filter((_player, index) => this.ticks[index].checked === ticked) ?? [];
  }

  count() {
    const { length } = this.chosen();
    fillWith(this.published, publicValues(this.chosen()), this.purpose.questions?.(this.chosen(), this.chosen(false)));
    this.submit.disabled = length === 0;
    this.submit.textContent = length ? this.purpose.yes(length) : _("Add");
  }
}
