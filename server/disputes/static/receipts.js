// Checks and keeps the server's receipts. Their signatures are checked by `parobots verify`.
import { toast } from "/static/web/dom.js";
import { saveFile } from "/static/web/download.js";
import { _ } from "/static/web/i18n.js";
import { recall, remember } from "/static/web/storage.js";
import { mayReadAs, seatsOf } from "/static/web/tokens.js";

const MOST_GAMES = 30;
const MOST_OF_A_GAME = 300;
const RECEIPT =
  /^parobots receipt 1\ngame (\S+)\nseq (\d+)\nhash [0-9a-f]{64}\n(?:seat (\w+)\ncommand (.+)\n)?\n— \S+ \S+\n$/;

function sorted(value) {
  if (Array.isArray(value)) return value.map(sorted);
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, sorted(value[key])]),
  );
}

/** As the server writes it: keys in order, and a false `turned` spelt out. */
function canonical(command) {
  return JSON.stringify(sorted(command.type === "lay_tile" ? { turned: false, ...command } : command));
}

function agrees(game, note, sent) {
  const [, signedGame, , seat, command] = RECEIPT.exec(note) ?? [];
  if (signedGame !== game) return false;
  return !sent || (seat === String(sent.seat) && command === canonical(sent.command));
}

function store(game, note) {
  const kept = recall(`receipts.${game}`, []);
  if (kept.includes(note)) return;
  const games = [game, ...recall("receipts", []).filter((other) => other !== game)];
  for (const forgotten of games.splice(MOST_GAMES)) remember(`receipts.${forgotten}`, null);
  remember("receipts", games);
  remember(`receipts.${game}`, [...kept, note].slice(-MOST_OF_A_GAME));
}

/**
 * Keeps a receipt, and warns unless it is for this game and for `sent`, which is {seat, command}.
 * The receipt for a game's end has no `sent`. A wrong one is kept too: it is the evidence.
 */
export function keepReceipt(game, note, sent = null) {
  if (note) store(game, note);
  if (note ? agrees(game, note, sent) : !sent) return true;
  remember(`receipt-mismatch.${game}`, true);
  toast(mismatchWarning(game), "bad");
  return false;
}

export function mismatchWarning(game) {
  const warning = _("The server's receipt is not for the move that you sent. Call an arbiter.");
  return recall(`receipt-mismatch.${game}`) ? warning : null;
}

/**
 * The notes one after another, which is what `parobots verify --receipt` reads.
 * Each quotes its command, so it is left out while that is a secret from whoever holds the device.
 */
export function receiptsText(game) {
  const readable = (note) => mayReadAs(game, Number(RECEIPT.exec(note)?.[3] ?? seatsOf(game)[0]));
  return recall(`receipts.${game}`, []).filter(readable).join("\n");
}

export function downloadReceipts(game) {
  saveFile(`parobots-${game}-receipts.txt`, receiptsText(game), "text/plain");
}
