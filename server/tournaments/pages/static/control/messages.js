// Messages to every phone, and the players' appeals.
import { call, desk, disputeAddress, hasCommand, isOrganiser, nameOfPlayer, send } from "/static/hall/control/desk.js";
import { field, linkButton, select } from "/static/hall/forms.js";
import { appealItem, messageList } from "/static/hall/notices.js";
import { pager } from "/static/hall/paging.js";
import { hint, panel, row } from "/static/hall/parts.js";
import { roundName, tableName } from "/static/hall/wording.js";
import { button, formDialog } from "/static/web/actions.js";
import { h, toast } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const noteArea = () => h("textarea", { name: "note", rows: 3, required: true, maxlength: 1000 });

/** How many appeals and disputes keep the standings from becoming final. */
export const unanswered = () => desk.view.desk.unanswered;

export function messageDialog(give = send) {
  formDialog(
    _("Send a message"),
    field(_("It appears on every player's phone"), noteArea()),
    _("Send"),
    async ({ note }) => {
      await give("announce", { note });
      toast(_("Sent."), "good");
    },
  );
}

export function messagesTab() {
  const { phase, rounds } = desk.view;
  const { messages, appeals, flagged } = desk.view.desk;
  const open = phase !== "closed";
  return [
    flagged.length > 0 &&
      panel(_("Disputes that wait for a ruling"), row(flagged.map(disputeLink))),
    panel(
      _("Messages"),
      messages.length ? messageList(messages) : hint(_("No messages yet.")),
      open && hasCommand("announce") && row(button(_("Send a message"), messageDialog, { picture: "phone", key: "new-message" })),
    ),
    panel(
      _("Appeals"),
      appeals.whole
        ? [appeals.items.map(appealWithActions), pager("appeals", appeals)]
        : hint(_("No appeals. Players lodge them from their phones.")),
      (open || !isOrganiser() || hasCommand("revise_standings")) &&
        rounds.length > 0 &&
        row(button(_("Lodge an appeal for a player"), lodgeDialog, { picture: "scales" })),
    ),
  ];
}

function disputeLink({ round, table, game }) {
  const label = `${roundName(round)} · ${tableName(table)}`;
  return linkButton(label, disputeAddress(game), { picture: "scales", newTab: true });
}

function appealWithActions(appeal) {
  const { game } = appeal;
  const answer = () => {
    const fields = field(
      _("Your answer"),
      noteArea(),
      _("An answer changes no result. To change one, press Correct at its table."),
    );
    formDialog(nameOfPlayer(appeal.player), fields, _("Send"), ({ note }) =>
      send("answer_appeal", { appeal: appeal.number, note }),
    );
  };
  const actions = row(
    appeal.answer === null &&
      button(_("Answer"), answer, { style: "primary", key: `appeal-${appeal.number}` }),
    game &&
      linkButton(_("Examine the game"), `/audit/${game}`, { style: "quiet", picture: "eye", newTab: true }),
  );
  return appealItem(appeal, nameOfPlayer(appeal.player), actions);
}

async function lodgeDialog() {
  const { rounds, names } = await call("/screen?all_names=true");
  const fields = [
    field(
      _("Player"),
      select(
        { name: "player" },
        Object.entries(names),
      ),
    ),
    field(
      _("Round"),
      select(
        { name: "round" },
        rounds.map(({ number }) => [number, roundName(number)]),
        rounds.length,
      ),
    ),
    field(_("What went wrong?"), noteArea()),
  ];
  const lodge = ({ player, round, note }) =>
    send("lodge_appeal", { player: Number(player), round: Number(round), note });
  formDialog(_("Lodge an appeal for a player"), fields, _("Save"), lodge);
}
