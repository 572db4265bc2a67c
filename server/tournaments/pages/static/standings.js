// The standings: of everyone, of one class or club, and of club against club.
import { field, select } from "/static/hall/forms.js";
import { redraw } from "/static/hall/live.js";
import { revisionList } from "/static/hall/official-results.js";
import { badge, cell, dataTable, heading, hint, named, panel } from "/static/hall/parts.js";
import { openClub, openPoints, openTieBreak } from "/static/hall/sums.js";
import { figure, PRESENCE, REMARKS, TIE_BREAKS, tieLine } from "/static/hall/wording.js";
import { button } from "/static/web/actions.js";
import { api } from "/static/web/api.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const FIRST_ROWS = 100;
export const DECIDERS = { play_off: _("By play-off"), lot: _("By lot") };

export class Standings {
  constructor(tournament, token) {
    Object.assign(this, { tournament, token, filter: "", shown: FIRST_ROWS, detailed: false });
    this.element = h("div", { class: "stack" });
  }

  /** `all` is the standings of everyone. */
  async show(all = this.all) {
    this.all = all;
    const path = `/api/tournaments/${this.tournament}/standings?sums=false&${this.filter}`;
    const chosen = this.filter ? await api(path, { token: this.token }) : all;
    await redraw(this.element, () => [this.players(chosen), all.clubs.length > 1 && clubsPanel(all)]);
  }

  /** The sums are most of the standings' size, so each is fetched when it is asked for. */
  async openSum(player, name) {
    const path = `/api/tournaments/${this.tournament}/standings?player=${player}`;
    const { rows, names } = await api(path, { token: this.token });
    const sum = rows[0].tie_breaks.find((each) => each.name === name);
    if (sum) openTieBreak(rows[0], sum, names);
  }

  players(standings) {
    const rows = standings.rows.slice(0, this.shown);
    const showAll = () => Object.assign(this, { shown: Infinity }).show();
    const title = h("h2", {}, standings.final ? _("Final standings") : _("Standings"));
    const isLesson = standings.preset === "lesson";
    const tie_breaks = isLesson && !this.detailed ? [] : standings.tie_breaks;
    return panel(
      null,
      h("div", { class: "row spread" }, title, this.chooser()),
      lacksChampion(this.all) && h("p", { class: "notice" }, noChampionText(this.all)),
      revisionList(standings.revisions),
      rows.length
        ? standingsTable({ ...standings, tie_breaks }, rows, this.openSum.bind(this))
        : hint(_("Nobody has been entered yet.")),
      rows.length < standings.rows.length && button(_("Show all"), showAll),
      rows.length > 0 && isLesson && this.tieNote(standings.tie_breaks),
      rows.length > 0 && tie_breaks.length > 0 && hint(_("Press any figure to see how it adds up.")),
    );
  }

  tieNote(tieBreaks) {
    const toggle = () => Object.assign(this, { detailed: !this.detailed }).show();
    const label = this.detailed ? _("Hide the figures") : _("Show the figures");
    return h(
      "div",
      { class: "row spread" },
      hint(tieLine(tieBreaks)),
      tieBreaks.length > 0 && button(label, toggle, { style: "quiet", key: "tie-breaks" }),
    );
  }

  chooser() {
    const choice = (kind) => (label) => [new URLSearchParams({ [kind]: label }).toString(), label];
    const clubs = this.all.clubs.map(({ club }) => club);
    const choices = [
      ["", _("Everyone")],
      ...this.all.groups.map(choice("group")),
      ...clubs.map(choice("club")),
    ];
    const onchange = ({ target }) => Object.assign(this, { filter: target.value }).show();
    return (
      choices.length > 2 &&
      field(_("Class or club"), select({ onchange, "data-key": "among" }, choices, this.filter))
    );
  }
}

export const lacksChampion = ({ rows }) => rows[0]?.place > 1;

function noChampionText({ final }) {
  return final
    ? _("The final was not played, so there is no champion.")
    : _("The final was not played. There is no champion until the organiser decides.");
}

export function placeMark({ place, prize }) {
  return h("span", { class: prize ? `place medal-${prize}` : "place" }, place ?? "–");
}

function figureCell(value, open, key, style = "") {
  return cell(button(figure(value), open, { style: `figure ${style}`, key }), "number");
}

function standingsTable({ names, tie_breaks }, rows, openSum) {
  const short = (name) => h("abbr", { title: TIE_BREAKS[name].name }, TIE_BREAKS[name].short);
  const headings = [heading(_("Place")), heading(_("Player")), heading(_("Points"), "number")];
  headings.push(tie_breaks.map((name) => heading(short(name), "number")));
  const line = (standing) => {
    const tieBreak = (each) =>
      each
        ? figureCell(each.value, () => openSum(standing.player, each.name), `${each.name}-${standing.player}`)
        : cell();
    return h(
      "tr",
      {},
      cell(placeMark(standing)),
      playerCell(standing, names[standing.player]),
      figureCell(standing.points, () => openPoints(standing, names), `points-${standing.player}`, "points"),
      tie_breaks.map((_name, index) => tieBreak(standing.tie_breaks[index])),
    );
  };
  return dataTable(_("Standings"), headings, rows.map(line), "standings");
}

export function playerCell({ nickname, group, club, status, remark, decided_by }, name) {
  const details = [name !== nickname && nickname, group, club].filter(Boolean).join(" · ");
  const badges = [PRESENCE[status], REMARKS[remark], DECIDERS[decided_by]]
    .filter(Boolean)
    .map((text) => [" ", badge(text)]);
  return h(
    "th",
    { scope: "row", class: "who" },
    named(name),
    badges,
    h("small", { class: "muted remark" }, details),
  );
}

function clubsPanel(standings) {
  const headings = [heading(_("Place")), heading(_("Club")), heading(_("Points"), "number")];
  const line = (club) => {
    const points = figureCell(club.points, () => openClub(club, standings), `club-${club.club}`, "points");
    return h(
      "tr",
      {},
      cell(placeMark(club)),
      h("th", { scope: "row", class: "who" }, named(club.club)),
      points,
    );
  };
  return panel(_("Clubs"), dataTable(_("Clubs"), headings, standings.clubs.map(line), "standings"));
}
