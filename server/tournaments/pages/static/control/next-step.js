// Always one obvious thing to do next, with the rarer choices beside it.
import { addPlayersDialog } from "/static/hall/control/add-players.js";
import { seatLatecomersButton, signedInText } from "/static/hall/control/arrivals.js";
import { awaitedTables, call, desk, nameOfPlayer, printAddress, send, wholeView } from "/static/hall/control/desk.js";
import { halfPointsButtons } from "/static/hall/control/half-points.js";
import { messageDialog, unanswered } from "/static/hall/control/messages.js";
import { playOffButton, seededButtons } from "/static/hall/control/play-off.js";
import { heldRulingStep } from "/static/hall/control/revisions.js";
import * as round from "/static/hall/control/round-actions.js";
import { signUpDialog } from "/static/hall/control/sign-up.js";
import { linkButton } from "/static/hall/forms.js";
import { row } from "/static/hall/parts.js";
import { notePrinted, printedFor } from "/static/hall/printed.js";
import { clockTime, nextRoundText, roundTitle, STAGES } from "/static/hall/wording.js";
import { button } from "/static/web/actions.js";
import { explain } from "/static/web/api.js";
import { h, pageData } from "/static/web/dom.js";
import { _, ngettext } from "/static/web/i18n.js";

export const MAIN = "primary big";
const MOST_ROUND_STEPS = 7;

export function step(title, texts, ...buttons) {
  return [
    h("h2", {}, title),
    [texts]
      .flat()
      .filter(Boolean)
      .map((text) => h("p", {}, text)),
    row(buttons),
  ];
}

const lacksPlayers = () => !desk.view.rounds.length && desk.view.entrants < 2;

function lacksCards() {
  const { rounds, settings, scheduled } = desk.view;
  return (
    !rounds.length && !settings.sign_up && !settings.cardboard && !scheduled && printedFor(desk.id) === null
  );
}

const isOver = () => desk.view.rounds.length >= desk.view.last_round && desk.view.rounds.at(-1)?.finished;

export function progressSteps() {
  const { rounds, last_round, phase } = desk.view;
  const count = last_round > MOST_ROUND_STEPS || lacksPlayers() ? 1 : Math.max(1, last_round);
  const roundLabels =
    count < last_round ? [_("Rounds")] : Array.from({ length: count }, (_each, n) => roundTitle(desk.view, n + 1));
  const labels = [_("Players"), _("Cards"), ...roundLabels, _("Results")];
  let current = 2 + Math.min(count - 1, rounds.filter(({ finished }) => finished).length);
  if (isOver() || phase === "appeals" || phase === "closed") current = labels.length - 1;
  else if (lacksPlayers()) current = 0;
  else if (lacksCards()) current = 1;
  const item = (label, index) =>
    h("li", { class: index < current && "done", "aria-current": index === current && "step" }, label);
  return labels.map(item);
}

export function nextStep() {
  const { view } = desk;
  if (view.bracket_questions.length) return bracketStep(view.bracket_questions[0]);
  if (view.held_rulings.length) return heldRulingStep(view.held_rulings[0]);
  if (view.phase === "closed") return closedStep();
  if (view.phase === "appeals") return appealsStep();
  if (view.paused) return pausedStep();
  if (lacksPlayers()) return playersStep();
  if (lacksCards()) return cardsStep();
  if (view.rounds.at(-1)?.finished === false) return playingStep(view.rounds.at(-1));
  if (isOver()) return unanswered() ? appealsStep() : closingStep();
  return [addressWarning(), startStep()];
}

function addPlayersButton() {
  const { rounds, format } = desk.view;
  const mayEnter = format.late_entry || rounds.length === 0;
  return mayEnter && button(_("Add players"), addPlayersDialog, { picture: "plus" });
}

function addressWarning() {
  const printed = printedFor(desk.id);
  const { addresses } = pageData();
  if (!printed || addresses.includes(printed) || desk.view.rounds.length) return null;
  const text = _(
    "The cards were printed for {printed}, so their QR codes do not work on this network. Their digits do: open the projector page, which shows where to type them.",
    { printed },
  );
  return h("p", { class: "notice bad" }, text);
}

