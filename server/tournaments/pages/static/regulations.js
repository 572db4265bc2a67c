// The tournament's regulations in words: how it is paired, scored and decided.
import { hint, panel } from "/static/hall/parts.js";
import { DRAWN_GAMES, figure, PRESETS, TIE_BREAKS, UNPLAYED } from "/static/hall/wording.js";
import { h } from "/static/web/dom.js";
import { _, language, nameOf, ngettext } from "/static/web/i18n.js";

const seconds = (n) => _("{n} s", { n });

function facts(pairs) {
  return h(
    "dl",
    { class: "facts" },
    pairs.filter(Boolean).map(([term, value]) => [h("dt", {}, term), h("dd", {}, value)]),
  );
}

export function regulations(view) {
  const frozen = view.frozen && h("p", { class: "notice" }, _("The regulations can no longer be changed."));
  return [
    frozen,
    h(
      "div",
      { class: "grid pairs" },
      [eventPanel, pointsPanel, tiesPanel, absencesPanel, gamesPanel].map((draw) => draw(view)),
    ),
  ];
}

function eventPanel({ settings, format, last_round, seed, play_off, bracket_start }) {
  const plan = play_off ? { top: play_off.seeds.length, third_place: play_off.third_place } : settings.play_off;
  const playOff = plan && [ngettext("The top {n} goes on", "The top {n} go on", plan.top), plan.third_place && _("With a game for third place")];
  const list = facts([
    [_("Kind of event"), PRESETS[settings.preset]],
    [_("Format"), (play_off?.format ?? format).title[language]],
    [_("Rounds"), bracket_start || last_round],
    plan && [_("Play-off"), playOff.filter(Boolean).join(". ")],
    [_("Players at a table"), settings.table_size],
    (plan || format.settings.drawn_game) && [_("After a drawn game"), DRAWN_GAMES[settings.drawn_game]],
    settings.clubs_apart && [_("Clubmates"), _("Kept apart where possible")],
    settings.appeal_seconds > 0 && [
      _("Time for appeals"),
      _("{n} min", { n: figure(settings.appeal_seconds / 60) }),
    ],
    [_("Seed of the pairings"), h("code", {}, seed)],
  ]);
  return panel(_("The event"), list);
}

function absencesPanel({ format, play_off }) {
  const notes = [
    _("Whoever misses two games is withdrawn. A round that is missed scores nothing."),
    ...[...(play_off?.format.absence_notes ?? []), ...format.absence_notes].map((note) => note[language]),
  ];
  return panel(
    _("Absences"),
    notes.map((note) => h("p", {}, note)),
  );
}

function pointsPanel({ points, settings }) {
  const larger = Object.entries(points.places).filter(([size]) => size > 2);
  const list = facts([
    [_("A win"), figure(points.win)],
    [_("A draw"), figure(points.draw)],
    [_("A loss"), figure(points.loss)],
    [UNPLAYED.bye, figure(points.bye)],
    [UNPLAYED.forfeit_win, figure(points.win)],
    [UNPLAYED.void, figure(points.void)],
    ...larger.map(([size, places]) => [
      _("Places at a table of {n}", { n: size }),
      places.map(figure).join(" · "),
    ]),
    [_("Players who score for a club"), settings.club_best],
  ]);
  return panel(
    _("Points"),
    list,
    hint(_("Players who share a place at a table share those places' points equally.")),
  );
}

function tiesPanel({ settings, format }) {
  const item = (name) => h("li", {}, h("strong", {}, TIE_BREAKS[name].name), ". ", TIE_BREAKS[name].meaning);
  return panel(
    _("Tie-breaks"),
    format.ranking_note && h("p", {}, format.ranking_note[language]),
    settings.tie_breaks.length > 0 && h("ol", {}, settings.tie_breaks.map(item)),
    hint(_("Players who are still level share the place, unless the organiser enters a tie-break game or a lot.")),
  );
}

function gamesPanel({ id, settings }) {
  const { options } = settings;
  const list = facts([
    [_("Rounds in a game"), options.rounds],
    [_("Set-up"), options.setup === "quick" ? _("Quick") : _("By the players")],
    [_("Golem"), settings.golem ? nameOf("golem", settings.golem) : _("Any")],
    [_("Tokens for each player"), options.tokens],
    [_("A stunned Knight"), options.stunned_knights === "gone" ? _("Is gone for good") : _("Can come back")],
    [_("With equal damage"), options.tie_break === "knights" ? _("More Knights beaten wins") : _("A draw")],
    ...Object.keys(options)
      .filter((name) => nameOf("reading", name) !== name)
      .map((name) => [_("Another reading"), nameOf("reading", name)]),
    settings.box && [_("Cards and numbers"), _("Not the standard ones")],
    [_("Time for a program"), seconds(settings.program_seconds)],
    [_("Time for other questions"), seconds(settings.question_seconds)],
    [_("Time to come to the table"), seconds(settings.grace_seconds)],
  ]);
  return panel(_("The games"), list, h("p", {}, h("a", { href: `/tournaments/${id}/rules` }, _("The rules of this event"))));
}
