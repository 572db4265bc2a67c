// Imports a class list, after showing whom it adds and whom it updates.
import { call, cardsAddress, change, club } from "/static/club/club.js";
import { linkButton, tickBox } from "/static/hall/forms.js";
import { badge, hint, row } from "/static/hall/parts.js";
import { RosterDialog } from "/static/hall/roster-dialog.js";
import { showDialog } from "/static/web/dialog.js";
import { h, toast } from "/static/web/dom.js";
import { _, ngettext } from "/static/web/i18n.js";
import { organiserToken } from "/static/web/tokens.js";

/** @typedef {import("/static/hall/roster-dialog.js").Line & {namesake?: boolean}} Line */
/** @typedef {{club: string, group: string, changes: boolean}} Match */

// Their ids must fit an address.
const MOST_PRINTED_APART = 200;

/** @param {Line[]} lines */
const asMembers = (lines) => lines.map((line) => ({ name: line.name, group: line.group, club: line.club, nickname: line.nickname, namesake: line.namesake }));

export function importDialog() {
  return new RosterDialog({
    title: _("Import a class list"),
    token: organiserToken(),
    intro: club.view.members.length > 0 && hint(_("Whoever is a member already keeps their nickname and card. Nobody is taken off the list.")),
    check,
    yes: (n) => ngettext("Import {n} name", "Import {n} names", n),
    enter,
  });
}

/** @param {Line[]} lines */
async function check(lines) {
  if (!club.view.members.length) return lines.map(() => ({}));
  /** @type {{matches: (Match | null)[]}} */
  const { matches } = await call("/api/members/matches", { body: { members: asMembers(lines) } });
  return matches.map((match, index) => ({ remark: match ? known(lines[index], match) : badge(_("New member"), "good") }));
}

/**
 * A child of this name in another class may have moved up, or be someone else.
 * @param {Line} line
 * @param {Match} match
 */
function known(line, match) {
  if (!match.changes) return badge(_("Already a member"));
  const before = [match.group, match.club].filter(Boolean).join(", ");
  const onchange = () => (line.namesake = !line.namesake);
  return [badge(before ? _("A member, until now in {before}", { before }) : _("Already a member"), "warn"), tickBox(_("No, this is another child"), { onchange })];
}

/**
 * @param {Line[]} lines
 * @param {string} _key Importing twice doubles nobody.
 * @param {() => void} close
 */
async function enter(lines, _key, close) {
  const before = new Set(club.view.members.map(({ id }) => id));
  /** @type {{members: {id: string}[]}} */
  const { members } = await change("POST", "/api/members", { members: asMembers(lines) });
  close();
  const added = members.map(({ id }) => id).filter((id) => !before.has(id));
  const text = _("New members: {added}. Already in the club: {known}.", { added: added.length, known: members.length - added.length });
  if (!before.size || !added.length) return toast(text, "good");
  const address = cardsAddress(added.length > MOST_PRINTED_APART ? {} : { player: added.join(",") });
  const print = linkButton(_("Print the new cards"), address, { style: "primary", picture: "print", newTab: true });
  return showDialog(_("The list is imported"), [h("p", {}, text), row(print)]);
}
