// The list of players, and all that can happen to one of them.
import { addPlayersDialog } from "/static/hall/control/add-players.js";
import { desk, isInPlay, isOrganiser, nameOfPlayer, printAddress, send } from "/static/hall/control/desk.js";
import { halfPointsEntry } from "/static/hall/control/half-points.js";
import { moveEntry } from "/static/hall/control/moves.js";
import { newCardButton } from "/static/hall/control/staff-desk.js";
import * as dialogs from "/static/hall/control/player-dialogs.js";
import { removeDialog } from "/static/hall/control/remove-entries.js";
import { changePlaces, placesMayChange } from "/static/hall/control/revisions.js";
import { signUpDialog } from "/static/hall/control/sign-up.js";
import { linkButton } from "/static/hall/forms.js";
import { pager, searchBox, startOf } from "/static/hall/paging.js";
import { cell, dataTable, heading, hint, panel, row, unseen } from "/static/hall/parts.js";
import { playerCell } from "/static/hall/standings.js";
import { button, menuDialog } from "/static/web/actions.js";
import { fillWith, h } from "/static/web/dom.js";
import { _, language } from "/static/web/i18n.js";

const search = searchBox(_("Find a player"));
const [buttons, list] = [h("div"), h("div", { class: "stack" })];
const whole = panel(null, h("div", { class: "row spread" }, buttons, search), list);
let removedOpen = false;

export const playersLists = () => ({ players: startOf("players"), removed: startOf("removed"), find: search.value });

export function playersTab() {
  drawList();
  const actions = isOrganiser() && row(
    isInPlay() && button(_("Add players"), addPlayersDialog, { picture: "plus" }),
    isInPlay() && button(_("Sign-up link"), signUpDialog, { picture: "link" }),
    linkButton(_("Print the cards"), printAddress("cards"), { picture: "print", newTab: true }),
    isInPlay() && button(_("Remove entries"), removeDialog, { picture: "trash" }),
  );
  fillWith(buttons, actions);
  return whole;
}

function drawList() {
  const { players, removed } = desk.view.desk;
  const title = _("Removed entries: {n}", { n: removed.total });
  const ontoggle = ({ target }) => (removedOpen = target.open);
  const summary = h("summary", { "data-key": "removed" }, title);
  fillWith(
    list,
    playersTable(_("Players"), "players", players),
    removed.total > 0 && h("details", { open: removedOpen, ontoggle }, summary, playersTable(title, "removed", removed)),
  );
}

function playersTable(title, name, page) {
  const headings = [heading(_("Player")), heading(unseen(_("Actions")))];
  const players = [...page.items].sort((a, b) => a.name.localeCompare(b.name, language));
  return [players.length ? dataTable(title, headings, players.map(line), "players") : hint(_("Nobody here.")), pager(name, page)];
}

function line(player) {
  const { number, status } = player;
  const action = (label, act, picture, style = "quiet") =>
    button(label, act, { style, picture, key: `${picture}-${number}` });
  const checkIn =
    isInPlay() &&
    status === "expected" &&
    action(_("Check in"), () => send("check_in", { players: [number] }), "check", "");
  const organisers = () => [
    isInPlay() &&
      status === "withdrawn" &&
      action(_("Bring back"), () => send("return", { player: number }), "again", ""),
    !player.bot && action(_("Card"), () => dialogs.cardDialog(number), "phone"),
    action(_("Change"), () => playerMenu(player), "pencil"),
  ];
  const actions = [checkIn, isOrganiser() ? organisers() : newCardButton(player)];
  return h("tr", {}, playerCell(player, player.name), cell(h("div", { class: "row end" }, actions)));
}

function playerMenu(player) {
  const { number, status } = player;
  const open = placesMayChange();
  menuDialog(nameOfPlayer(number), [
    [_("Correct the name, class or club"), () => dialogs.editDialog(player)],
    halfPointsEntry(player),
    moveEntry(player),
    isInPlay() &&
      ["active", "expected"].includes(status) && [_("Withdraw"), () => dialogs.withdrawDialog(player)],
    open && status !== "disqualified" && [_("Disqualify"), () => dialogs.disqualifyDialog(player)],
    open && status === "disqualified" && [_("Bring back"), () => changePlaces("return", { player: number })],
    !player.bot && [_("Replace a lost card"), () => dialogs.replaceCardDialog(player)],
    player.name !== player.nickname && [_("Erase the real name"), () => dialogs.eraseDialog(player)],
    !player.bot && [_("Erase this child everywhere"), () => location.assign(`/erase?tournament=${desk.id}&player=${number}`)],
  ]);
}
