// Imports a class list, after showing whom it adds and whom it updates.
import { call, cardsAddress, change, club, presentMembers } from "/static/club/club.js";
import { linkButton, tickBox } from "/static/hall/forms.js";
import { badge, hint, row } from "/static/hall/parts.js";
import { RosterDialog } from "/static/hall/roster-dialog.js";
import { showDialog } from "/static/web/dialog.js";
import { h, toast } from "/static/web/dom.js";
import { _, ngettext } from "/static/web/i18n.js";
import { organiserToken } from "/static/web/tokens.js";

/** @typedef {import("/static/hall/roster-dialog.js").Line & {namesake?: boolean, member?: string | null, leaver?: string | null, question?: HTMLElement}} Line */
/** @typedef {{member: string, club: string, group: string, changes: boolean}} Match */

// Their ids must fit an address.
const MOST_PRINTED_APART = 200;

/** @param {Line[]} lines */
const asMembers = (lines) => lines.map((line) => ({ name: line.name, group: line.group, club: line.club, nickname: line.nickname, namesake: line.namesake, member: line.member }));

export function importDialog() {
  return new RosterDialog({
    title: _("Import a class list"),
    token: organiserToken(),
    intro: club.view.members.length > 0 && hint(_("Whoever is a member already keeps their nickname and card. Nobody is taken off the list.")),
    check,
    questions,
    yes: (n) => ngettext("Import {n} name", "Import {n} names", n),
    enter,
  });
}

/** @param {Line[]} lines */
async function check(lines) {
  if (!club.view.members.length) return lines.map(() => ({}));
  /** @type {{matches: (Match | null)[], similar: (string | null)[]}} */
  const { matches, similar } = await call("/api/members/matches", { body: { members: asMembers(lines) } });
  const moves = matches.map((match, index) => match?.changes && JSON.stringify([match.group, match.club, lines[index].group, lines[index].club]));
  return matches.map((match, index) => {
    const line = lines[index];
    if (!match) return newcomer(line, presentMembers().find(({ id }) => id === similar[index]));
    const alone = moves.indexOf(moves[index]) === moves.lastIndexOf(moves[index]);
    return { ...known(line, match, alone), leaver: line.left && presentMembers().some(({ id }) => id === match.member) ? match.member : null };
  });
}

/**
 * @param {Line} line
 * @param {import("/static/club/types.js").Member} [like]
 */
function newcomer(line, like) {
  if (!like) return { remark: badge(_("New member"), "good") };
  const onchange = () => (line.member = line.member ? null : like.id);
  const member = [like.name, like.group].filter(Boolean).join(", ");
  const question = tickBox(_("“{name}” is the member {member}", { name: line.name, member }), { onchange });
  return { remark: badge(_("Perhaps {name}", like), "warn"), question };
}

/**
 * A child of this name in another class may have moved, or be someone else. A whole class has moved up.
 * @param {Line} line
 * @param {Match} match
 * @param {boolean} alone
 */
function known(line, match, alone) {
  const before = [match.group, match.club].filter(Boolean).join(", ");
  if (!match.changes) return { remark: badge(_("Already a member")) };
  const remark = badge(before ? _("A member, until now in {before}", { before }) : _("Already a member"), "warn");
  const onchange = () => (line.namesake = !line.namesake);
  if (!alone || !before) return { remark: [remark, tickBox(_("No, this is another child"), { onchange })] };
  const now = [line.group, line.club].filter(Boolean).join(", ") || before;
  return { remark, question: tickBox(_("{name} of {now} is another child than the member of {before}", { name: line.name, now, before }), { onchange }) };
}

/**
 * What must not be missed, since on a laptop the names lie below the dialog's edge.
 * @param {Line[]} lines
 * @param {Line[]} unticked
 */
function questions(lines, unticked) {
  const leavers = unticked.filter(({ leaver }) => leaver);
  const asked = lines.flatMap(({ question }) => question ?? []);
  const names = leavers.map(({ name }) => name).join(", ");
  return [
    asked.length > 0 && h("div", { class: "notice" }, h("strong", {}, _("Tick what is true, so that each child has one card:")), asked.map((each) => h("div", {}, each))),
    leavers.length > 0 && h("p", { class: "notice" }, _("These members will be marked as having left: {names}.", { names })),
  ];
}

/**
 * @param {Line[]} lines
 * @param {string} _key Importing twice doubles nobody.
 * @param {() => void} close
 * @param {Line[]} unticked
 */
async function enter(lines, _key, close, unticked) {
  for (const { leaver } of unticked) if (leaver) await call(`/api/members/${leaver}`, { method: "PATCH", body: { left: true } });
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
