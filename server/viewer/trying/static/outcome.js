// How an attempt ended, beside how the real round did.
import { hearts, seatMark } from "/static/web/cards.js";
import { asPercent } from "/static/web/charts.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {{view: any, chance: number}} Standing */

// A smaller change of the chance is not worth calling better or worse.
const NOTABLE = 0.03;

/**
 * @param {number} seat
 * @param {Standing} tried
 * @param {Standing | null} played
 */
export function verdictOf(seat, { view, chance }, played) {
  /** @type {number[] | null} */
  const places = view.places;
  if (places?.[seat - 1] === 1) return places.filter((place) => place === 1).length > 1 ? _("A draw!") : _("You win!");
  if (places || view.players[seat - 1].out) return _("You lose this time");
  if (!played) return _("The round is over");
  if (Math.abs(chance - played.chance) < NOTABLE) return _("Much as in the real game");
  return chance > played.chance ? _("Better than the real game!") : _("The real game went better");
}

/**
 * @param {Standing} tried
 * @param {Standing | null} played
 */
export function outcomeTable(tried, played) {
  const columns = played ? [played, tried] : [tried];
  /** @type {(view: any, seat: number) => HTMLElement} */
  function lives(view, seat) {
    const { golem, damage, out } = view.players[seat - 1];
    return h("td", {}, out ? _("out") : hearts({ lives: view.golems[golem].lives, damage }));
  }
  /** @param {{seat: number, name: string}} player */
  function row({ seat, name }) {
    const heading = h("th", { scope: "row" }, seatMark(seat), h("bdi", {}, name));
    return h("tr", {}, heading, columns.map(({ view }) => lives(view, seat)));
  }
  const titles = [played && h("th", { scope: "col" }, _("Real game")), h("th", { scope: "col" }, _("Your try"))];
  const chances = columns.map(({ chance }) => h("td", {}, asPercent(chance)));
  const chance = h("tr", { class: "chance" }, h("th", { scope: "row" }, _("Your chance")), chances);
  const body = h("tbody", {}, tried.view.players.map(row), played && chance);
  return h("table", { class: "outcomes" }, h("thead", {}, h("tr", {}, h("td", {}), titles)), body);
}