function playersStep() {
  return step(
    _("Add the players"),
    _(
      "Paste the names, or choose the class list as a spreadsheet. Or let the players sign up from their phones.",
    ),
    button(_("Add players"), addPlayersDialog, { style: MAIN, picture: "people" }),
    button(_("Sign-up link"), signUpDialog, { picture: "link" }),
  );
}

function cardsStep() {
  const skip = () => {
    notePrinted(desk.id, "");
    return desk.redraw();
  };
  return step(
    _("Give each player a card"),
    _(
      "A card has a private QR code and a short code. Either one leads the player to every game. No printer? Each card can be shown on this screen, under Players.",
    ),
    linkButton(_("Print the cards"), printAddress("cards"), { style: MAIN, picture: "print", newTab: true }),
    button(_("The cards are handed out"), skip, { picture: "check" }),
  );
}

async function checkInEveryone() {
  const expected = (await wholeView()).players.filter(({ status }) => status === "expected");
  return send("check_in", { players: expected.map(({ number }) => number) });
}

function startStep() {
  const { view } = desk;
  const { preview: proposal, expected } = view.desk;
  const n = view.rounds.length + 1;
  const missing = ngettext(
    "{n} player has not checked in, and will not be paired.",
    "{n} players have not checked in, and will not be paired.",
    expected,
  );
  const ready = view.settings.cardboard
    ? _("The pairings are below. When you start the round, the projector shows who sits where.")
    : _("The pairings are below. When you start the round, every phone is called to its game.");
  const texts = [
    proposal ? ready : view.next_round_refusal && explain({ code: view.next_round_refusal }),
    signedInText(),
    expected > 0 && !view.play_off && missing,
    view.starts_at && _("It starts by itself at {time}.", { time: clockTime(view.starts_at) }),
  ];
  return step(
    nextRoundText(view, n),
    texts,
    proposal &&
      button(_("Start round {n}", { n }), () => round.start(proposal), { style: MAIN, picture: "play" }),
    expected > 0 &&
      !view.play_off &&
      button(_("Check in everyone"), checkInEveryone, { picture: "check" }),
    view.starts_at && button(_("Pause everyone"), () => send("pause"), { picture: "pause" }),
    button(_("Set a time"), () => round.scheduleDialog(n), { picture: "clock" }),
    addPlayersButton(),
    halfPointsButtons(),
    n > 1 && view.settings.play_off && playOffButton(view, { call, send }),
    seededButtons(view, { call, send }),
    n > 1 && button(_("Finish the tournament"), round.closeDialog, { picture: "flag" }),
  );
}

function playingStep({ number, contested, awaited, running: onPhones }) {
  const { finish_after, last_round, frozen } = desk.view;
  const [running, stage] = [onPhones > 0, STAGES[desk.view.stages[number]]];
  const texts = [
    _("Tables finished: {done} of {all}.", {
      done: contested - awaited,
      all: contested,
    }),
    running && _("Results come in by themselves."),
    awaited > onPhones && _("Enter the result of each cardboard table below."),
    finish_after === number && _("This round is the last."),
  ];
  return step(
    stage ? _("{stage}: games are being played", { stage }) : _("Round {n} is being played", { n: number }),
    [texts.filter(Boolean).join(" "), awaitedTables()],
    seatLatecomersButton(),
    running && button(_("Pause everyone"), () => send("pause"), { picture: "pause" }),
    button(_("Send a message"), messageDialog, { picture: "phone" }),
    addPlayersButton(),
    number < last_round &&
      !frozen &&
      button(_("Finish after this round"), () => send("finish_after", { round: number }), {
        picture: "flag",
      }),
    finish_after === number &&
      !frozen &&
      button(_("Play all the rounds after all"), () => send("finish_after", { round: null })),
    running && button(_("Stop all games"), () => round.stopDialog(number), { picture: "close" }),
  );
}

