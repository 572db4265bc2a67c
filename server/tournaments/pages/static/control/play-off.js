// Seeding a play-off from the standings, and what may be wrong with its seeds afterwards.
import { field, linkButton, tickBox } from "/static/hall/forms.js";
import { nameIn } from "/static/hall/names.js";
import { hint, named, row } from "/static/hall/parts.js";
import { DRAWN_GAMES } from "/static/hall/wording.js";
import { button, formDialog } from "/static/web/actions.js";
import { explain } from "/static/web/api.js";
import { fillWith, h } from "/static/web/dom.js";
import { _, ngettext } from "/static/web/i18n.js";

/** @typedef {any} Screen What `GET T/screen?desk=true` gives. */
/**
 * @typedef {object} Line How to reach one tournament.
 * @property {(path: string) => Promise<any>} call
 * @property {(type: string, fields?: object) => Promise<unknown>} send
 */
/** @typedef {{seeds: number[], passed_over: number[], tied: number[], names: Record<number, string>}} Preview */

// The server's limit.
const MOST_GOING_ON = 64;
const SEMI_FINALISTS = 4;

/** @type {(view: {names: Record<number, string>}, players: number[]) => string} */
const listed = (view, players) => players.map((player) => nameIn(view, player)).join(", ");

/**
 * @param {Screen} view
 * @returns {{top: number, third_place: boolean}}
 */
function planOf({ play_off, settings, entrants }) {
  const seeded = play_off && { top: play_off.seeds.length, third_place: play_off.third_place };
  return seeded ?? settings.play_off ?? { top: [8, 4].find((top) => top < entrants) ?? 2, third_place: false };
}

/**
 * Nothing, where the tournament can have no play-off.
 * @param {Screen} view
 * @param {Line} line
 * @param {string} [style]
 */
export function playOffButton(view, line, style) {
  if (view.format.has_bracket || !view.commands.includes("start_play_off")) return null;
  const label = ngettext("The top {n} goes on", "The top {n} go on", planOf(view).top);
  return button(label, () => playOffDialog(view, line), { style, picture: "trophy", key: `play-off-${view.id}` });
}

/**
 * Between the seeding and the play-off's first round.
 * @param {Screen} view
 * @param {Line} line
 */
export function seededButtons(view, line) {
  if (!view.play_off || view.rounds.length > view.bracket_start) return null;
  return [
    button(_("Seed it again"), () => playOffDialog(view, line), { picture: "again" }),
    button(_("Cancel the play-off"), () => line.send("cancel_play_off"), { picture: "close" }),
  ];
}

/** @param {Screen} view */
export function playOffDoubts(view) {
  const { missed_play_off: missed, seeds_away: away } = view.desk;
  if (!(missed.length || away.length) || !["playing", "appeals"].includes(view.phase)) return null;
  const begun = view.rounds.length > view.bracket_start;
  const texts = [
    missed.length > 0 && _("A result has changed since the seeding, and these players now stand above the cut: {names}.", { names: listed(view, missed) }),
    away.length > 0 && _("These players went on, but have left and would forfeit: {names}.", { names: listed(view, away) }),
    view.phase === "playing" &&
      (begun ? _("The play-off stands, unless you take its rounds back and seed it again.") : _("You can still seed the play-off again.")),
  ];
  return h("p", { class: "notice" }, texts.filter(Boolean).join(" "));
}

/**
 * @param {Screen} view
 * @param {Line} line
 */
async function playOffDialog(view, { call, send }) {
  const plan = planOf(view);
  const top = h("input", { type: "number", name: "top", required: true, min: 2, max: MOST_GOING_ON, value: plan.top });
  const third = tickBox(_("With a game for third place"), { name: "third_place", checked: plan.third_place });
  const preview = h("div", { class: "stack", role: "status" });

  /** @param {number[]} players */
  async function drawLots(players) {
    // A tie is broken in the standings, to which a play-off that is already seeded must first give way.
    await send("cancel_play_off");
    await send("break_tie", { players, method: "lot" });
    await show();
  }

  async function show() {
    const asked = top.value;
    if (!top.validity.valid) return fillWith(preview);
    third.hidden = Number(asked) < SEMI_FINALISTS;
    const content = await call(`/play-off?top=${Number(asked)}`).then(
      (found) => qualifiers(found, view.id, drawLots, () => dialog.close()),
      (problem) => hint(explain(problem)),
    );
    if (asked === top.value) fillWith(preview, content);
  }

  top.addEventListener("input", show);
  const unplayed = view.play_off ? 0 : view.last_round - view.rounds.length;
  const fields = [
    field(_("How many go on"), top),
    third,
    preview,
    view.desk.unanswered > 0 && h("p", { class: "notice" }, _("An appeal or a dispute is still open, and its answer may change who goes on. It is best to answer it first.")),
    unplayed > 0 && h("p", { class: "notice" }, _("Rounds played: {done} of {all}. The rest will not be played.", { done: view.rounds.length, all: view.last_round })),
    hint(`${_("After a drawn game")}: `, DRAWN_GAMES[/** @type {keyof DRAWN_GAMES} */ (view.settings.drawn_game)]),
  ];
  const dialog = formDialog([_("Play-off"), view.section?.name].filter(Boolean).join(" · "), fields, _("Seed the play-off"), (values) =>
    send("start_play_off", { top: Number(values.top), third_place: "third_place" in values }),
  );
  await show();
}

/**
 * @param {Preview} found
 * @param {string} tournament
 * @param {(players: number[]) => unknown} drawLots
 * @param {() => void} close
 */
function qualifiers(found, tournament, drawLots, close) {
  const { seeds, passed_over, tied } = found;
  const toStandings = linkButton(_("Enter their order under Standings"), `/tournaments/${tournament}/control#standings`);
  toStandings.addEventListener("click", close);
  return [
    seeds.length > 0 && h("ol", {}, seeds.map((player) => h("li", {}, named(nameIn(found, player))))),
    passed_over.length > 0 && hint(_("Passed over, because they have left: {names}.", { names: listed(found, passed_over) })),
    tied.length > 0 && [
      h("p", { class: "notice" }, _("These players are level, and not all of them can go on: {names}.", { names: listed(found, tied) })),
      row(button(_("Draw lots"), () => drawLots(tied)), toStandings),
    ],
  ];
}
