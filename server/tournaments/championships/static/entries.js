// Enters one class list, or the club's members, into the whole championship.
import { Placement } from "/static/championships/placement.js";
import { callSection, sendToEach } from "/static/championships/together.js";
import { clubMembers } from "/static/hall/control/club-members.js";
import { nameCheck } from "/static/hall/control/add-players.js";
import { change, desk } from "/static/hall/control/desk.js";
import { showCard } from "/static/hall/control/moves.js";
import { memberPicker } from "/static/hall/member-picker.js";
import { entrants } from "/static/hall/names.js";
import { row } from "/static/hall/parts.js";
import { notePrinted, printedFor } from "/static/hall/printed.js";
import { RosterDialog } from "/static/hall/roster-dialog.js";
import { button, formDialog } from "/static/web/actions.js";
import { Problem, randomKey } from "/static/web/api.js";
import { fillWith, h, toast } from "/static/web/dom.js";
import { _, ngettext } from "/static/web/i18n.js";

/** @typedef {import("/static/championships/following.js").Screen} Screen */
/** @typedef {import("/static/hall/member-picker.js").Member} Member */

/** @param {number} n */
const sayAdded = (n) => toast(ngettext("{n} player added.", "{n} players added.", n), "good");

/** @param {Screen[]} sections */
export async function addToSectionsDialog(sections) {
  const [views, members] = await Promise.all([Promise.all(sections.map((view) => callSection(view, ""))), clubMembers()]);
  const [placement, check] = [new Placement(sections), nameCheck(views.flatMap(entrants), members)];
  const toMembers = () => {
    roster.dialog.close();
    return membersDialog(views, members);
  };
  /** @type {RosterDialog} */
  const roster = new RosterDialog({
    title: _("Add players"),
    token: desk.token,
    intro: members.length > 0 && row(button(_("Add club members"), toMembers, { style: "primary", picture: "people" })),
    async check(lines) {
      await placement.suggestFor(lines);
      return lines.map(check);
    },
    questions: (lines) => placement.draw(lines),
    yes: (n) => ngettext("Add {n} player", "Add {n} players", n),
    async enter(lines, key, close) {
      const players = lines.map(({ name, group, club, nickname }) => ({ name, group, club, nickname }));
      const { cards } = await change("/players", { body: { players, sections: placement.of(players) }, key });
      close();
      // One name at a time is a latecomer at the desk, who needs a card now.
      if (cards.length === 1) await showCard(cards[0]);
      else sayAdded(cards.length);
    },
  });
}

/**
 * @param {any} view A section's whole view.
 * @returns {Promise<{member: string | null, view: any, player: number, removed: boolean}[]>}
 */
async function entriesIn(view) {
  /** @type {{players: {player: number, member: string | null}[]}} */
  const links = await callSection(view, "/members");
  return links.players.map(({ player, member }) => ({ member, view, player, removed: view.players[player - 1].removed }));
}

/**
 * @param {any[]} views The sections' whole views.
 * @param {Member[]} members
 */
async function membersDialog(views, members) {
  const entries = (await Promise.all(views.map(entriesIn))).flat();
  const playing = new Set(entries.filter(({ removed }) => !removed).map(({ member }) => member));
  const free = members.filter(({ id }) => !playing.has(id));
  const [placement, questions, attempt] = [new Placement(views), h("div"), randomKey()];
  await placement.suggestFor(free);
  const { ticks, element } = memberPicker(free);
  for (const type of ["click", "change"]) element.addEventListener(type, () => fillWith(questions, placement.draw(ticks.chosen())));

  async function enter() {
    const chosen = ticks.chosen();
    if (!chosen.length) throw new Problem({ detail: _("Tick who came.") });
    const sections = placement.of(chosen);
    /** @param {Member} member One whose entry in that section was removed gets it back. */
    const earlier = ({ id, group }) => entries.find(({ member, view }) => member === id && view.id === sections[group]);
    const players = chosen.filter((member) => !earlier(member)).map(({ id }) => ({ member: id }));
    for (const { id } of views.filter((view) => !view.players.length && printedFor("club") !== null)) notePrinted(id, printedFor("club"));
    if (players.length) await change("/players", { body: { players, sections }, key: `${attempt}-${players.length}` });
    for (const { view, player } of chosen.flatMap((member) => earlier(member) ?? [])) await sendToEach([view], () => ({ type: "return", player }));
    sayAdded(chosen.length);
  }

  formDialog(_("Add club members"), [element, questions], _("Add"), enter).classList.add("wide");
}
