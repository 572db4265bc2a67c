// The words and numbers that all the tournament's screens share.
import { _, language, pgettext } from "/static/web/i18n.js";

const numbers = new Intl.NumberFormat(language, { maximumFractionDigits: 2 });

export const PRESETS = { lesson: _("Lesson"), prize: _("Prize event") };

export const DRAWN_GAMES = {
  replay: _("Play again, up to twice; then the higher seed goes on"),
  higher_seed: _("The higher seed goes on"),
  lot: _("A lot decides"),
};

export const PRESENCE = {
  expected: _("Not checked in"),
  withdrawn: _("Withdrawn"),
  disqualified: _("Disqualified"),
};

export const UNPLAYED = {
  bye: _("Bye"),
  forfeit_win: _("Opponent did not come"),
  forfeit_loss: _("Did not come"),
  void: _("Void game"),
  missed: _("Did not play"),
  pending: _("Playing"),
  annulled: _("Not counted"),
};

export const REMARKS = { no_game: _("No game played"), left_out: _("Missed most games"), missed_play_off: _("Rose above the cut after the play-off was seeded") };

export const STAGES = {
  play_off: _("Play-off"),
  quarter_final: _("Quarter-final"),
  semi_final: _("Semi-final"),
  third_place: _("For third place"),
  final: _("Final"),
};

export const TIE_BREAKS = {
  buchholz_cut1: {
    name: _("Buchholz Cut-1"),
    short: _("BH-C1"),
    meaning: _(
      "The opponents' points, without the lowest round. A round that the player missed is dropped first.",
    ),
  },
  buchholz: { name: _("Buchholz"), short: _("BH"), meaning: _("The sum of the opponents' points.") },
  sonneborn_berger: {
    name: _("Sonneborn-Berger"),
    short: _("SB"),
    meaning: _("Each opponent's points, times the points scored against that opponent."),
  },
  direct_encounter: {
    name: _("Direct encounter"),
    short: _("DE"),
    meaning: _(
      "The points scored against the players who are still level. It counts only if they have all met.",
    ),
  },
  wins: { name: _("Wins"), short: _("Wins"), meaning: _("The rounds that gave full points, played or not.") },
};

const TIE_LINES = {
  buchholz_cut1: _("With equal points, whoever met stronger opponents is ahead."),
  buchholz: _("With equal points, whoever met stronger opponents is ahead."),
  sonneborn_berger: _("With equal points, whoever beat stronger opponents is ahead."),
  direct_encounter: _("With equal points, the games between those players decide."),
  wins: _("With equal points, whoever has more wins is ahead."),
};

/** For a lesson: how ties are broken, by the first tie-break. */
export const tieLine = ([first]) => TIE_LINES[first] ?? _("Players who are level share the place.");

export const figure = (value) => (value === null ? "–" : numbers.format(value));

export function clockTime(moment) {
  const today = new Date(moment).toDateString() === new Date().toDateString();
  return new Date(moment).toLocaleString(language, {
    timeStyle: "short",
    dateStyle: today ? undefined : "medium",
  });
}

// Also shown over a game's table, where a round is the game's own.
export const roundName = (n) => pgettext("tournament", "Round {n}", { n });
/** @type {(view: {stages: Record<number, keyof STAGES>}, n: number) => string} Of a tournament's view or a card's. */
export const roundTitle = ({ stages }, n) => STAGES[stages[n]] ?? roundName(n);
export const tableName = (n) => _("Table {n}", { n });

export function nextRoundText({ play_off, bracket_start, stages }, n) {
  if (play_off && n === bracket_start + 1) return _("The play-off is next");
  return stages[n] ? _("Next: {stage}", { stage: STAGES[stages[n]] }) : _("Round {n} is next", { n });
}

export function progressText({ phase, rounds: { length: n }, last_round: last, stages }) {
  if (phase === "registration") return _("Not started yet");
  if (phase === "appeals") return _("Time for appeals");
  return phase === "closed" ? _("Finished") : (STAGES[stages[n]] ?? _("Round {n} of {last}", { n, last }));
}
