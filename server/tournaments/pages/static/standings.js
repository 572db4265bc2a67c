// The standings: of everyone, of one class or club, and of club against club.
import { field, select } from "/static/hall/forms.js";
import { revisionList } from "/static/hall/official-results.js";
import { pager, startOf, startOver } from "/static/hall/paging.js";
import { badge, cell, dataTable, heading, hint, named, panel } from "/static/hall/parts.js";
import { screenPath } from "/static/hall/screen.js";
import { openClub, openPoints, openTieBreak } from "/static/hall/sums.js";
import { figure, PRESENCE, REMARKS, STAGES, TIE_BREAKS, tieLine } from "/static/hall/wording.js";
import { button } from "/static/web/actions.js";
import { api } from "/static/web/api.js";
import { fillWith, h } from "/static/web/dom.js";
import { _, language } from "/static/web/i18n.js";

export const DECIDERS = { play_off: _("By tie-break game"), lot: _("By lot") };

export class Standings {
  constructor(tournament, token) {
    Object.assign(this, { tournament, token, filter: "", detailed: false, labels: null });
    this.element = h("div", { class: "stack" });
  }

  lists() {
    const among = Object.fromEntries(new URLSearchParams(this.filter));
    return { standings: startOf("standings"), clubs: startOf("clubs"), ...among };
  }

  /** A large event has hundreds of clubs, so they are fetched only when they change. */
  async fetchLabels({ standings, labels_digest }) {
    if (standings && labels_digest !== this.labels?.labels_digest)
      this.labels = await api(screenPath(this.tournament, { labels: true }));
  }

  draw(view = this.view) {
    this.view = view;
    fillWith(this.element, this.players(view.standings), view.clubs.total > 1 && this.clubs(view.clubs));
    return this.element;
  }

  /** The sums are most of the standings' size, so each is fetched when it is asked for. */
  fetchSums(query) {
    return api(`/api/tournaments/${this.tournament}/standings?${new URLSearchParams(query)}`, { token: this.token });
  }

  /** Without a tie-break's name, the sum of the points. */
  async openSum(player, name) {
    const { rows, names } = await this.fetchSums({ player });
    const sum = rows[0].tie_breaks.find((each) => each.name === name);
    if (sum) openTieBreak(rows[0], sum, names);
    else if (!name) openPoints(rows[0], names);
  }

  clubs(page) {
    const open = async (club) => openClub(club, await this.fetchSums({ club: club.club, sums: false }));
    return panel(_("Clubs"), clubsTable(page.items, open), pager("clubs", page));
  }

  players(standings) {
    const { items: rows, whole } = standings.lines;
    const title = h("h2", {}, standings.final ? _("Final standings") : _("Standings"));
    const isLesson = standings.preset === "lesson";
    const tie_breaks = isLesson && !this.detailed ? [] : standings.tie_breaks;
    return panel(
      null,
      h("div", { class: "row spread" }, title, this.chooser()),
      standings.lacks_champion && h("p", { class: "notice" }, noChampionText(standings)),
      revisionList(standings.revisions),
      rows.length
        ? standingsTable(tie_breaks, rows, this.openSum.bind(this))
        : hint(whole ? _("Nobody here.") : _("Nobody has been entered yet.")),
      pager("standings", standings.lines),
      this.view.play_off && hint(this.view.format.ranking_note[language]),
      rows.length > 0 && isLesson && this.tieNote(standings.tie_breaks),
      rows.length > 0 && tie_breaks.length > 0 && hint(_("Press any figure to see how it adds up.")),
    );
  }

  tieNote(tieBreaks) {
    const toggle = () => Object.assign(this, { detailed: !this.detailed }).draw();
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
    const { groups, clubs } = this.labels.labels;
    const choices = [
      ["", _("Everyone")],
      ...groups.map(choice("group")),
      ...clubs.map(choice("club")),
    ];
    const onchange = ({ target }) => {
      this.filter = target.value;
      startOver();
    };
    return (
      choices.length > 2 &&
      field(_("Class or club"), select({ onchange, "data-key": "among" }, choices, this.filter))
    );
  }
}

function noChampionText({ final }) {
  return final
    ? _("The final was not played, so there is no champion.")
    : _("The final was not played. There is no champion until the organiser decides.");
}

export function placeMark({ place, prize }) {
  return h("span", { class: prize ? `place medal-${prize}` : "place" }, place ?? "–");
}

export function figureCell(value, open, key, style = "") {
  return cell(button(figure(value), open, { style: `figure ${style}`, key }), "number");
}

function standingsTable(tie_breaks, rows, openSum) {
  const short = (name) => h("abbr", { title: TIE_BREAKS[name].name }, TIE_BREAKS[name].short);
  const headings = [heading(_("Place")), heading(_("Player")), heading(_("Points"), "number")];
  headings.push(tie_breaks.map((name) => heading(short(name), "number")));
  const line = (standing) => {
    const tieBreak = (name, index) =>
      index < standing.tie_breaks.length
        ? figureCell(standing.tie_breaks[index], () => openSum(standing.player, name), `${name}-${standing.player}`)
        : cell();
    return h(
      "tr",
      {},
      cell(placeMark(standing)),
      playerCell(standing, standing.name),
      figureCell(standing.points, () => openSum(standing.player), `points-${standing.player}`, "points"),
      tie_breaks.map(tieBreak),
    );
  };
  return dataTable(_("Standings"), headings, rows.map(line), "standings");
}

export function playerCell({ nickname, group, club, status, remark, decided_by, seed }, name) {
  const details = [name !== nickname && nickname, group, club].filter(Boolean).join(" · ");
  const badges = [seed && STAGES.play_off, PRESENCE[status], REMARKS[remark], DECIDERS[decided_by]]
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

function clubsTable(clubs, open) {
  const headings = [heading(_("Place")), heading(_("Club")), heading(_("Points"), "number")];
  const line = (club) => {
    const points = figureCell(club.points, () => open(club), `club-${club.club}`, "points");
    return h(
      "tr",
      {},
      cell(placeMark(club)),
      h("th", { scope: "row", class: "who" }, named(club.club)),
      points,
    );
  };
  return dataTable(_("Clubs"), headings, clubs.map(line), "standings");
}
