// The points of a draw for the rounds that a latecomer missed.
import { desk, nameOfPlayer, send } from "/static/hall/control/desk.js";
import { tickBox } from "/static/hall/forms.js";
import { hint } from "/static/hall/parts.js";
import { figure, roundName } from "/static/hall/wording.js";
import { button, formDialog } from "/static/web/actions.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {{number: number, status: string, removed: boolean, missed: {round: number, points: number}[]}} Player */

function areAllowed() {
  const { view } = /** @type {any} */ (desk);
  return view.format.open_field && view.commands.includes("give_half_point") && view.phase !== "closed";
}

/**
 * The entry of a player's menu, if the player has missed a round.
 * @param {Player} player
 */
export function halfPointsEntry(player) {
  const { status, missed, removed } = player;
  const offered = areAllowed() && status !== "disqualified" && !removed && missed.length > 0;
  return offered && [_("Points for a missed round"), () => halfPointsDialog(player)];
}

/** A button for each player who has just come, and has had no table yet. */
export function halfPointsButtons() {
  /** @type {Player[]} */
  const newcomers = areAllowed() ? /** @type {any} */ (desk).view.desk.newcomers : [];
  return newcomers.map((player) => {
    const label = _("Points for a missed round: {name}", { name: nameOfPlayer(player.number) });
    return button(label, () => halfPointsDialog(player), { key: `half-points-${player.number}` });
  });
}

/** @param {Player} player */
function halfPointsDialog({ number: player, missed }) {
  const points = figure(/** @type {any} */ (desk).view.points.draw);
  const fields = [
    hint(_("Each round that you tick gives the points of a draw: {points}.", { points })),
    missed.map((score) => tickBox(roundName(score.round), { name: score.round, checked: score.points > 0 })),
  ];
  formDialog(nameOfPlayer(player), fields, _("Save"), async (ticked) => {
    for (const { round } of missed) await send("give_half_point", { round, player, given: round in ticked });
  });
}
