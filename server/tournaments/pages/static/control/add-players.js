// Enters players from a class list, or from the club's members.
import { addMembersDialog, clubMembers } from "/static/hall/control/club-members.js";
import { change, desk, isOrganiser, wholeView } from "/static/hall/control/desk.js";
import { showNewCards } from "/static/hall/control/new-cards.js";
import { cardDialog } from "/static/hall/control/player-dialogs.js";
import { entrants, nameKey } from "/static/hall/names.js";
import { badge, row } from "/static/hall/parts.js";
import { RosterDialog } from "/static/hall/roster-dialog.js";
import { button } from "/static/web/actions.js";
import { toast } from "/static/web/dom.js";
import { _, ngettext } from "/static/web/i18n.js";

/** @typedef {import("/static/hall/roster-dialog.js").Line} Line */

/**
 * What to say beside a line of the list.
 * @param {{name: string}[]} players
 * @param {{name: string}[]} members
 */
export function nameCheck(players, members) {
  const [entered, known] = [players, members].map((people) => new Set(people.map(({ name }) => nameKey(name))));
  return (/** @type {Line} */ { name }) => ({
    doubt: entered.has(nameKey(name)) && _("Already entered"),
    remark: known.has(nameKey(name)) && badge(_("A member has this name. Added here, they play as a guest."), "warn"),
  });
}

export async function addPlayersDialog() {
  const [view, members] = await Promise.all([wholeView(), clubMembers()]);
  const check = nameCheck(entrants(view), members);
  const toMembers = () => {
    roster.dialog.close();
    return addMembersDialog(members);
  };
  /** @type {RosterDialog} */
  const roster = new RosterDialog({
    title: _("Add players"),
    token: desk.token,
    intro: members.length > 0 && row(button(_("Add club members"), toMembers, { style: "primary", picture: "people" })),
    check: async (lines) => lines.map(check),
    yes: (n) => ngettext("Add {n} player", "Add {n} players", n),
    enter,
  });
}

/**
 * @param {Line[]} lines
 * @param {string} key
 * @param {() => void} close
 */
async function enter(lines, key, close) {
  const players = lines.map(({ name, group, club, nickname }) => ({ name, group, club, nickname }));
  const { cards } = await change("/players", { body: { players }, key });
  close();
  if (!isOrganiser()) showNewCards(cards);
  // One name at a time is a latecomer at the desk, who needs a card now.
  else if (cards.length === 1) await cardDialog(cards[0].player);
  else toast(ngettext("{n} player added.", "{n} players added.", cards.length), "good");
}
