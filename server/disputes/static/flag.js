// The player's way to an arbiter: one button on the table, and its dialog.
import { downloadReceipts, mismatchWarning, receiptsText } from "/static/disputes/receipts.js";
import { api, explain, explainCodes, randomKey } from "/static/web/api.js";
import { openOnce } from "/static/web/dialog.js";
import { $, fillWith, h, icon, toast } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { recall, remember } from "/static/web/storage.js";
import { playersToken } from "/static/web/tokens.js";

const HEARD = "rulings-heard";
const GAMES_REMEMBERED = 30;

const complaints = {
  move: _("My Golem should have moved"),
  knight: _("That Knight should have come back"),
  program: _("The server changed my program"),
  time: _("I sent it in time"),
  other: _("Something else"),
};
const verdicts = {
  dismissed: _("The complaint is dismissed"),
  stands: _("The result as played counts"),
  changed: _("The result is changed"),
  void: _("The game is void"),
};

explainCodes({ too_many_notes: _("This game can take no more of these. Call an arbiter.") });

/** Each round and line so far. A complaint is most likely about the last round that ran. */
function momentsIn(records) {
  const moments = [{ at: 1, name: _("Set-up") }];
  let [round, likeliest] = [null, null];
  for (const { seq, type, data } of records) {
    if (type === "round_started") {
      round = { at: seq, number: data.round, name: _("Round {round}", data) };
      moments.push(round);
    } else if (type === "programs_laid") {
      likeliest = round;
    } else if (type === "line_started") {
      moments.push({
        at: seq,
        name: _("Round {round}, line {line}", { round: round.number, line: data.line }),
      });
    }
  }
  likeliest ??= moments.at(-1);
  return moments.map((moment) =>
    h("option", { value: moment.at, selected: moment === likeliest }, moment.name),
  );
}

function flagRow(game, flag) {
  const state = flag.ruling ? verdicts[flag.ruling.verdict] : _("Waiting for an arbiter");
  return h(
    "li",
    null,
    h("a", { href: `/disputes/${game}/${flag.seq}` }, complaints[flag.complaint]),
    " ",
    h("span", { class: `badge ${flag.ruling ? "good" : "warn"}` }, state),
    flag.ruling?.reason && h("p", { class: "small" }, flag.ruling.reason),
  );
}

function rulingRow({ verdict, reason }) {
  const badge = h("span", { class: "badge good" }, verdicts[verdict]);
  return h("li", null, badge, reason && h("p", { class: "small" }, reason));
}

function flagForm(game, token, records, dialog) {
  const choice = ([value, text]) =>
    h(
      "label",
      { class: "check" },
      h("input", { type: "radio", name: "complaint", value, required: true }),
      text,
    );
  let key = randomKey();

  async function send(event) {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.target));
    try {
      await api(`/api/games/${game}/flags`, { body: { ...fields, at: Number(fields.at) }, token, key });
      dialog.close();
      const ended = records.some(({ type }) => type === "game_ended");
      toast(
        ended
          ? _("The arbiter has been told.")
          : _("The arbiter has been told. Play on: the clock does not stop."),
        "good",
      );
    } catch (problem) {
      $("[role=alert]", dialog).textContent = explain(problem);
    }
  }

  return h(
    "form",
    { class: "stack", onsubmit: send, oninput: () => (key = randomKey()) },
    h("fieldset", null, h("legend", null, _("What is wrong?")), Object.entries(complaints).map(choice)),
    h("label", { class: "field" }, _("When?"), h("select", { name: "at" }, momentsIn(records))),
    h(
      "label",
      { class: "field" },
      _("A note for the arbiter, if you like"),
      h("input", { name: "note", maxlength: 1000, autocomplete: "off" }),
    ),
    h("p", { class: "notice bad", role: "alert" }, mismatchWarning(game)),
    h(
      "div",
      { class: "row end" },
      h("button", { type: "button", onclick: () => dialog.close() }, _("Close")),
      h("button", { class: "primary" }, icon("flag"), _("Send")),
    ),
  );
}

async function openDialog(game, { seat, token }) {
  const [{ records }, { flags }, { rulings }] = await Promise.all(
    ["events", "flags", "rulings"].map((part) =>
      api(`/api/games/${game}/${part}`, { token: playersToken(game, seat) }),
    ),
  );
  const own = flags.filter((flag) => flag.seat === seat);
  const rows = own.map((flag) => flagRow(game, flag));
  const latest = rulings.at(-1);
  if (latest && !own.some((flag) => flag.ruling?.seq === latest.seq)) rows.push(rulingRow(latest));
  const dialog = h("dialog", { class: "flag-dialog", "aria-labelledby": "flag-title" });
  fillWith(
    dialog,
    h("h2", { id: "flag-title" }, _("Call an arbiter")),
    rows.length > 0 && h("ul", { class: "plain-list own-flags" }, rows),
    flagForm(game, token, records, dialog),
    receiptsText(game) !== "" &&
      h(
        "button",
        { class: "quiet", onclick: () => downloadReceipts(game) },
        icon("download"),
        _("Download my receipts"),
      ),
  );
  openOnce(dialog);
}

/** Tells the table of each ruling that this device has not heard of, even one that changes nothing. */
export function announceRuling(game, ruling) {
  const heard = recall(HEARD) ?? {};
  if (!ruling || heard[game] === ruling.reason.id) return;
  const others = Object.entries(heard).filter(([id]) => id !== game);
  remember(HEARD, Object.fromEntries([...others.slice(-GAMES_REMEMBERED), [game, ruling.reason.id]]));
  const text = _("The arbiter has ruled: {verdict}. The reason is in the menu, under “Call an arbiter”.", {
    verdict: verdicts[ruling.verdict].toLowerCase(),
  });
  toast(text, "good");
}

/** `player` gives the {seat, token} of whoever holds the device when the button is pressed. */
export function disputeButton(game, player) {
  document.head.append(h("link", { rel: "stylesheet", href: "/static/disputes/flag.css" }));
  const label = _("Call an arbiter");

  async function open({ currentTarget: button }) {
    button.closest("dialog")?.close();
    button.disabled = true;
    await openDialog(game, player()).catch((problem) => toast(explain(problem), "bad"));
    button.disabled = false;
  }

  return h("button", { type: "button", "aria-label": label, title: label, onclick: open }, icon("scales"));
}
