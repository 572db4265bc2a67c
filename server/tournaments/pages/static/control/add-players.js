// Pasted names or a file, a preview of how they were read, and then the entry.
import { change, desk, isOrganiser, wholeView } from "/static/hall/control/desk.js";
import { cardDialog } from "/static/hall/control/player-dialogs.js";
import { showNewCards } from "/static/hall/control/new-cards.js";
import { publicValues } from "/static/hall/control/public-values.js";
import { field, select } from "/static/hall/forms.js";
import { entrants, nameKey } from "/static/hall/names.js";
import { badge, cell, dataTable, heading, named, unseen } from "/static/hall/parts.js";
import { alertLine, onSubmit } from "/static/web/actions.js";
import { api, explain, randomKey } from "/static/web/api.js";
import { openDialog } from "/static/web/dialog.js";
import { fillWith, h, icon, toast } from "/static/web/dom.js";
import { encodingField } from "/static/web/encodings.js";
import { _, ngettext } from "/static/web/i18n.js";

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

export const addPlayersDialog = async () => new AddPlayers(entrants(await wholeView()));

class AddPlayers {
  constructor(entered) {
    this.entered = new Set(entered.map(({ name }) => nameKey(name)));
    this.text = h("textarea", { rows: 4, oninput: () => this.readSoon() });
    this.file = h("input", {
      type: "file",
      class: "visually-hidden",
      onchange: () => this.readFile(this.file.files[0]),
    });
    this.preview = h("div", { class: "stack" });
    this.published = h("div");
    this.alert = alertLine();
    this.submit = h("button", { class: "primary big" });
    const form = h(
      "form",
      { class: "stack", ondragover: (event) => event.preventDefault(), ondrop: (event) => this.drop(event) },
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
      _("Add players"),
      onSubmit(form, () => this.enter()),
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
    const request = api(`/api/roster?${choices}`, { body: source, token: desk.token });
    this.request = request;
    try {
      const roster = await request;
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
        (this.entered.has(nameKey(player.name)) && _("Already entered"));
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
        doubt && badge(doubt, "warn"),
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

  chosen() {
    return this.roster?.players.filter((_player, index) => this.ticks[index].checked) ?? [];
  }

  count() {
    const { length } = this.chosen();
    fillWith(this.published, publicValues(this.chosen()));
    this.submit.disabled = length === 0;
    this.submit.textContent = length ? ngettext("Add {n} player", "Add {n} players", length) : _("Add");
  }

  async enter() {
    const players = this.chosen().map(({ name, group, club, nickname }) => ({ name, group, club, nickname }));
    const { cards } = await change("/players", { body: { players }, key: this.key });
    this.dialog.close();
    if (!isOrganiser()) return showNewCards(cards);
    // One name at a time is a latecomer at the desk, who needs a card now.
    if (cards.length === 1) await cardDialog(cards[0].player);
    else toast(ngettext("{n} player added.", "{n} players added.", cards.length), "good");
  }
}
