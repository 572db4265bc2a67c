// Moves a player who was entered in the wrong section of a championship.
import { desk, isInPlay, nameOfPlayer } from "/static/hall/control/desk.js";
import { CARD_ADVICE } from "/static/hall/control/player-dialogs.js";
import { field, linkButton, select } from "/static/hall/forms.js";
import { fetchSheet, hint, row } from "/static/hall/parts.js";
import { formDialog } from "/static/web/actions.js";
import { api } from "/static/web/api.js";
import { openDialog } from "/static/web/dialog.js";
import { toast } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {{tournament: string, player: number, name: string, member: string | null}} Card */

/**
 * A line of the player's menu.
 * @param {{number: number, has_had_seat: boolean, removed: boolean}} player
 */
export function moveEntry({ number, has_had_seat, removed }) {
  const { section } = /** @type {any} */ (desk).view;
  const mayMove = section && isInPlay() && !has_had_seat && !removed;
  return mayMove && [_("Move to another section"), () => moveDialog(section.championship, number)];
}

/**
 * @param {string} championship
 * @param {number} player
 */
async function moveDialog(championship, player) {
  const path = `/api/championships/${championship}`;
  /** @type {{sections: {id: string, name: string}[]}} */
  const { sections } = await api(`${path}?schools=false`);
  const others = sections.filter(({ id }) => id !== desk.id).map(({ id, name }) => [id, name]);
  const fields = [
    field(_("Section"), select({ name: "to", required: true }, others)),
    hint(_("The player keeps their nickname and gets a new card. A member of the club keeps their card too.")),
  ];
  formDialog(nameOfPlayer(player), fields, _("Move the player"), async ({ to }) => {
    const { cards } = await api(`${path}/moves`, { body: { tournament: desk.id, player, to }, token: desk.token });
    if (cards[0] && !cards[0].member) await showCard(cards[0]);
    else toast(_("The player is moved."), "good");
  });
}

/**
 * Of any section.
 * @param {Card} card
 */
export async function showCard({ tournament, player, name }) {
  const print = linkButton(_("Print"), `/tournaments/${tournament}/print/cards?player=${player}`, { picture: "print", newTab: true });
  openDialog(name, [await fetchSheet(tournament, "cards", { player }, desk.token), hint(CARD_ADVICE), row(print)]);
}
