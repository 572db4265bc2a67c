// The list of members.
import { cardsAddress, club, presentMembers } from "/static/club/club.js";
import { importDialog } from "/static/club/import.js";
import { cardDialog, memberMenu } from "/static/club/member-dialogs.js";
import { linkButton } from "/static/hall/forms.js";
import { matching } from "/static/hall/names.js";
import { pageOf, pager, searchBox, startOver } from "/static/hall/paging.js";
import { cell, dataTable, heading, hint, named, panel, row, unseen } from "/static/hall/parts.js";
import { button, menuDialog } from "/static/web/actions.js";
import { fillWith, h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {import("/static/club/types.js").Member} Member */

const search = searchBox(_("Find a member"));
const [buttons, list] = [h("div"), h("div", { class: "stack" })];
const whole = panel(null, h("div", { class: "row spread" }, buttons, search), list);
let byRating = false;
let leftOpen = false;

export function membersTab() {
  if (!club.view.members.length) return panel(null, hint(_("Nobody here.")));
  const found = club.view.members.filter(matching(search.value));
  if (byRating) found.sort((a, b) => Math.sign(b.games) - Math.sign(a.games) || b.rating - a.rating);
  const [present, gone] = [false, true].map((wanted) => found.filter(({ left }) => left === wanted));
  const summary = h("summary", { "data-key": "left" }, _("Have left the club: {n}", { n: gone.length }));
  const former = h("details", { open: leftOpen, ontoggle: () => (leftOpen = former.open) }, summary, table("left", gone));
  fillWith(buttons, row(button(_("Import a class list"), importDialog, { picture: "plus" }), printButton()));
  fillWith(list, table("members", present), gone.length > 0 && former);
  return whole;
}

function printButton() {
  const groups = [...new Set(presentMembers().map(({ group }) => group))].filter(Boolean);
  if (groups.length < 2) return linkButton(_("Print the cards"), cardsAddress(), { picture: "print", newTab: true });
  /** @type {(label: string, query: Record<string, string>) => [string, () => unknown]} */
  const choice = (label, query) => [label, () => window.open(cardsAddress(query))];
  const choices = [choice(_("Everyone"), {}), ...groups.map((group) => choice(group, { group }))];
  return button(_("Print the cards"), () => menuDialog(_("Print the cards"), choices), { picture: "print" });
}

/**
 * @param {string} name
 * @param {Member[]} members
 */
function table(name, members) {
  if (!members.length) return hint(_("Nobody here."));
  const page = pageOf(name, members);
  const turn = () => {
    byRating = !byRating;
    return startOver();
  };
  const sort = button(`${_("Rating")}${byRating ? " ↓" : ""}`, turn, { style: "figure", key: `sort-${name}` });
  const rating = h("th", { scope: "col", class: "number", "aria-sort": byRating ? "descending" : "none" }, sort);
  const headings = [heading(_("Member")), heading(_("Events played"), "number roomy"), rating, heading(unseen(_("Actions")))];
  return [dataTable(name === "left" ? _("Have left the club: {n}", { n: members.length }) : _("Members"), headings, page.items.map(line), "members"), pager(name, page)];
}

/** @param {Member} member */
function line(member) {
  const { id, name, nickname, group, events, games, rating } = member;
  const details = h("small", { class: "muted remark" }, [group, member.club, nickname].filter(Boolean).join(" · "));
  /** @type {(label: string, act: (member: Member) => unknown, picture: string) => HTMLElement} */
  const action = (label, act, picture) => {
    const element = button("", () => act(member), { style: "quiet", picture, key: `${picture}-${id}`, title: label });
    element.append(h("span", { class: "roomy" }, label));
    return element;
  };
  return h(
    "tr",
    {},
    h("th", { scope: "row", class: "who" }, h("a", { href: `/members/${id}` }, named(name)), details),
    cell(events, "number roomy"),
    cell(games ? rating : "–", "number"),
    cell(h("div", { class: "row end" }, action(_("Card"), cardDialog, "phone"), action(_("Change"), memberMenu, "pencil"))),
  );
}
