// Lets bots play the set in the form, and charts their games as they come.
import { ask } from "/static/our_rules/requests.js";
import { button } from "/static/web/actions.js";
import { asNumber, asPercent, barChart } from "/static/web/charts.js";
import { $, fillWith, h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {{count: number, of: number, share: number | null, margin: number | null}} Share */
/**
 * @typedef {object} Balance
 * @property {number} games
 * @property {{golem: string, against: string, wins: Share}[]} pairs
 * @property {Share[]} seats
 * @property {Share} level
 * @property {number} median_rounds
 * @property {number[]} rounds
 * @property {Record<string, {per_game: number, games: Share}>} in_play
 */

/** @type {Record<string, string>} */
const PAIRS = {
  "sword/spear": _("The sword beats the spear"),
  "sword/armoured": _("The sword beats the armoured"),
  "spear/armoured": _("The spear beats the armoured"),
};
const GAMES_OFFERED = [10, 30, 100, 300];
const USUAL_GAMES = 100;
const BOTS = { hunter: _("A strong bot"), master: _("The strongest bot"), easy: _("An easy bot") };
/** @type {Record<string, string>} */
const IN_PLAY = {
  event_cards: _("An event card is drawn"),
  knights_stunned: _("A Knight is stunned"),
  knights_repelled: _("A Knight is repelled"),
  knights_blows: _("A Knight hurts a Golem"),
  chest_entries: _("A Golem enters the chest's tile"),
};

/**
 * @param {string} label
 * @param {Share} share
 * @param {string} [note]
 */
const bar = (label, { share, margin }, note) => ({ label, value: share ?? 0, margin: margin ?? 0, note });

/** @param {Balance} balance */
function charts({ games, pairs, seats, level, median_rounds: median, rounds, in_play: inPlay }) {
  const shares = { max: 1, format: asPercent };
  const byGolem = pairs.map(({ golem, against, wins }) => bar(PAIRS[`${golem}/${against}`], wins));
  const bySeat = seats.map((wins, index) => ({ ...bar(_("Seat {seat}", { seat: index + 1 }), wins), style: `seat-${index + 1}` }));
  const happenings = Object.entries(inPlay).map(([name, each]) =>
    bar(IN_PLAY[name], each.games, _("{n} a game", { n: asNumber(each.per_game) })),
  );
  const lengths = rounds.map((count, index) => ({ label: _("Round {round}", { round: index + 1 }), value: count / games }));
  const drawn = [
    barChart({ title: _("Wins by Golem"), bars: byGolem, mark: 0.5, ...shares }),
    barChart({ title: _("Wins by seat"), bars: bySeat, mark: 0.5, ...shares }),
    barChart({ title: _("Games in which…"), bars: [bar(_("The result is level"), level), ...happenings], ...shares }),
    barChart({ title: _("The last round (median: {n})", { n: asNumber(median) }), bars: lengths, format: asPercent }),
  ];
  const reading = _("Wins are shares of the decided games. The true share lies within the margin 95 times in 100, so a bar whose margin crosses the dashed line may well be fair.");
  return [h("div", { class: "charts" }, drawn), h("p", { class: "muted small" }, reading)];
}

export class BalancePanel {
  /**
   * @param {() => import("/static/our_rules/requests.js").Rules} rules
   * @param {number} mostGames
   */
  constructor(rules, mostGames) {
    this.rules = rules;
    this.runs = 0;
    const counts = [...GAMES_OFFERED, mostGames].map((n) => h("option", { value: n, selected: n === USUAL_GAMES }, n));
    this.games = h("select", { name: "games" }, counts);
    this.bot = h("select", { name: "bot" }, Object.entries(BOTS).map(([value, name]) => h("option", { value }, name)));
    this.startButton = button(_("Let bots play"), () => this.play(), { picture: "robot" });
    this.stopButton = button(_("Stop"), () => this.stop(), { picture: "pause" });
    fillWith(
      $("#balance-controls"),
      h("label", { class: "field" }, _("Bot"), this.bot),
      h("label", { class: "field" }, _("Games for each pair"), this.games),
      this.startButton,
      this.stopButton,
    );
    this.stop();
  }

  async play() {
    const run = (this.runs += 1);
    const wanted = Object.keys(PAIRS).length * Number(this.games.value);
    const body = { rules: this.rules(), bot: this.bot.value, played: /** @type {unknown[]} */ ([]) };
    [this.startButton.hidden, this.stopButton.hidden] = [true, false];
    fillWith($("#balance-charts"));
    try {
      for (this.tell(0, wanted); body.played.length < wanted; this.tell(body.played.length, wanted)) {
        const { played, balance } = await ask("/our-rules/balance", body);
        if (run !== this.runs) return;
        body.played.push(...played);
        fillWith($("#balance-charts"), charts(balance));
      }
    } finally {
      this.stop();
    }
  }

  /**
   * @param {number} done
   * @param {number} wanted
   */
  tell(done, wanted) {
    const text = _("Games played: {done} of {wanted}", { done, wanted });
    fillWith($("#balance-progress"), h("progress", { value: done, max: wanted, "aria-hidden": true }), text);
  }

  stop() {
    this.runs += 1;
    [this.startButton.hidden, this.stopButton.hidden] = [false, true];
  }

  /** The charts stay, to compare with, but they are no longer of the set in the form. */
  outdate() {
    this.stop();
    const drawn = $("#balance-charts").hasChildNodes();
    fillWith($("#balance-progress"), drawn && h("p", { class: "notice" }, _("The set has changed since these games.")));
  }
}
