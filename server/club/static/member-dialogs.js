// The dialogs about one member.
import { cardsAddress, change, club } from "/static/club/club.js";
import { field, linkButton, select } from "/static/hall/forms.js";
import { fetchElements, hint, row } from "/static/hall/parts.js";
import { button, confirmAction, formDialog, menuDialog } from "/static/web/actions.js";
import { openDialog } from "/static/web/dialog.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { organiserToken } from "/static/web/tokens.js";

/** @typedef {import("/static/club/types.js").Member} Member */

/** @param {Member} member */
export function memberMenu(member) {
  const { id, name, left } = member;
  /** @type {[string, () => unknown]} */
  const merging = [_("This child is on the list twice"), () => mergeDialog(member)];
  menuDialog(name, [
    [_("Correct the name, class or club"), () => editDialog(member)],
    [_("Replace a lost card"), () => replaceDialog(member)],
    [left ? _("Bring back") : _("Mark as having left"), () => change("PATCH", `/api/members/${id}`, { left: !left })],
    ...(club.view.members.length > 1 ? [merging] : []),
    [_("Erase this child everywhere"), () => location.assign(`/erase?member=${id}`)],
  ]);
}

/** @param {Member} member */
export async function cardDialog(member) {
  const card = await fetchElements(`/club/sheets/cards?player=${member.id}`, organiserToken());
  const advice = hint(_("Show it to this player only: it lets anyone play in their name."));
  const replace = button(_("Replace a lost card"), () => {
    dialog.close();
    replaceDialog(member);
  });
  const print = linkButton(_("Print"), cardsAddress({ player: member.id }), { picture: "print", newTab: true });
  const dialog = openDialog(member.name, [card, advice, row(print, replace)]);
}

/** @param {Member} member */
function replaceDialog(member) {
  confirmAction(member.name, _("The old card stops working, on every phone that has used it."), _("Make a new card"), async () => {
    await change("POST", `/api/members/${member.id}/card`);
    await cardDialog(member);
  });
}

/** @param {Member} member */
function editDialog({ id, name, group, club: school }) {
  const fields = [
    field(_("Real name"), h("input", { name: "name", value: name, maxlength: 200, required: true })),
    field(_("Class or age group"), h("input", { name: "group", value: group, maxlength: 120 })),
    field(_("Club or school"), h("input", { name: "club", value: school, maxlength: 120 })),
    hint(_("A corrected name reaches the earlier events too. A new class or club holds from the next event on.")),
  ];
  formDialog(name, fields, _("Save"), (values) => change("PATCH", `/api/members/${id}`, values));
}

/** @param {Member} member */
function mergeDialog(member) {
  /** @param {Member} each */
  const label = ({ name, group, nickname }) => `${name} (${[group, nickname].filter(Boolean).join(", ")})`;
  const others = club.view.members.filter(({ id }) => id !== member.id).sort((a, b) => a.name.localeCompare(b.name));
  const choices = [["", ""], ...others.map((each) => [each.id, label(each)])];
  const fields = [
    h("p", {}, _("{member} stays, with this nickname and this card.", { member: label(member) })),
    field(_("The duplicate"), select({ name: "duplicate", required: true }, choices, "")),
    hint(_("The duplicate's events pass to this member, and its card stops working. This cannot be undone. If both are in an event that is not finished, withdraw the spare one there first.")),
  ];
  formDialog(member.name, fields, _("Merge"), (values) => change("POST", `/api/members/${member.id}/merge`, values), "danger");
}
