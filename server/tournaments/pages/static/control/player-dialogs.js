// The dialogs about one player.
import { renameMember } from "/static/hall/control/club-members.js";
import { change, desk, hasCommand, nameOfPlayer, printAddress, send } from "/static/hall/control/desk.js";
import { revisionDialog } from "/static/hall/control/revisions.js";
import { field, linkButton, tickBox } from "/static/hall/forms.js";
import { fetchSheet, hint, row } from "/static/hall/parts.js";
import { button, confirmAction, formDialog } from "/static/web/actions.js";
import { openDialog } from "/static/web/dialog.js";
import { h } from "/static/web/dom.js";
import { _, language } from "/static/web/i18n.js";

export const printLink = (sheet, query) =>
  linkButton(_("Print"), printAddress(sheet, query), { picture: "print", newTab: true });

export const CARD_ADVICE = _("Show it to this player only: it lets anyone play in their name.");

export async function cardDialog(player) {
  const card = await fetchSheet(desk.id, "cards", { player }, desk.token);
  const advice = hint(CARD_ADVICE);
  const replace = button(_("Replace a lost card"), () => {
    dialog.close();
    replaceCardDialog({ number: player });
  });
  const dialog = openDialog(nameOfPlayer(player), [card, advice, row(printLink("cards", { player }), replace)]);
}

export function editDialog({ number, name, nickname, group, club }) {
  const known = name === nickname ? "" : name;
  const fields = [
    field(
      _("Real name"),
      h("input", { name: "name", value: known, maxlength: 200, required: Boolean(known) }),
    ),
    field(_("Class or age group"), h("input", { name: "group", value: group, maxlength: 120 })),
    field(_("Club or school"), h("input", { name: "club", value: club, maxlength: 120 })),
  ];
  formDialog(nameOfPlayer(number), fields, _("Save"), async (values) => {
    const [newName, newGroup, newClub] = [values.name, values.group, values.club].map((text) => text.trim());
    if (newName && newName !== known) {
      await change(`/players/${number}/name`, { method: "PUT", body: { name: newName } });
      await renameMember(number, newName);
    }
    if (newGroup !== group || newClub !== club)
      await send("regroup", { player: number, group: newGroup, club: newClub });
  });
}

/** Where leaving does not give the table its result, the organiser must know. */
function cardboardHint(table) {
  if (!table?.cardboard) return null;
  const n = table.table;
  if (!desk.view.resigns_on_cardboard)
    return hint(_("This tournament began under earlier regulations, so enter the loss at table {n} yourself.", { n }));
  return table.players.length > 2 && hint(_("The others at table {n} play on. Enter their result as usual.", { n }));
}

/** A schedule or a bracket keeps the seats of whoever leaves, and has its own rules for them. */
function absenceNotes() {
  const { format, rounds } = desk.view;
  const apply = !format.open_field && rounds.length > 0 && format.absence_notes.length > 0;
  return apply && hint(format.absence_notes.map((note) => note[language]).join(" "));
}

/** Nothing is ticked beforehand, so that one stray click turns no absence into a game. */
const answer = (value, label, checked = false) =>
  tickBox(label, { type: "radio", name: "game", value, checked, required: true });

const question = (legend, ...answers) => h("fieldset", {}, h("legend", {}, legend), answers);

/** Only the organiser knows who came to a cardboard table. */
const isUnwatched = (table) => table?.cardboard && desk.view.resigns_on_cardboard;

/** Asked wherever the answer changes a result. */
function attendanceQuestion({ open_table: open, won_unseen_at: won }) {
  if (!won && !isUnwatched(open)) return null;
  return question(
    _("Did they come to table {n}?", { n: won ?? open.table }),
    answer("came", won ? _("Yes, so they keep their win by forfeit") : _("Yes, they came")),
    answer("absent", won ? _("No, so nobody wins there") : _("No, they did not come")),
  );
}

function gameQuestion(table) {
  const ofTwo = table.cardboard && table.players.length === 2;
  return question(
    _("The game at table {n}", { n: table.table }),
    isUnwatched(table) ? answer("came", _("They came, and resign it")) : answer("resign", _("They resign it"), true),
    answer("finish", _("They finish it first")),
    (ofTwo || isUnwatched(table)) && answer("absent", _("They did not come")),
    ofTwo && answer("nobody", _("Neither came")),
  );
}

const attendance = (game) => (game === "came" ? { came: true } : {});

export function withdrawDialog(player) {
  const { number, open_table: table, has_had_seat } = player;
  const removed = hasCommand("remove_entries") && !has_had_seat;
  const fields = [
    h(
      "p",
      {},
      removed
        ? _("The player has had no seat, so they leave the count and every list. You can bring them back later.")
        : _("The player keeps their points and is not paired again. You can bring them back later."),
    ),
    table ? gameQuestion(table) : attendanceQuestion(player),
    !removed && absenceNotes(),
    cardboardHint(table),
  ];
  async function withdraw({ game }) {
    if (game === "nobody" || (game === "absent" && !desk.view.resigns_on_cardboard)) {
      const seat = table.players.indexOf(number) + 1;
      await send("enter_result", { round: table.round, table: table.table, absent: game === "absent" ? [seat] : [1, 2] });
    }
    await send("withdraw", { player: number, after_game: game === "finish", ...attendance(game) });
  }
  formDialog(nameOfPlayer(number), fields, _("Withdraw"), withdraw, "danger");
}

export function disqualifyDialog(player) {
  const { number, open_table } = player;
  if (desk.view.phase === "closed") {
    const consequence = h("p", {}, _("The player is disqualified and gets no place. The opponents keep their points."));
    revisionDialog(nameOfPlayer(number), consequence, () => ({ changes: [{ type: "disqualify", player: number }] }));
    return;
  }
  const fields = [
    h("p", {}, _("The player loses the current game and gets no place. The opponents keep their points.")),
    attendanceQuestion(player),
    absenceNotes(),
    cardboardHint(open_table),
    field(_("Reason (optional)"), h("input", { name: "note", maxlength: 1000 })),
  ];
  formDialog(
    nameOfPlayer(number),
    fields,
    _("Disqualify"),
    ({ note, game }) => send("disqualify", { player: number, note, ...attendance(game) }),
    "danger",
  );
}

export function replaceCardDialog({ number }) {
  confirmAction(
    nameOfPlayer(number),
    _("The old card stops working, on every phone that has used it."),
    _("Make a new card"),
    async () => {
      await change(`/players/${number}/card`, { method: "POST" });
      await cardDialog(number);
    },
  );
}

export function eraseDialog({ number, nickname }) {
  const consequence = _(
    "The real name is erased for good. The results stay, under the nickname {nickname}. Earlier backups keep the name until you delete them.",
    { nickname },
  );
  confirmAction(nameOfPlayer(number), consequence, _("Erase the real name"), () =>
    change(`/players/${number}/name`, { method: "DELETE" }),
  );
}
