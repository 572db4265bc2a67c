// An attempt at the table's own prompts. Its moves live in this tab's history, so a reload keeps them.
import { askProgram } from "/static/table/ask-program.js";
import { askSwap, askThief } from "/static/table/ask-swap-or-steal.js";
import { Draft } from "/static/table/draft.js";
import { showScenes } from "/static/table/playback.js";
import { showPlayers } from "/static/table/players.js";
import { outcomeTable, verdictOf } from "/static/trying/outcome.js";
import { api, explain } from "/static/web/api.js";
import { openDialog } from "/static/web/dialog.js";
import { $, h, icon, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {{round: number, seat: number, bot: string | null, moves: object[]}} Attempt */

/** @type {Record<string, (prompt: any) => void>} */
const ASKS = { program: askProgram, chest: askSwap, market: askSwap, thief: askThief };
const BOTS = { easy: _("An easy bot"), hunter: _("A strong bot"), master: _("The strongest bot") };
// Drafts are kept by game, and no game has this id.
const GAME = "practice";

const { address, chosen, program, replay, view: opening } = pageData();
/** @type {(path: string, body: object) => Promise<any>} */
const post = (path, body) => api(address + path, /** @type {{}} */ ({ body }));

export class Practice {
  /** @param {import("/static/table/prompts.js").Prompts} prompts */
  constructor(prompts) {
    this.prompts = prompts;
    this.seats = { holds: (/** @type {number} */ seat) => seat === chosen.seat };
    /** @type {Attempt} */
    this.attempt = history.state ?? { ...chosen, moves: [] };
    this.screens = 0;
    if (!history.state) this.layOut(program ?? []);
    this.resume(this.attempt);
  }

  /**
   * Puts cards into the first round's program, for the reader to change or to play.
   * @param {string[][]} lines
   */
  layOut(lines) {
    Draft.forget(GAME, chosen.seat);
    const draft = new Draft(GAME, chosen.seat, opening);
    Object.assign(draft.lines, lines);
    draft.save();
  }

  /** @param {Attempt} attempt */
  async resume(attempt) {
    try {
      await this.show(attempt, await post("", { ...attempt, shown: attempt.moves.length }));
    } catch (problem) {
      const again = h("button", { class: "primary", onclick: () => this.resume(attempt) }, icon("again"), _("Try again"));
      this.present("trouble", opening, ({ show }) => show(explain(problem), "", h("div", { class: "next" }, again, backLink())));
    }
  }

  /**
   * A refusal goes to the prompt that asked, which stays open.
   * @param {object} command
   */
  async send(command) {
    const { moves, seat } = this.attempt;
    const attempt = { ...this.attempt, moves: [...moves, { seat, command }] };
    await this.show(attempt, await post("", { ...attempt, shown: moves.length }));
  }

  /**
   * @param {Attempt} attempt
   * @param {any} progress
   */
  async show(attempt, { moves, scenes, view, tried, played }) {
    this.attempt = { ...attempt, moves };
    history.replaceState(this.attempt, "");
    $("#rival").textContent = attempt.bot ? _("A bot plays against you.") : _("Rivals play as they did.");
    if (scenes.length) await showScenes(this.prompts, this.seats, scenes);
    if (tried) return this.finish(view, tried, played);
    const { ask } = view.waiting.find((/** @type {{seat: number}} */ { seat }) => seat === attempt.seat);
    this.present(ask, view, ASKS[ask]);
  }

  /**
   * @param {any} view
   * @param {import("/static/trying/outcome.js").Standing} tried
   * @param {import("/static/trying/outcome.js").Standing | null} played
   */
  finish(view, tried, played) {
    const { seat } = this.attempt;
    const goesOn = view.status === "playing" && !view.players[seat - 1].out;
    const next = [
      h("button", { class: "primary", onclick: () => this.startAgain() }, icon("again"), _("Try again")),
      goesOn ? h("button", { onclick: () => this.chooseBot() }, icon("robot"), _("Play on")) : backLink(),
    ];
    const hint = played && _("Lives and your chance to win, after this round.");
    // The heading names the round that has ended, and not the one that would follow.
    const ended = view.status === "playing" ? { ...view, round: view.round - 1, waiting: [] } : view;
    this.present("result", ended, ({ show }) =>
      show(verdictOf(seat, tried, played), hint, outcomeTable(tried, played), h("div", { class: "next" }, next)),
    );
  }

  startAgain() {
    this.layOut(/** @type {any} */ (this.attempt.moves[0]).command.lines);
    this.resume({ ...chosen, moves: [] });
  }

  chooseBot() {
    /** @param {[string, string]} bot */
    const choice = ([bot, name]) => {
      const onclick = () => {
        dialog.close();
        this.resume({ ...this.attempt, bot });
      };
      return h("button", { onclick }, icon("robot"), name);
    };
    const dialog = openDialog(_("Who plays against you?"), h("div", { class: "menu" }, Object.entries(BOTS).map(choice)));
  }

  /**
   * @param {string} ask
   * @param {any} view
   * @param {(prompt: any) => void} open
   */
  present(ask, view, open) {
    const { attempt } = this;
    /** @param {unknown} lines */
    const preview = (lines) => post("/preview", { attempt: { ...attempt, shown: attempt.moves.length }, draft: { lines } });
    const context = { game: GAME, seat: attempt.seat, ask, view, preview, send: this.send.bind(this) };
    showPlayers(view, this.seats);
    this.prompts.present(`screen ${this.screens++}`, context, open);
  }
}

function backLink() {
  return h("a", { class: "button", href: replay }, _("Back to the replay"));
}
