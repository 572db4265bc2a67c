// Starting, timing, stopping and taking back a round, and finishing the tournament.
import { desk, send } from "/static/hall/control/desk.js";
import { field } from "/static/hall/forms.js";
import { serverNow } from "/static/hall/live.js";
import { tableName } from "/static/hall/wording.js";
import { confirmAction, formDialog } from "/static/web/actions.js";
import { Problem } from "/static/web/api.js";
import { confirmDialog } from "/static/web/dialog.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const MINUTE_MS = 60_000;

/** The preview has shown any repeats, so pressing the button accepts them. */
export function start(proposal) {
  return send("start_round", { round: proposal.round, accept_repeats: proposal.has_repeats });
}

export function scheduleDialog(round, { scheduled } = desk.view, give = send) {
  const moment = scheduled ?? serverNow() + 5 * MINUTE_MS;
  const local = new Date(moment - new Date(moment).getTimezoneOffset() * MINUTE_MS)
    .toISOString()
    .slice(0, 16);
  const input = h("input", { type: "datetime-local", name: "at", value: local });
  const fields = field(_("Start at"), input, _("Clear the field to start the round by hand."));
  formDialog(_("Set a time"), fields, _("Save"), async (values) => {
    const at = values.at ? Date.parse(values.at) : null;
    if (at !== null && at <= serverNow()) {
      const question = _("That time has passed, so round {n} would start at once. Start it?", { n: round });
      if (!(await confirmDialog(question, _("Start round {n}", { n: round })))) throw new Problem({ code: "time_passed" });
    }
    await give("schedule_round", { round, at });
  });
}

export function restartDialog(round, { number, result }) {
  const fields = [
    h(
      "p",
      {},
      result
        ? _("This result no longer counts, and the same players begin a new game. The record keeps what happened.")
        : _("The players are called to a new game on their phones."),
    ),
    field(_("Reason (optional)"), h("input", { name: "note", maxlength: 1000 }), _("The players at this table can read it.")),
  ];
  const restart = ({ note }) => send("restart_table", { round, table: number, note });
  formDialog(tableName(number), fields, _("Start again"), restart, "danger");
}

export function stopDialog(round, table = null) {
  const title = table ? _("Stop the game") : _("Stop all games");
  const consequence = _(
    "A stopped game ends at once and is ranked as it stands: the least damaged Golem wins (rule G5).",
  );
  confirmAction(title, consequence, title, () => send("stop_games", { round, table }));
}

export function takeBackDialog(round) {
  const fields = [
    h(
      "p",
      {},
      _(
        "Its games end, and its results no longer count. You can then pair it again. The record keeps what happened.",
      ),
    ),
    field(_("Reason (optional)"), h("input", { name: "note", maxlength: 1000 })),
  ];
  const title = _("Take back round {n}", { n: round });
  formDialog(title, fields, title, ({ note }) => send("take_back_round", { round, note }), "danger");
}

export function closeDialog() {
  const { settings, rounds, last_round } = desk.view;
  const texts = [
    rounds.length < last_round &&
      _("Rounds played: {done} of {all}. The rest will not be played.", {
        done: rounds.length,
        all: last_round,
      }),
    settings.appeal_seconds
      ? _("The time for appeals begins, and the standings become final after it.")
      : _("The standings become final."),
    settings.preset === "prize" && _("This cannot be undone."),
  ];
  const title = _("Finish the tournament");
  formDialog(title, h("p", {}, texts.filter(Boolean).join(" ")), title, () => send("close"));
}
