// The organiser hands out and revokes the event's staff links, and reads who did what.
import { call, desk, disputeAddress } from "/static/hall/control/desk.js";
import { field, select, tickBox } from "/static/hall/forms.js";
import { redraw } from "/static/hall/live.js";
import { pager, startOf } from "/static/hall/paging.js";
import { badge, hint, joined, named, panel, row } from "/static/hall/parts.js";
import { clockTime, roundName, tableName } from "/static/hall/wording.js";
import { button, confirmAction, formDialog } from "/static/web/actions.js";
import { api, explain, Problem } from "/static/web/api.js";
import { openDialog } from "/static/web/dialog.js";
import { copyText, h, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { qrCode } from "/static/web/qr.js";

/** @typedef {{id: string, nickname: string, name: string | null, role: string, scope: string, revoked: boolean, sees_names?: boolean}} Staff */
/**
 * @typedef {object} Action
 * @property {string} tournament
 * @property {number} time
 * @property {{id: string, nickname: string}} by
 * @property {string} what
 * @property {string | null} game
 * @property {number | null} round
 * @property {number | null} table
 * @property {number[]} players
 * @property {number} count
 */
/** @typedef {{actions: any, names: Record<string, Record<number, string>>, staff_names: Record<string, string>}} Log */
/** @typedef {{staff: Staff[], championship: string | null, sections: Record<string, string>}} Links */

/** @type {Record<string, string>} */
const ROLES = { assistant: _("Assistant"), arbiter: _("Arbiter") };
/** @type {Record<string, string>} */
const ACTIONS = {
  enter: _("Players entered"),
  check_in: _("Checked in"),
  replace_card: _("Card replaced"),
  enter_result: _("Result typed"),
  attach_scoresheet: _("Scoresheet attached"),
  lodge_appeal: _("Appeal lodged"),
  answer_appeal: _("Appeal answered"),
  clock_started: _("Clock started"),
  flagged: _("Flag raised for a player"),
  paused: _("Game paused"),
  resumed: _("Game resumed"),
  ruled: _("Ruling given"),
  secrets_opened: _("Secrets looked at"),
  stopped_by: _("Game stopped"),
  time_added: _("Time added"),
};

const whole = h("div", { class: "stack" });
let latest = 0;

export function staffTab() {
  load();
  return whole;
}

async function load() {
  const turn = ++latest;
  try {
    const [links, log] = await Promise.all([call("/staff"), call(`/staff/actions?start=${startOf("actions")}`)]);
    if (turn === latest) await redraw(whole, () => [linksPanel(links), logPanel(log, links.sections)]);
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    await redraw(whole, () => h("p", { class: "notice bad" }, explain(problem)));
  }
}

/**
 * What a link can be for, as pairs of an id and a label. An event with no sections gives no choice.
 * @param {Links} links
 * @returns {[string, string][]}
 */
function reachesOf({ championship, sections }) {
  /** @type {[string, string][]} */
  const single = Object.entries(sections).map(([id, name]) => [id, _("Only section {name}", { name })]);
  return championship ? [[championship, _("All sections")], ...single] : [];
}

/** @param {Links} links */
function linksPanel(links) {
  const { staff } = links;
  const reaches = new Map(reachesOf(links));
  return panel(
    _("Staff"),
    hint(_("Give each helper a link of their own, and keep the organiser's link to yourself.")),
    staff.length > 0 && h("ul", { class: "plain-list stack", id: "staff" }, staff.map((each) => staffLine(each, reaches.get(each.scope)))),
    row(button(_("Make a link"), () => newLinkDialog(links), { style: "primary", picture: "link" })),
    hint(
      _("Links from the arbiters' page reach the whole server, this event too."),
      " ",
      h("a", { href: "/arbiters" }, _("See those links")),
    ),
  );
}

/**
 * @param {Staff} staff
 * @param {string} [reach]
 */
function staffLine({ id, name, nickname, role, revoked, sees_names }, reach) {
  /** @type {(label: string, consequence: string, path: string) => HTMLElement} */
  const remover = (label, consequence, path) => {
    const remove = () => api(path, { method: "DELETE", token: desk.token }).then(load);
    return button(label, () => confirmAction(name ?? nickname, consequence, label, remove), { key: path });
  };
  return h(
    "li",
    { class: "row spread" },
    h(
      "span",
      {},
      h("b", {}, named(name ?? nickname)),
      " ",
      badge(ROLES[role]),
      role === "assistant" && [" ", badge(sees_names ? _("Sees real names") : _("Sees only nicknames"))],
      reach && [" ", badge(reach)],
      h("small", { class: "muted remark" }, _("In the record: {nickname}", { nickname })),
    ),
    revoked
      ? row(badge(_("Revoked")), name && remover(_("Erase the name"), _("Erase this name for good?"), `/api/arbiters/${id}/name`))
      : remover(_("Revoke"), _("The link stops working at once. What was done with it stands."), `/api/arbiters/${id}`),
  );
}

/** @type {(name: string, value: string, label: string, checked?: boolean) => HTMLElement} */
const choice = (name, value, label, checked) => tickBox(label, { type: "radio", name, value, checked });

/** @param {Links} links */
function newLinkDialog(links) {
  const name = h("input", { name: "name", maxlength: 64, required: true, autocomplete: "off" });
  const fields = [
    field(_("The helper's name"), name, _("The record holds a nickname in its place.")),
    h(
      "fieldset",
      { class: "staff-roles" },
      h("legend", {}, _("What they may do")),
      choice("role", "assistant", _("Assistant: enters players, checks them in, replaces cards and types results"), true),
      choice("role", "arbiter", _("Arbiter: also sees real names, rules on games and answers appeals")),
    ),
    tickBox(_("Show an assistant the real names too, to find a child who has come or lost a card"), { name: "sees_names", checked: true }),
    links.championship && field(_("Where the link works"), select({ name: "scope" }, reachesOf(links), desk.id)),
  ];
  formDialog(_("Make a link"), fields, _("Make a link"), async ({ scope = desk.id, sees_names, ...typed }) => {
    const body = { ...typed, sees_names: Boolean(sees_names) };
    const event = `/${scope === links.championship ? "championships" : "tournaments"}/${scope}`;
    const { arbiter, token } = await api(`/api${event}/staff`, { body, token: desk.token });
    showLink(arbiter, `${pageData().addresses[0]}${event}/control#staff=${token}`);
    await load();
  });
  name.focus();
}

/**
 * @param {Staff} staff
 * @param {string} link
 */
function showLink({ name, role }, link) {
  openDialog(`${ROLES[role]}: ${name}`, [
    h("p", {}, _("Let them scan this, out of the players' sight. It is shown only this once.")),
    qrCode(link),
    h("p", { class: "small staff-link" }, link),
    row(button(_("Copy the link"), () => copyText(link), { picture: "link" })),
  ]);
}

/**
 * @param {Log} log
 * @param {Record<string, string>} sections
 */
function logPanel({ actions, names, staff_names }, sections) {
  /** @param {Action} action */
  function line({ tournament, time, by, what, game, round, table, players, count }) {
    const place = round && `${roundName(round)} · ${tableName(table)}`;
    const whom = joined(players.map((player) => named(names[tournament][player])), ", ");
    const details = [
      tournament !== desk.id && named(sections[tournament]),
      game ? h("a", { href: disputeAddress(game), target: "_blank" }, place) : place,
      count > 0 && [whom, count > players.length && ` +${count - players.length}`],
    ];
    const who = staff_names[by.id] ? [named(staff_names[by.id]), ` (${by.nickname})`] : by.nickname;
    return h(
      "li",
      {},
      h("small", { class: "muted remark" }, clockTime(time), " · ", who),
      h("b", {}, ACTIONS[what]),
      ": ",
      joined(details.filter(Boolean), " · "),
    );
  }
  return panel(
    _("Who did what"),
    actions.total
      ? h("ul", { class: "plain-list stack", id: "staff-actions" }, actions.items.map(line))
      : hint(_("No assistant or arbiter has done anything here yet.")),
    pager("actions", actions, load),
  );
}
