// The club's members as players, who bring their nicknames and their cards.
import { call, change, desk, isOrganiser, send, wholeView } from "/static/hall/control/desk.js";
import { memberPicker } from "/static/hall/member-picker.js";
import { notePrinted, printedFor } from "/static/hall/printed.js";
import { formDialog } from "/static/web/actions.js";
import { api, Problem, randomKey } from "/static/web/api.js";
import { toast } from "/static/web/dom.js";
import { _, ngettext } from "/static/web/i18n.js";

/** @typedef {import("/static/hall/member-picker.js").Member} Member */
/** @typedef {import("/static/hall/names.js").Player} Player */

/** @returns {Promise<Member[]>} */
export async function clubMembers() {
  /** @type {{members: Member[]}} */
  const { members } = isOrganiser() ? await api("/api/members", { token: desk.token }) : { members: [] };
  return members.filter(({ left }) => !left);
}

/** @param {Member[]} members */
export async function addMembersDialog(members) {
  /** @type {[{players: Player[]}, {players: {player: number, member: string | null}[]}]} */
  const [view, links] = await Promise.all([wholeView(), call("/members")]);
  const entries = new Map(links.players.map(({ player, member }) => [member, view.players[player - 1]]));
  const { ticks, element } = memberPicker(members.filter(({ id }) => entries.get(id)?.removed ?? true));
  const key = randomKey();

  async function enter() {
    const chosen = ticks.chosen();
    if (!chosen.length) throw new Problem({ detail: _("Tick who came.") });
    const players = chosen.filter(({ id }) => !entries.has(id)).map(({ id }) => ({ member: id }));
    if (!view.players.length && printedFor("club") !== null) notePrinted(desk.id, printedFor("club"));
    if (players.length) await change("/players", { body: { players }, key });
    // A member is one player of an event, so one whose entry was removed gets that entry back.
    for (const entry of chosen.flatMap(({ id }) => entries.get(id) ?? [])) await send("return", { player: entry.number });
    toast(ngettext("{n} player added.", "{n} players added.", chosen.length), "good");
  }

  formDialog(_("Add club members"), element, _("Add"), enter).classList.add("wide");
}

/**
 * A name that is corrected in this event alone would be wrong again next week.
 * @param {number} number
 * @param {string} name
 */
export async function renameMember(number, name) {
  /** @type {{players: {player: number, member: string | null, fixed: boolean}[]}} */
  const { players } = (await clubMembers()).length ? await call("/members") : { players: [] };
  const member = players.find(({ player, fixed }) => player === number && fixed)?.member;
  if (member) await api(`/api/members/${member}`, { method: "PATCH", body: { name }, token: desk.token });
}
