// Tells a player what was done for them when time ran out, which the board alone would not.
// What is unread is kept on the device, so it outlasts a lost connection and a closed page.
import { _ } from "/static/web/i18n.js";
import { showMessage } from "/static/web/messages.js";
import { recall, remember } from "/static/web/storage.js";

/** @typedef {keyof typeof OUTCOMES} Outcome */
/** @typedef {{outcome: Outcome, round: number}} TimeOut */
/**
 * @typedef {object} Heard One seat's records, as far as `seq`.
 * @property {number} seq
 * @property {number} round
 * @property {number | null} draftSent The turn in which the page has sent the draft for its player.
 * @property {TimeOut[]} unread
 */
/** @typedef {{seq: number, type: string, data: any}} GameRecord */
/** @typedef {{round: number, waiting: {seat: number, ask: string}[], players: {name: string}[]}} View */

const OUTCOMES = {
  draft: _("Time was nearly up, so your draft was handed in as your program."),
  idle: _("Time ran out before your program came. Your draft was not used, so your Golem stood still."),
  unchanged: _("Time ran out, so your program stayed as it was."),
  chosen: _("Time ran out, so the game chose for you."),
  resigned: _("Time ran out, and that counts as resigning. No draft was used."),
  stopped: _("Time ran out for everyone, so the game was stopped. No draft was used."),
};

/**
 * @param {{by: string, ask: string | null, command: {type: string}, turn: number}} given
 * @param {number | null} draftSent
 * @returns {Outcome | null}
 */
function outcomeOf({ by, ask, command, turn }, draftSent) {
  if (by !== "clock") return ask === "program" && turn === draftSent ? "draft" : null;
  if (command.type === "resign") return "resigned";
  if (command.type === "stop") return "stopped";
  if (ask === "program") return "idle";
  return ask === "chest" || ask === "market" ? "unchanged" : "chosen";
}

/** @param {TimeOut[]} timeOuts */
function when(timeOuts) {
  const rounds = [...new Set(timeOuts.map(({ round }) => round))];
  return rounds.map((round) => (round ? _("Round {round}", { round }) : _("Set-up"))).join(", ");
}

export class TimeOuts {
  /**
   * @param {string} game
   * @param {number[]} seats Those of this device.
   */
  constructor(game, seats) {
    this.game = game;
    this.seats = seats;
    /** @type {Map<string, HTMLElement>} By their text. */
    this.shown = new Map();
    /** @type {Set<string>} */
    this.missedTurns = new Set();
  }

  /**
   * @param {number} seat
   * @returns {Heard}
   */
  heard(seat) {
    return recall(`time-outs.${this.game}.${seat}`) ?? { seq: 0, round: 0, draftSent: null, unread: [] };
  }

  /**
   * @param {number} seat
   * @param {Partial<Heard>} changes
   */
  keep(seat, changes) {
    remember(`time-outs.${this.game}.${seat}`, { ...this.heard(seat), ...changes });
  }

  /**
   * @param {number} seat
   * @param {GameRecord[]} records As that seat sees them: a spectator's do not say who gave a program.
   */
  hear(seat, records) {
    const heard = this.heard(seat);
    for (const { seq, type, data } of records) {
      const own = type === "command_accepted" && (data.seat ?? seat) === seat;
      const outcome = own && outcomeOf(data, heard.draftSent);
      if (outcome && data.by === "clock") this.missedTurns.add(`${seat} ${data.turn}`);
      if (seq <= heard.seq) continue;
      heard.seq = seq;
      if (type === "round_started") heard.round = data.round;
      if (outcome) heard.unread.push({ outcome, round: heard.round });
    }
    this.keep(seat, heard);
  }

  /**
   * @param {number} seat
   * @param {number} turn
   */
  ranOut(seat, turn) {
    return this.missedTurns.has(`${seat} ${turn}`);
  }

  /**
   * That a Golem will stand still is a secret from someone at this device who has yet to hand in.
   * @param {TimeOut} timeOut
   * @param {View} view
   */
  isSecret({ outcome, round }, view) {
    const writing = view.waiting.some(({ seat, ask }) => ask === "program" && this.seats.includes(seat));
    return this.seats.length > 1 && writing && round >= view.round && ["draft", "idle"].includes(outcome);
  }

  /**
   * Those whose time has ended, and who will be told the rest when the round runs.
   * @param {View} view
   */
  namesKeptWaiting(view) {
    const seats = this.seats.filter((seat) => this.heard(seat).unread.some((one) => this.isSecret(one, view)));
    return seats.map((seat) => view.players[seat - 1].name).join(", ");
  }

  /** @param {View} view */
  show(view) {
    const due = new Map(this.seats.flatMap((seat) => this.messagesFor(seat, view)));
    for (const [text, message] of this.shown) {
      if (due.has(text)) continue;
      message.remove();
      this.shown.delete(text);
    }
    for (const [text, onRead] of due) {
      if (!this.shown.has(text)) this.shown.set(text, showMessage(text, onRead));
    }
  }

  /**
   * One for each outcome, so that a long absence does not cover the board.
   * @param {number} seat
   * @param {View} view
   * @returns {[string, () => void][]} Each text, and what marks it as read.
   */
  messagesFor(seat, view) {
    const open = this.heard(seat).unread.filter((one) => !this.isSecret(one, view));
    const whose = this.seats.length > 1 ? `${view.players[seat - 1].name}. ` : "";
    return [...new Set(open.map(({ outcome }) => outcome))].map((outcome) => {
      const told = open.filter((one) => one.outcome === outcome);
      const text = `${whose}${when(told)}. ${OUTCOMES[outcome]}`;
      /** @param {TimeOut} one */
      const isUntold = (one) => one.outcome !== outcome || !told.some(({ round }) => round === one.round);
      const onRead = () => {
        this.shown.delete(text);
        this.keep(seat, { unread: this.heard(seat).unread.filter(isUntold) });
      };
      return [text, onRead];
    });
  }
}
