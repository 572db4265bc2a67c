// The regulations as a form: a few fields in sight, and the rest folded away.
import { field, select, tickBox } from "/static/hall/forms.js";
import { hint } from "/static/hall/parts.js";
import { DRAWN_GAMES, TIE_BREAKS, tieLine } from "/static/hall/wording.js";
import { h } from "/static/web/dom.js";
import { _, language, nameOf, ngettext } from "/static/web/i18n.js";

const TIE_BREAK_SLOTS = [1, 2, 3, 4, 5];
const PLAY_OFF_SIZES = [0, 2, 4, 6, 8, 12, 16, 32, 64];
const GOLEMS = ["sword", "spear", "armoured"];
const OPEN_WHEN_FROZEN = ["public_names", "sign_up", "round_start", "break_seconds"];
const FIXED_BY_ROUND_ONE = ["format", "table_size", "seeding"];

export class SettingsForm {
  /** `formats` says what each format has, as /api/tournament-presets does. */
  constructor(settings, formats) {
    Object.assign(this, { settings, formats, controls: {}, formatHint: hint(), tieHint: hint() });
    this.values = { ...settings };
    for (const [name, value] of Object.entries(settings.options)) this.values[`options.${name}`] = value;
    this.values["play_off.top"] = settings.play_off?.top ?? 0;
    this.values["play_off.third_place"] = settings.play_off?.third_place ?? false;
    const folded = (title, fields) =>
      h("details", {}, h("summary", {}, title), h("div", { class: "fields" }, fields));
    const tieBreaks = folded(_("Tie-breaks"), this.tieBreakFields());
    // A lesson takes its format's tie-breaks, and one line says what they do.
    this.tieHint.hidden = settings.preset !== "lesson";
    this.element = h(
      "div",
      { class: "settings" },
      h("div", { class: "stack" }, this.mainFields(), this.tieHint),
      folded(_("The room"), this.roomFields()),
      folded(_("The games"), this.gameFields()),
      folded(_("Pairings and points"), this.scoringFields()),
      folded(_("Play-off"), this.playOffFields()),
      this.tieHint.hidden && tieBreaks,
    );
    this.controls["play_off.top"].addEventListener("change", () => this.followFormat());
    this.controls.format.addEventListener("change", () => {
      this.offerTieBreaks(formats[this.controls.format.value].tie_breaks);
      this.followFormat();
    });
    // A browser cannot point at a wrong value inside a closed fold.
    this.element.addEventListener(
      "invalid",
      ({ target }) => target.closest("details")?.setAttribute("open", ""),
      true,
    );
    this.offerTieBreaks(settings.tie_breaks);
    this.followFormat();
  }

  mainFields() {
    this.controls.title = h("input", {
      name: "title",
      required: true,
      maxlength: 120,
      value: this.values.title,
    });
    const formats = Object.entries(this.formats).map(([name, { title }]) => [name, title[language]]);
    const fields = [
      this.choice("format", _("Format"), formats),
      this.number("rounds", _("Rounds"), 1, 30),
      this.choice("table_size", _("Players at a table"), { 2: 2, 3: 3, 4: 4 }),
      this.choice("drawn_game", _("After a drawn game"), DRAWN_GAMES),
    ];
    return [field(_("Title"), this.controls.title), h("div", { class: "fields" }, fields), this.formatHint];
  }

  roomFields() {
    return [
      this.choice("round_start", _("The next round starts"), {
        by_hand: _("When I press the button"),
        after_previous: _("By itself, after a break"),
      }),
      this.number("break_seconds", _("The break, in seconds"), 0, 86_400),
      this.number("grace_seconds", _("Seconds to come to the table"), 1, 3600),
      this.number("appeal_seconds", _("Seconds for appeals at the end"), 0, 2_592_000),
      this.choice("public_names", _("Public pages show"), {
        nicknames: _("Nicknames only"),
        real: _("Real names"),
      }),
      this.tick("sign_up", _("Players can sign up by a link")),
      this.tick("check_in", _("Pair only those who have checked in")),
      this.tick("cardboard", _("All tables play on cardboard")),
    ];
  }

  gameFields() {
    const golems = [["", _("Any")], ...GOLEMS.map((kind) => [kind, nameOf("golem", kind)])];
    return [
      this.number("options.rounds", _("Rounds in a game"), 1, 14),
      this.choice("options.setup", _("Set-up"), { quick: _("Quick"), players: _("By the players") }),
      this.choice("golem", _("The same Golem for everyone"), golems),
      this.number("options.tokens", _("Tokens for each player"), 0, 2),
      this.choice("options.stunned_knights", _("A stunned Knight"), {
        gone: _("Is gone for good"),
        supply: _("Can come back"),
      }),
      this.choice("options.tie_break", _("With equal damage"), {
        knights: _("More Knights beaten wins"),
        none: _("A draw"),
      }),
      this.number("program_seconds", _("Seconds for a program"), 1, 3600),
      this.number("question_seconds", _("Seconds for other questions"), 1, 3600),
    ];
  }

