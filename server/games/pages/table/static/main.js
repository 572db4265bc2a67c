// Finds out which seats this device holds, and opens the table for them.
import { bringName } from "/static/table/names.js";
import { Table } from "/static/table/table.js";
import { api, explain, explainCodes } from "/static/web/api.js";
import { confirmDialog } from "/static/web/dialog.js";
import { $, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { GameSocket } from "/static/web/socket.js";
import { recall, remember, tokenFromFragment } from "/static/web/storage.js";
import { isSomeoneElses, reloadWhenSeatsChange, rememberSeats, renewToken, tokensForTheTable } from "/static/web/tokens.js";

const { game, isCasual, isTimed, isOver, after } = pageData();

if (isCasual) explainCodes({ bad_token: _("This link no longer works. Ask whoever invited you for a new one.") });

/** Only the server knows which seat an invitation is for. */
function seatFor(token) {
  return new Promise((resolve, reject) => {
    const socket = new GameSocket(game, token, {
      after,
      onUpdate: ({ seat }) => {
        socket.close();
        resolve(seat);
      },
      onStatus: (status, problem) => {
        $("#connection").hidden = status !== "offline";
        if (status === "refused") reject(problem);
      },
    });
  });
}

async function acceptInvitation(token) {
  // Asked before the server hears of the token, since that counts as the guest's arrival.
  const question = _("This link is for another player's seat. Will you both play on this device?");
  if (!isOver && isSomeoneElses(game, token) && !(await confirmDialog(question, _("Share this device")))) return;
  const seat = await seatFor(token);
  if (seat === null) return;
  if (isCasual) renewToken(token);
  const others = tokensForTheTable(game).filter((held) => held.seat !== seat);
  const isNew = tokensForTheTable(game).length === 0;
  rememberSeats(
    game,
    [...others, { seat, token }].sort((one, other) => one.seat - other.seat),
  );
  if (isNew && isCasual) bringName(game, { seat, token });
}

/** A tournament hears of a shared phone from the card. */
function askForOwnClocks([first, ...others]) {
  if (!isCasual || !isTimed || isOver) return;
  for (const { token } of others)
    api(`/api/games/${game}/shared-device`, { token: first.token, body: { token } }).catch(() => {});
}

async function sitDown() {
  // Kept until the server has answered, since a child on bad Wi-Fi will reload before then.
  const joining = `joining.${game}`;
  const token = tokenFromFragment() ?? recall(joining);
  remember(joining, token);
  if (token) await acceptInvitation(token).finally(() => remember(joining, null));
  const seats = tokensForTheTable(game);
  if (seats.length === 0) return location.replace(`/watch/${game}`);
  reloadWhenSeatsChange(game);
  askForOwnClocks(seats);
  new Table(game, seats);
  if (recall(`back.${game}`) === "/card") import("/static/hall/companion.js");
}

// An invitation pasted into a tab that already shows this game changes only the fragment.
addEventListener("hashchange", () => location.reload());

sitDown().catch((problem) => {
  $("#round").textContent = _("The table");
  $("#prompt-title").textContent = explain(problem);
});
