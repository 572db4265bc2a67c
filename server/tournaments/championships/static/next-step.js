// The one obvious thing to do next for the whole championship.
import { addToSectionsDialog } from "/static/championships/entries.js";
import { callSection, namesOf, senderTo, sendToEach, stageOf, startRounds } from "/static/championships/together.js";
import { desk, printAddress } from "/static/hall/control/desk.js";
import { messageDialog } from "/static/hall/control/messages.js";
import { MAIN, step } from "/static/hall/control/next-step.js";
import { scheduleDialog } from "/static/hall/control/round-actions.js";
import { linkButton } from "/static/hall/forms.js";
import { notePrinted, printedFor } from "/static/hall/printed.js";
import { nextRoundText } from "/static/hall/wording.js";
import { button, formDialog } from "/static/web/actions.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {import("/static/championships/following.js").Screen} Screen */
/** @typedef {import("/static/championships/together.js").Stage} Stage */

/** @type {(sections: Screen[], ...stages: Stage[]) => Screen[]} */
const at = (sections, ...stages) => sections.filter((view) => stages.includes(stageOf(view)));
/** @param {Screen[]} sections */
const inPlay = (sections) => sections.filter(({ phase }) => ["registration", "playing"].includes(phase));

/** @param {Screen} view */
const lacksCards = ({ id, settings, scheduled }) => !settings.sign_up && !settings.cardboard && !scheduled && printedFor(id) === null;

/** @param {Screen[]} sections */
export function nextStep(sections) {
  if (at(sections, "closed").length === sections.length) return closedStep();
  if (sections.every(({ entrants }) => !entrants)) return playersStep(sections);
  if (sections.every(({ rounds }) => !rounds.length) && sections.some((view) => view.entrants && lacksCards(view))) return cardsStep(sections);
  const [title, text, ...buttons] = mainStep(sections);
  return step(title, text, buttons, sideButtons(sections));
}

/** @param {Screen[]} sections */
function mainStep(sections) {
  const [paused, ready, playing] = [at(sections, "paused"), at(sections, "ready"), at(sections, "playing")];
  const [cut, asking] = [at(sections, "cut"), at(sections, "question", "stuck")];
  const started = sections.some((view) => view.rounds.length);
  if (paused.length && !ready.length && !playing.length) {
    const resume = button(_("Resume"), () => senderTo(paused)("resume"), { style: MAIN, picture: "play" });
    return [_("Everyone is paused"), _("The clocks stand still, and no round starts."), resume];
  }
  if (cut.length && !playing.length) {
    const text = _("Seed each section's play-off below. First withdraw whoever has gone home.");
    return [_("Who goes on to the play-off?"), text, startButton(sections, ""), !ready.length && finishButton(sections, _("Finish with no play-off"), "")];
  }
  if (playing.length) return [_("Games are being played"), _("Still playing: {names}.", { names: namesOf(playing) }), startButton(sections, "")];
  if (ready.length) {
    const titles = new Set(ready.map((view) => nextRoundText(view, view.desk.preview.round)));
    const title = titles.size === 1 ? [...titles][0] : _("The next rounds are ready");
    const text = _("Start the sections together, or one at a time below. A section's own page shows its pairings.");
    return [title, text, startButton(sections, MAIN), scheduleButton(sections), started && finishButton(sections, _("Finish the championship"), "")];
  }
  if (!started) return [_("Round {n} is next", { n: 1 }), _("A round needs at least two players who have checked in."), scheduleButton(sections)];
  if (asking.length) {
    return [_("A section needs you"), _("See below: {names}.", { names: namesOf(asking) }), finishButton(sections, _("Finish the championship"), "")];
  }
  if (!inPlay(sections).length) return [_("Time for appeals"), _("Each section's standings become final when its time has passed and its appeals are answered.")];
  return [_("All rounds are played"), _("Look the standings over, then finish the championship."), finishButton(sections, _("Finish the championship"), MAIN)];
}

/** @type {(sections: Screen[], style: string) => HTMLElement | false} */
function startButton(sections, style) {
  const ready = at(sections, "ready");
  const areAll = ready.length === sections.length - at(sections, "empty").length;
  const label = areAll ? _("Start all sections") : _("Start: {names}", { names: namesOf(ready) });
  return ready.length > 0 && button(label, () => startRounds(ready), { style, picture: "play", key: "start-all" });
}