  scoringFields() {
    return [
      this.choice("seeding", _("Seeding"), { lot: _("By lot"), listed: _("In the order of the list") }),
      this.choice("bye_counts_as", _("A bye counts as"), { win: _("A win"), draw: _("A draw") }),
      this.choice("void_counts_as", _("A void game counts as"), { draw: _("A draw"), loss: _("A loss") }),
      this.number("club_best", _("Players who score for a club"), 1, 100),
      this.tick("clubs_apart", _("Keep clubmates apart")),
    ];
  }

  playOffFields() {
    const sizes = [...new Set([...PLAY_OFF_SIZES, this.values["play_off.top"]])].sort((one, other) => one - other);
    const label = (n) => (n ? ngettext("The top {n} goes on", "The top {n} go on", n) : _("None is announced"));
    return [
      this.choice("play_off.top", _("After the last round"), sizes.map((n) => [n, label(n)])),
      this.tick("play_off.third_place", _("With a game for third place")),
    ];
  }

  tieBreakFields() {
    return TIE_BREAK_SLOTS.map((n) => this.choice(`tie.${n}`, _("Tie-break {n}", { n }), []));
  }

  /** Those that tell something in the chosen format, and any that are `chosen` already. */
  offerTieBreaks(chosen) {
    const { pointless_tie_breaks } = this.formats[this.controls.format.value];
    const offered = Object.entries(TIE_BREAKS)
      .filter(([key]) => chosen.includes(key) || !pointless_tie_breaks.includes(key))
      .map(([key, { name }]) => [key, name]);
    for (const slot of TIE_BREAK_SLOTS) {
      const control = this.controls[`tie.${slot}`];
      control.replaceChildren(...select({}, [["", "–"], ...offered]).options);
      control.value = chosen[slot - 1] ?? "";
      control.closest("label").hidden = slot > offered.length;
    }
    this.tieHint.textContent = tieLine(chosen);
  }

  choice(name, label, choices) {
    this.controls[name] = select({ name }, choices, this.values[name] ?? "");
    return field(label, this.controls[name]);
  }

  number(name, label, min, max) {
    this.controls[name] = h("input", {
      name,
      type: "number",
      required: true,
      min,
      max,
      value: this.values[name],
    });
    return field(label, this.controls[name]);
  }

  tick(name, label) {
    const box = tickBox(label, { name, checked: this.values[name] });
    this.controls[name] = box.firstChild;
    return box;
  }

  followFormat() {
    const format = this.formats[this.controls.format.value];
    this.formatHint.textContent = format.summary[language];
    for (const [name, applies] of Object.entries(format.settings))
      this.controls[name].closest("label").hidden = !applies;
    if (!format.settings.table_size) this.controls.table_size.value = 2;
    const top = this.controls["play_off.top"];
    top.closest("details").hidden = format.has_bracket;
    if (format.has_bracket) top.value = 0;
    if (Number(top.value)) this.controls.drawn_game.closest("label").hidden = false;
  }

  /** Greys out what the tournament no longer lets anyone change. */
  lock({ frozen, rounds, section }) {
    for (const [name, control] of Object.entries(this.controls)) {
      control.disabled = frozen
        ? !OPEN_WHEN_FROZEN.includes(name)
        : rounds.length > 0 && FIXED_BY_ROUND_ONE.includes(name);
    }
    // A section bears its championship's title.
    if (section) this.controls.title.disabled = true;
  }

  /** The settings that differ from those that the form began with. */
  changes() {
    const read = { options: {}, play_off: {}, tie_breaks: [] };
    for (const [name, control] of Object.entries(this.controls)) {
      const typed = typeof this.values[name] === "number" ? Number(control.value) : control.value || null;
      const value = control.type === "checkbox" ? control.checked : typed;
      const [group, part] = name.split(".");
      if (group === "options" || group === "play_off") read[group][part] = value;
      else if (group !== "tie") read[name] = value;
      else if (value && !read.tie_breaks.includes(value)) read.tie_breaks.push(value);
    }
    read.options = { ...this.settings.options, ...read.options };
    if (!read.play_off.top) read.play_off = this.settings.play_off ? null : undefined;
    const differs = ([name, value]) => JSON.stringify(value) !== JSON.stringify(this.settings[name]);
    return Object.fromEntries(Object.entries(read).filter(differs));
  }
}