function pausedStep() {
  const { rounds, scheduled } = desk.view;
  const running = rounds.at(-1)?.running > 0;
  return step(
    _("Everyone is paused"),
    [
      _("The clocks stand still, and no round starts."),
      scheduled &&
        _("The next round is set for {time}. If you resume later than that, it starts at once.", {
          time: clockTime(scheduled),
        }),
    ],
    button(_("Resume"), () => send("resume"), { style: MAIN, picture: "play" }),
    scheduled && button(_("Set a time"), () => round.scheduleDialog(rounds.length + 1), { picture: "clock" }),
    button(_("Send a message"), messageDialog, { picture: "phone" }),
    addPlayersButton(),
    running && button(_("Stop all games"), () => round.stopDialog(rounds.length), { picture: "close" }),
  );
}

function championStep() {
  return step(
    _("There is no champion yet"),
    desk.view.desk.absent_finalists
      ? _(
          "The final was not played. Enter its result under Rounds, or a tie-break game between the finalists under Standings. If you finish now, nobody takes first place.",
        )
      : _(
          "The final was not played. If a result is wrong, correct it under Rounds. If you finish now, nobody takes first place.",
        ),
    linkButton(_("See the standings"), "#standings", { style: MAIN, picture: "trophy" }),
    button(_("Finish with no champion"), round.closeDialog, { picture: "flag" }),
  );
}

function cutStep() {
  return step(
    _("Who goes on to the play-off?"),
    _("Look the standings over, and withdraw whoever has gone home. The players keep their cards."),
    playOffButton(desk.view, { call, send }, MAIN),
    linkButton(_("See the standings"), "#standings", { picture: "trophy" }),
    button(_("Finish with no play-off"), round.closeDialog, { picture: "flag" }),
  );
}

function closingStep() {
  if (desk.view.desk.lacks_champion) return championStep();
  const { closes_at, finish_after, settings, play_off } = desk.view;
  if (settings.play_off && !play_off) return cutStep();
  const texts = [
    desk.view.desk.podium_ties
      ? _("Some players share a prize place. You can leave it so, or settle it under Standings.")
      : _("Look the standings over, then finish the tournament."),
    closes_at && _("It finishes by itself at {time}.", { time: clockTime(closes_at) }),
  ];
  return step(
    _("All rounds are played"),
    texts,
    button(_("Finish the tournament"), round.closeDialog, { style: MAIN, picture: "flag" }),
    linkButton(_("See the standings"), "#standings", { picture: "trophy" }),
    playOffButton(desk.view, { call, send }),
    finish_after &&
      !desk.view.frozen &&
      button(_("Play all the rounds after all"), () => send("finish_after", { round: null })),
  );
}

function appealsStep() {
  const waiting = unanswered() > 0;
  const until =
    desk.view.appeals_until &&
    _("Players can appeal until {time}. The standings become final then, once every appeal is answered.", {
      time: clockTime(desk.view.appeals_until),
    });
  return step(
    waiting ? _("Appeals are waiting for you") : _("Time for appeals"),
    until,
    waiting && linkButton(_("Answer the appeals"), "#messages", { style: MAIN, picture: "scales" }),
  );
}

function closedStep() {
  return step(
    _("The tournament is over"),
    _("The standings are final. Print the diplomas, and keep the results."),
    linkButton(_("Print the diplomas"), printAddress("diplomas"), {
      style: MAIN,
      picture: "print",
      newTab: true,
    }),
    linkButton(_("Print and export"), "#papers", { picture: "download" }),
    pageData().of_club && linkButton(_("Back to the club"), "/club", { picture: "people" }),
    desk.view.settings.preset === "lesson" &&
      button(_("Open it again"), () => send("reopen"), { picture: "again" }),
  );
}

function bracketStep({ round: n, table, winner, advanced }) {
  const name = (player) => (player ? nameOfPlayer(player) : _("nobody"));
  const settle = (choice) => () => send("settle_bracket", { round: n, table, choice });
  return step(
    _("A winner has changed"),
    _(
      "In round {n} at table {table}, the winner is now {winner}, but {advanced} has already gone on. What should happen in the next round?",
      { n, table, winner: name(winner), advanced: name(advanced) },
    ),
    button(_("Play that table again, with the new winner"), settle("seat_again"), { style: "primary" }),
    button(_("Keep that table as it is"), settle("keep")),
  );
}
