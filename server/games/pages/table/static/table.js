// The table: plays out what has happened, then shows whatever this device is asked.
import { askProgram } from "/static/table/ask-program.js";
import { askGolem, askKnight, askTile, askToken } from "/static/table/ask-setup.js";
import { askSwap, askThief } from "/static/table/ask-swap-or-steal.js";
import { Clock } from "/static/table/clock.js";
import { Draft } from "/static/table/draft.js";
import { showCurtain, showPause, showWaiting } from "/static/table/interludes.js";
import { Menu } from "/static/table/menu.js";
import { scenesBetween, showScenes } from "/static/table/playback.js";
import { showPlayers } from "/static/table/players.js";
import { Prompts } from "/static/table/prompts.js";
import { showResult } from "/static/table/result.js";
import { Seats } from "/static/table/seats.js";
import { TimeOuts } from "/static/table/time-outs.js";
import { api, explain } from "/static/web/api.js";
import { Board } from "/static/web/board.js";
import { $, pageData, toast } from "/static/web/dom.js";
import { recall } from "/static/web/storage.js";
import { noteEnd, seatsOf } from "/static/web/tokens.js";

const ASKS = {
  tile: askTile,
  golem: askGolem,
  knight: askKnight,
  token: askToken,
  program: askProgram,
  chest: askSwap,
  market: askSwap,
  thief: askThief,
};
const SECRET_ASKS = ["program", "chest", "market", "thief"];
const WORTH_ANOTHER_CALL = ["offline", "paused"];
// Records that change nothing on the board, so that an update of these alone has nothing to play.
const STILL_RECORDS = ["annotation", "command_accepted", "program_handed_in"];

export class Table {
  constructor(game, held) {
    this.game = game;
    this.board = new Board($("#board"));
    this.prompts = new Prompts(this.board);
    this.clock = new Clock(() => this.handInDrafts());
    this.handedIn = new Set();
    this.timeOuts = new TimeOuts(game, seatsOf(game));
    const listeners = {
      onNews: (update) => this.receive(update),
      onChange: () => this.present(),
      onStatus: (status, problem) => this.showConnection(status, problem),
    };
    this.seats = new Seats(game, held, listeners, this.timeOuts);
    this.menu = new Menu(game, this.seats);
  }

  receive({ records, view }) {
    const first = !this.view;
    this.view = view;
    if (view.status !== "playing") noteEnd(this.game);
    this.clock.set(view, view.waiting.find(({ seat }) => this.seats.holds(seat))?.seat);
    this.menu.update(view);
    this.timeOuts.show(view);
    if (first || (!this.playing && records.every(({ type }) => STILL_RECORDS.includes(type))))
      this.shown = view.seq;
    if (!this.playing) this.catchUp();
  }

  async catchUp() {
    this.playing = true;
    try {
      while (this.shown < this.view.seq && !this.isLate()) {
        const until = this.view.seq;
        const scenes = await scenesBetween(this.game, this.seats.screenToken, this.shown, until);
        if (scenes.length) await showScenes(this.prompts, this.seats, scenes);
        this.shown = until;
      }
    } finally {
      // Whatever went wrong with the show, the question must still be asked.
      this.shown = this.view.seq;
      this.playing = false;
      this.present();
    }
  }

  /** A phone that slept through the time allowed for a round's scenes must not spend its own on them. */
  isLate() {
    const { clock, round, waiting } = this.view;
    const asked = waiting.some(({ seat }) => this.seats.holds(seat));
    return asked && round > 0 && clock?.started && clock.left_ms <= clock.total_ms;
  }

  present() {
    const { game, view, seats } = this;
    if (view) this.timeOuts.show(view);
    if (this.playing || !view || this.refused) return;
    showPlayers(view, seats);
    const [question] = seats.asked(view);
    const open = (ask, details, show) =>
      this.prompts.present(`${ask} ${JSON.stringify(details)}`, { game, view, ask }, show);
    if (view.status !== "playing") {
      open("result", [view, view.rematch?.seat], (prompt) =>
        showResult(prompt, seats, pageData().isCasual, view.rematch?.seat),
      );
      for (const { seat } of seats.held) Draft.forget(game, seat);
    } else if (view.paused) {
      // The phone may change hands during a pause.
      this.holder = null;
      open("paused", view.seq, showPause);
    } else if (!question) {
      open("waiting", [view.seq, view.players], (prompt) => showWaiting(prompt, seats));
    } else if (
      seats.shared &&
      SECRET_ASKS.includes(question.ask) &&
      this.holder !== nameOfQuestion(question)
    ) {
      const late = this.timeOuts.namesKeptWaiting(view);
      open("curtain", [nameOfQuestion(question), late], (prompt) =>
        showCurtain(prompt, question.seat, late, () => this.lift(question)),
      );
    } else {
      this.ask(question);
    }
  }

  lift(question) {
    this.holder = nameOfQuestion(question);
    this.prompts.ignoreSecondTap();
    this.present();
  }

  ask(question) {
    const { seat, view } = question;
    // A resignation can change the board and the legal answers without changing the turn (G4).
    const key = `${nameOfQuestion(question)} ${view.players.map(({ out }) => out)}`;
    // An answer that the clock has overtaken needs no refusal beside the message that says so.
    const send = (command) =>
      this.seats.send(seat, command).catch((problem) => {
        if (!this.timeOuts.ranOut(seat, view.turn)) throw problem;
      });
    const preview = (lines) => api(`/api/games/${this.game}/preview`, { token: question.token, body: { lines } });
    this.prompts.present(
      key,
      { ...question, game: this.game, send, preview, named: this.seats.shared },
      ASKS[question.ask],
    );
  }

  /** As time runs out, a finished draft is better than the idle program that the clock would give. */
  handInDrafts() {
    // Offline the time is only a guess: a restarted server gives a fresh clock.
    if (this.seats.lost) return;
    for (const question of this.seats.asked(this.view)) {
      const { seat, view, ask } = question;
      if (seat !== this.clock.seat && this.view.clock.running) continue;
      const lines = ask === "program" && new Draft(this.game, seat, view).complete();
      if (!lines || this.handedIn.has(nameOfQuestion(question))) continue;
      this.handedIn.add(nameOfQuestion(question));
      this.seats.send(seat, { type: "program", lines, turn: view.turn }, true).catch((problem) => {
        if (WORTH_ANOTHER_CALL.includes(problem.code)) this.handedIn.delete(nameOfQuestion(question));
        else if (!this.timeOuts.ranOut(seat, view.turn) && problem.code !== "not_asked")
          toast(explain(problem), "bad");
      });
    }
  }

  showConnection(status, problem) {
    // A token for one round ends with its game, and the result should stay on the screen.
    const over = this.view ? this.view.status !== "playing" : pageData().isOver && this.seats.shared;
    if (status === "refused" && !over) {
      this.refused = true;
      this.prompts.close(explain(problem), recall(`back.${this.game}`, "/"));
    }
    $("#connection").hidden = this.refused || !this.seats.lost;
  }
}

function nameOfQuestion({ seat, view }) {
  return `seat ${seat} turn ${view.turn}`;
}
