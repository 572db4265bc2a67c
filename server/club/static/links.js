// Says which member each player of an event is, starting from suggestions by name.
import { call, change, club, reload } from "/static/club/club.js";
import { select } from "/static/hall/forms.js";
import { badge, hint, named, row } from "/static/hall/parts.js";
import { button, formDialog } from "/static/web/actions.js";
import { showDialog } from "/static/web/dialog.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {import("/static/hall/names.js").Named & {player: number, member: string | null, fixed: boolean, suggestions: string[], sure: boolean}} Link */
/** @typedef {{link: Link, chooser: HTMLSelectElement}} Line */

const NEW = "new";

/** @param {import("/static/club/types.js").Member} member */
const option = ({ id, name, group }) => h("option", { value: id }, group ? `${name} (${group})` : name);

/** @param {import("/static/club/types.js").ClubEvent} event */
export async function linksDialog({ id, title }) {
  const path = `/api/tournaments/${id}/members`;
  /** @type {Link[]} */
  const all = (await call(path)).players;
  const taken = new Set(all.filter(({ fixed }) => fixed).map(({ member }) => member));
  const free = new Map(club.view.members.filter((each) => !taken.has(each.id)).map((each) => [each.id, each]));
  // An erased member is on no list, and their link stays as it is.
  const open = all.filter(({ fixed, member }) => !fixed && (!member || free.has(member)));
  if (!open.length) return showDialog(title, h("p", {}, _("Every player of this event was entered as a member.")));
  const lines = open.map((link) => ({ link, chooser: chooserFor(link, free) }));
  const addTheRest = () => lines.forEach(({ chooser }) => (chooser.value ||= NEW));
  const fields = [
    hint(_("Where just one member has the player's name, that member is chosen already. Nothing changes in the event itself.")),
    h("ul", { class: "plain-list club-list links" }, lines.map(drawn)),
    row(button(_("Make members of the rest"), addTheRest, { picture: "plus" })),
  ];
  async function save() {
    await makeMembers(lines.filter(({ chooser }) => chooser.value === NEW));
    await change("PATCH", path, { links: lines.map(({ link, chooser }) => ({ player: link.player, member: chooser.value || null })) });
  }
  return formDialog(title, fields, _("Save"), save).classList.add("wide");
}

/**
 * The other members are added when it is first used: a long list in every line would stall the page.
 * @param {Link} link
 * @param {Map<string, import("/static/club/types.js").Member>} free
 * @returns {HTMLSelectElement}
 */
function chooserFor({ name, member, suggestions, sure }, free) {
  const likely = (member ? [member] : suggestions).flatMap((id) => free.get(id) ?? []);
  const chooser = select({ "aria-label": name }, [["", _("Not a member")], [NEW, _("Add as a new member")]], "");
  if (likely.length) chooser.append(h("optgroup", { label: _("Suggested") }, likely.map(option)));
  const others = h("optgroup", { label: _("Members") });
  const fill = () => others.parentNode || chooser.appendChild(others).append(...[...free.values()].filter((each) => !likely.includes(each)).map(option));
  for (const type of ["pointerdown", "focus"]) chooser.addEventListener(type, fill);
  chooser.value = member ?? (sure ? suggestions[0] : "");
  return chooser;
}

/** @param {Line} line */
function drawn({ link, chooser }) {
  const likeliest = !chooser.value && club.view.members.find(({ id }) => id === link.suggestions[0]);
  const details = h("small", { class: "muted remark" }, [link.group, link.nickname].filter(Boolean).join(" · "));
  const doubt = likeliest && badge(_("Perhaps {name}", likeliest), "warn");
  return h("li", { class: "row spread" }, h("div", { class: "event" }, named(link.name), " ", doubt, details), chooser);
}

/**
 * Each keeps the nickname that they played under, unless a member has it.
 * @param {Line[]} lines
 */
async function makeMembers(lines) {
  if (!lines.length) return;
  const taken = new Set(club.view.members.map(({ nickname }) => nickname.toLowerCase()));
  /** @param {Line} line */
  const asMember = ({ link }) => {
    const nickname = taken.has(link.nickname.toLowerCase()) ? null : link.nickname;
    return { name: link.name, group: link.group, club: link.club, nickname, namesake: true };
  };
  const { members } = await call("/api/members", { body: { members: lines.map(asMember) } });
  // If the links are then refused, saving again must not make these members twice.
  lines.forEach(({ chooser }, index) => {
    chooser.append(option(members[index]));
    chooser.value = members[index].id;
  });
  await reload();
}