/** @param {Screen[]} sections A time can be set before anyone has checked in. */
function scheduleButton(sections) {
  const waiting = at(sections, "ready", "stuck");
  /** @type {(type: string, fields: object) => Promise<void>} */
  const give = (type, fields) => sendToEach(waiting, ({ rounds }) => ({ type, ...fields, round: rounds.length + 1 }));
  return waiting.length > 0 && button(_("Set a time"), () => scheduleDialog(waiting[0].rounds.length + 1, waiting[0], give), { picture: "clock" });
}

/** @param {Screen[]} sections */
function sideButtons(sections) {
  const open = inPlay(sections);
  const expecting = at(sections, "ready", "stuck").filter((view) => view.desk.expected > 0 && !view.play_off);
  const running = open.some(({ paused, rounds, starts_at }) => !paused && (starts_at || rounds.at(-1)?.running > 0));
  const mayEnter = open.some(({ format, rounds, last_round }) => !rounds.length || (format.late_entry && rounds.length < last_round));
  const listening = sections.filter(({ phase, entrants }) => phase !== "closed" && entrants > 0);
  return [
    expecting.length > 0 && button(_("Check in everyone"), () => sendToEach(expecting, checkIn), { picture: "check" }),
    running && button(_("Pause everyone"), () => senderTo(open.filter(({ entrants }) => entrants > 0))("pause"), { picture: "pause" }),
    listening.length > 0 && button(_("Send a message"), () => messageDialog(senderTo(listening)), { picture: "phone" }),
    mayEnter && button(_("Add players"), () => addToSectionsDialog(sections), { picture: "plus" }),
  ];
}

/** @param {Screen} view */
async function checkIn(view) {
  /** @type {{players: {number: number, status: string}[]}} */
  const { players } = await callSection(view, "");
  return { type: "check_in", players: players.filter(({ status }) => status === "expected").map(({ number }) => number) };
}

/** @type {(sections: Screen[], label: string, style: string) => HTMLElement | false} */
function finishButton(sections, label, style) {
  const open = inPlay(sections);
  if (!open.length) return false;
  const early = open.filter(({ entrants, rounds, last_round }) => entrants > 1 && rounds.length < last_round);
  const texts = [
    early.length > 0 && _("These sections have rounds left, which will not be played: {names}.", { names: namesOf(early) }),
    open.some(({ settings }) => settings.appeal_seconds) ? _("The time for appeals begins, and the standings become final after it.") : _("The standings become final."),
    sections[0].settings.preset === "prize" && _("This cannot be undone."),
  ];
  const title = _("Finish the championship");
  const ask = () => formDialog(title, h("p", {}, texts.filter(Boolean).join(" ")), title, () => senderTo(open)("close"));
  return button(label, ask, { style, picture: "flag" });
}

/** @param {Screen[]} sections */
function playersStep(sections) {
  return step(
    _("Add the players"),
    _("Give one list for all the sections, with each player's class and school. Each class goes to its section."),
    button(_("Add players"), () => addToSectionsDialog(sections), { style: MAIN, picture: "people" }),
  );
}

/** @param {Screen[]} sections */
function cardsStep(sections) {
  const skip = () => {
    for (const { id } of sections) notePrinted(id, printedFor(id) ?? "");
    return desk.redraw();
  };
  return step(
    _("Give each player a card"),
    _("One card leads a player to every game of their section, and of its play-off."),
    linkButton(_("Print the cards"), printAddress("cards"), { style: MAIN, picture: "print", newTab: true }),
    button(_("The cards are handed out"), skip, { picture: "check" }),
    button(_("Add players"), () => addToSectionsDialog(sections), { picture: "plus" }),
  );
}

function closedStep() {
  return step(
    _("The championship is over"),
    _("The standings are final. Print the diplomas, and keep the results."),
    linkButton(_("Print the diplomas"), printAddress("diplomas"), { style: MAIN, picture: "print", newTab: true }),
    linkButton(_("Print and export"), "#papers", { picture: "download" }),
  );
}
