// Tells a player that the clock has answered for them, which the board alone would not.
import { toast } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

function whatHappened({ ask, command }) {
  if (command?.type === "resign") return _("Time ran out, and that counts as resigning.");
  if (ask === "program") return _("Time ran out, so your Golem stands still this round.");
  if (ask === "chest" || ask === "market") return _("Time ran out, so your program stays as it was.");
  return _("Time ran out, so the game chose for you.");
}

export function announceTimeOut({ records, view }, seats) {
  const missed = records
    .filter(({ type, data }) => type === "command_accepted" && data.by === "clock" && seats.holds(data.seat))
    .map(({ data }) => data);
  if (missed.length === 0) return;
  const latest = missed.filter(({ turn }) => turn === missed.at(-1).turn);
  const names = latest.map(({ seat }) => view.players[seat - 1].name).join(", ");
  toast((seats.shared ? `${names}. ` : "") + whatHappened(missed.at(-1)), "bad");
}
