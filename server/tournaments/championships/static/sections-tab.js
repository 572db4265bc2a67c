// Each section with its own next step. Whatever is rarer is on the section's own page.
import { leaders, sectionCard } from "/static/championships/section-card.js";
import { callSection, senderTo, stageOf, startRounds } from "/static/championships/together.js";
import { playOffButton, playOffDoubts, seededButtons } from "/static/hall/control/play-off.js";
import { linkButton } from "/static/hall/forms.js";
import { nextRoundText } from "/static/hall/wording.js";
import { button } from "/static/web/actions.js";
import { explain } from "/static/web/api.js";
import { h } from "/static/web/dom.js";
import { _, ngettext } from "/static/web/i18n.js";

/** @typedef {import("/static/championships/following.js").Screen} Screen */

const MOST_LEADERS = 3;

/** @param {Screen[]} sections */
export const sectionsTab = (sections) => h("div", { class: "section-cards" }, sections.map(card));

/** @param {Screen} view */
function news(view) {
  const { arrivals, expected, preview, podium_ties } = view.desk;
  const [stage, round] = [stageOf(view), view.rounds.at(-1)];
  const starts = ["ready", "stuck"].includes(stage);
  return [
    stage === "empty" && _("Nobody has been entered yet."),
    stage === "stuck" && view.next_round_refusal && explain({ code: view.next_round_refusal }),
    stage === "playing" && _("Tables finished: {done} of {all}.", { done: round.contested - round.awaited, all: round.contested }),
    stage === "cut" && _("Who goes on to the play-off?"),
    stage === "over" && (podium_ties ? _("Some players share a prize place. You can leave it so, or open the section and settle it under Standings.") : _("All rounds are played")),
    stage === "ready" && nextRoundText(view, preview.round),
    starts && arrivals?.awaited > 0 && _("Signed in on a phone: {done} of {all}.", { done: arrivals.awaited - arrivals.missing, all: arrivals.awaited }),
    starts && expected > 0 && !view.play_off && ngettext("{n} player has not checked in, and will not be paired.", "{n} players have not checked in, and will not be paired.", expected),
  ];
}

/** @param {Screen} view */
function warnings(view) {
  const { preview, unanswered, damaged_tables } = view.desk;
  const causes = [
    view.held_rulings.length > 0 && _("An arbiter has ruled after the close. Open the section to revise the standings or keep them."),
    unanswered > 0 && _("An appeal or a dispute waits for its answer. Open the section to see it."),
  ].filter(Boolean);
  const asks = view.bracket_questions.length > 0 || damaged_tables.length > 0 || (stageOf(view) === "question" && !causes.length);
  return [...causes, asks && _("This section waits for your decision. Open it."), preview?.has_repeats && _("In the next round, some players meet again.")];
}

/** @param {Screen} view */
function card(view) {
  const [stage, doubts] = [stageOf(view), playOffDoubts(view)];
  const line = { call: (/** @type {string} */ path) => callSection(view, path), send: senderTo([view]) };
  const content = [
    news(view).map((text) => text && h("p", {}, text)),
    warnings(view).map((text) => text && h("p", { class: "notice" }, text)),
    doubts,
    leaders(view, MOST_LEADERS),
  ];
  return sectionCard(view, content, [
    stage === "ready" && button(_("Start round {n}", { n: view.desk.preview.round }), () => startRounds([view]), { picture: "play", key: `start-${view.id}` }),
    stage === "paused" && button(_("Resume"), () => line.send("resume"), { picture: "play", key: `resume-${view.id}` }),
    ["cut", "over"].includes(stage) && playOffButton(view, line, stage === "cut" ? "primary" : ""),
    doubts && stage === "ready" && seededButtons(view, line),
    linkButton(_("Open the section"), `/tournaments/${view.id}/control`, { style: "quiet", picture: "pencil" }),
  ]);
}
