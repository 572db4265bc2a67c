// The dialogs about one player, and the link for signing up.
import { change, desk, nameOfPlayer, printAddress, send } from "/static/hall/control/desk.js";
import { field, linkButton, tickBox } from "/static/hall/forms.js";
import { fetchSheet, hint, row } from "/static/hall/parts.js";
import { button, confirmAction, formDialog } from "/static/web/actions.js";
import { openDialog } from "/static/web/dialog.js";
import { copyText, h, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const printLink = (sheet, query) =>
  linkButton(_("Print"), printAddress(sheet, query), { picture: "print", newTab: true });

export async function cardDialog(player) {
  const card = await fetchSheet(desk.id, "cards", { player }, desk.token);
  const advice = hint(_("Show it to this player only: it lets anyone play in their name."));
  const name = nameOfPlayer(player);
  const replace = button(_("Replace a lost card"), () => {
    dialog.close();
    replaceCardDialog({ number: player, name });
  });
  const dialog = openDialog(name, [card, advice, row(printLink("cards", { player }), replace)]);
}

export async function signUpDialog() {
  const allow = (sign_up) => change("/settings", { method: "PATCH", body: { settings: { sign_up } } });
  await allow(true);
  const link = `${pageData().addresses[0]}/tournaments/${desk.id}/sign-up`;
  const shut = () => allow(false).then(() => dialog.close());
  const dialog = openDialog(_("Sign-up is open"), [
    await fetchSheet(desk.id, "sign-up", {}, desk.token),
    hint(_("The projector page shows this code too.")),
    row(
      button(_("Copy the link"), () => copyText(link), { picture: "link" }),
      printLink("sign-up"),
      button(_("Close sign-up"), shut),
    ),
  ]);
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
  formDialog(name, fields, _("Save"), async (values) => {
    const [newName, newGroup, newClub] = [values.name, values.group, values.club].map((text) => text.trim());
    if (newName && newName !== known)
      await change(`/players/${number}/name`, { method: "PUT", body: { name: newName } });
    if (newGroup !== group || newClub !== club)
      await send("regroup", { player: number, group: newGroup, club: newClub });
  });
}

export function withdrawDialog({ number, name }) {
  const playing = desk.openTables.some(({ seats }) => seats.some(({ player }) => player === number));
  const fields = [
    h("p", {}, _("The player keeps their points and is not paired again. You can bring them back later.")),
    playing &&
      tickBox(_("Let them finish the current game. Otherwise they resign it."), { name: "after_game" }),
  ];
  const withdraw = ({ after_game }) => send("withdraw", { player: number, after_game: Boolean(after_game) });
  formDialog(name, fields, _("Withdraw"), withdraw, "danger");
}

export function disqualifyDialog({ number, name }) {
  const fields = [
    h("p", {}, _("The player loses the current game and gets no place. The opponents keep their points.")),
    field(_("Reason (optional)"), h("input", { name: "note", maxlength: 1000 })),
  ];
  formDialog(
    name,
    fields,
    _("Disqualify"),
    ({ note }) => send("disqualify", { player: number, note }),
    "danger",
  );
}

export function replaceCardDialog({ number, name }) {
  confirmAction(
    name,
    _("The old card stops working, on every phone that has used it."),
    _("Make a new card"),
    async () => {
      await change(`/players/${number}/card`, { method: "POST" });
      await cardDialog(number);
    },
  );
}

export function eraseDialog({ number, name, nickname }) {
  const consequence = _(
    "The real name is erased for good. The results stay, under the nickname {nickname}.",
    { nickname },
  );
  confirmAction(name, consequence, _("Erase the real name"), () =>
    change(`/players/${number}/name`, { method: "DELETE" }),
  );
}
