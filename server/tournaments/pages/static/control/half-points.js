// The points of a draw for the rounds that a latecomer missed.
import { desk, nameOfPlayer, send } from "/static/hall/control/desk.js";
import { tickBox } from "/static/hall/forms.js";
import { hint } from "/static/hall/parts.js";
import { figure, roundName } from "/static/hall/wording.js";
import { button, formDialog } from "/static/web/actions.js";
import { _ } from "/static/web/i18n.js";

const MOST_BUTTONS = 3;

/** @typedef {{round: number, table: number | null, points: number}} Score */
/** @typedef {{player: number, status: string, rounds: Score[]}} Standing */

/**
 * The standings of those who can be given such points.
 * @returns {Standing[]}
 */
function candidates() {
  const { view, standings } = /** @type {any} */ (desk);
  const allowed = view.format.open_field && view.commands.includes("give_half_point");
  if (!allowed || view.phase === "closed") return [];
  /** @type {Standing[]} */
  const rows = standings.rows;
  return rows.filter(({ status, rounds }) => status !== "disqualified" && rounds.some(({ table }) => !table));
}

/**
 * The entry of a player's menu, if the player has missed a round.
 * @param {number} player
 */
export function halfPointsEntry(player) {
  const standing = candidates().find((each) => each.player === player);
  return standing && [_("Points for a missed round"), () => halfPointsDialog(standing)];
}

/** A button for each player who has just come, and has had no table yet. */
export function halfPointsButtons() {
  const newcomers = candidates().filter(
    ({ status, rounds }) => status === "active" && rounds.every(({ table, points }) => !table && !points),
  );
  return newcomers.slice(0, MOST_BUTTONS).map((standing) => {
    const label = _("Points for a missed round: {name}", { name: nameOfPlayer(standing.player) });
    return button(label, () => halfPointsDialog(standing), { key: `half-points-${standing.player}` });
  });
}

/** @param {Standing} standing */
function halfPointsDialog({ player, rounds }) {
  const missed = rounds.filter(({ table }) => !table);
  const points = figure(/** @type {any} */ (desk).view.points.draw);
  const fields = [
    hint(_("Each round that you tick gives the points of a draw: {points}.", { points })),
    missed.map((score) => tickBox(roundName(score.round), { name: score.round, checked: score.points > 0 })),
  ];
  formDialog(nameOfPlayer(player), fields, _("Save"), async (ticked) => {
    for (const { round } of missed) await send("give_half_point", { round, player, given: round in ticked });
  });
}
