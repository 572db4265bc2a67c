// Every table of every round: its state, who holds it up, and what the organiser can do about it.
import {
  desk,
  disputeAddress,
  hasCommand,
  isAssistant,
  isInPlay,
  isOrganiser,
  nameOfPlayer,
  printAddress,
  send,
} from "/static/hall/control/desk.js";
import { cardDialog } from "/static/hall/control/player-dialogs.js";
import { previewPanel } from "/static/hall/control/preview.js";
import { resultDialog, scoresheetDialog } from "/static/hall/control/results.js";
import { restartDialog, stopDialog, takeBackDialog } from "/static/hall/control/round-actions.js";
import { linkButton, tickBox } from "/static/hall/forms.js";
import { countdown, stopwatch } from "/static/hall/live.js";
import { isLong, startOf, startOver } from "/static/hall/paging.js";
import { badge, hint, panel, row } from "/static/hall/parts.js";
import { foldedRound, resultHint, roundLists, seatLines, tableCard, tablePage, tableRemarks, watchLinks } from "/static/hall/rounds.js";
import { roundTitle, tableName } from "/static/hall/wording.js";
import { button, confirmAction, menuDialog } from "/static/web/actions.js";
import { h } from "/static/web/dom.js";
import { _, ngettext } from "/static/web/i18n.js";

let onlyUnfinished = false;

export function roundsTabLists() {
  const unfinished = onlyUnfinished && desk.view.rounds.at(-1)?.finished === false;
  return { ...roundLists(desk.view), pairing: startOf("pairing"), unfinished };
}

export function roundsTab() {
  const [latest, ...earlier] = [...desk.view.rounds].reverse();
  const preview = isOrganiser() && desk.view.desk.preview;
  if (!latest && !preview)
    return panel(null, hint(isOrganiser() ? _("The pairings appear here once two players are ready.") : _("The tables appear here when the organiser starts a round.")));
  return [preview && previewPanel(), latest && latestRound(latest), earlier.map((round) => foldedRound(desk.view, round, tablesOf(round)))];
}

function latestRound(round) {
  const { number } = round;
  const actions = row(
    linkButton(_("Print"), printAddress("pairings", { round: number }), {
      style: "quiet",
      picture: "print",
      newTab: true,
    }),
    isInPlay() &&
      isOrganiser() &&
      number > desk.view.bracket_start &&
      button(_("Take back round {n}", { n: number }), () => takeBackDialog(number), {
        style: "quiet",
        picture: "again",
      }),
  );
  return panel(
    null,
    h("div", { class: "row spread" }, h("h2", {}, roundTitle(desk.view, number)), actions),
    unfinishedOnly(round),
    tablesOf(round),
  );
}

function unfinishedOnly({ tables, finished }) {
  const onchange = ({ target }) => {
    onlyUnfinished = target.checked;
    startOver();
  };
  const attributes = { checked: onlyUnfinished, onchange, "data-key": "unfinished" };
  return isLong(tables) && !finished && tickBox(_("Only tables with no result"), attributes);
}

function tablesOf(round) {
  const stateOf = ({ number }) =>
    desk.view.desk.states.find((state) => state.round === round.number && state.table === number);
  return tablePage(round, (table) => controlCard(round.number, table, stateOf(table)));
}

function controlCard(round, table, state) {
  const needsHelp = state?.seats.some(
    (seat) => seat.missed_programs > 0 || (state.state !== "cardboard" && !seat.arrived),
  );
  const disputed = table.games.find((game) => [...desk.disputed, ...desk.view.desk.flagged.map((each) => each.game)].includes(game));
  const dispute =
    disputed &&
    !isAssistant() &&
    linkButton(_("An arbiter is called"), disputeAddress(disputed), {
      style: "danger",
      picture: "flag",
      newTab: true,
    });
  return tableCard(table.number, {
    remarks:
      state && state.state !== "cardboard"
        ? [stateBadge(state), table.shared_device && badge(_("One phone"))]
        : tableRemarks(table),
    seats: [seatLines(desk.view, table, (player) => state && seatBadge(state, player)), resultHint(desk.view, table), dispute],
    actions: table.players.length > 1 ? tableActions(round, table, state?.state === "damaged") : [],
    style: needsHelp ? "needs-help" : "",
  });
}

function stateBadge({ state, game_round, deadline }) {
  if (state === "damaged") return badge(_("The game is damaged: enter its result"), "bad");
  if (state === "paused") return badge(_("Paused"), "warn");
  if (state === "arriving") return badge([_("Forfeit in"), " ", deadline && countdown(deadline)], "warn");
  return badge(
    game_round
      ? _("Game round {n} of {last}", { n: game_round, last: desk.view.settings.options.rounds })
      : _("Set-up"),
    "good",
  );
}

function seatBadge({ state, seats, holding_up, since }, player) {
  const seat = seats.find((each) => each.player === player);
  if (!seat || state === "cardboard" || state === "damaged") return null;
  if (!seat.arrived) return badge(_("Not here yet"), "bad");
  if (state === "paused") return null;
  const holds = holding_up.includes(player) && state === "playing";
  return [
    holds ? badge([_("Thinking"), " ", stopwatch(since)], "warn") : badge(_("Ready")),
    seat.missed_programs > 0 &&
      badge(ngettext("Missed {n} program", "Missed {n} programs", seat.missed_programs), "bad"),
  ];
}

function tableActions(round, table, damaged) {
  const key = `table-${round}-${table.number}`;
  const closed = desk.view.phase === "closed" && !desk.view.commands.includes("revise_standings");
  const enter = () => resultDialog(round, table);
  if (damaged) return [button(_("Enter the result"), enter, { style: "primary", key: `${key}-enter` })];
  const mayRestart =
    desk.view.phase !== "closed" &&
    hasCommand("restart_table") &&
    round === desk.view.rounds.length &&
    (table.result || table.cardboard !== desk.view.settings.cardboard);
  return [
    !table.result &&
      table.cardboard &&
      button(_("Enter the result"), enter, { style: "primary", key: `${key}-enter` }),
    table.result &&
      !closed &&
      !(isAssistant() && table.result.source === "ruling") &&
      button(_("Correct"), enter, { style: "quiet", picture: "pencil", key: `${key}-correct` }),
    mayRestart &&
      button(_("Start again"), () => restartDialog(round, table), { style: "quiet", picture: "again", key: `${key}-again` }),
    table.running_game &&
      button(_("Step in"), () => runningMenu(round, table), { style: "quiet", picture: "scales", key }),
    table.cardboard &&
      !isAssistant() &&
      (isOrganiser() || !closed) &&
      button(_("Scoresheet"), () => scoresheetDialog(round, table), {
        style: "quiet",
        picture: table.scoresheet ? "check" : "upload",
        key,
      }),
    ...watchLinks(table, true),
  ].filter(Boolean);
}

function runningMenu(round, table) {
  const toCardboard = () =>
    confirmAction(
      _("Play on cardboard"),
      _("The game on the phones ends and does not count. You enter the result when they have played."),
      _("Play on cardboard"),
      () => send("use_cardboard", { round, table: table.number }),
    );
  const choices = [
    ...table.players.map((player) => isOrganiser() && [
      _("Show the card of {name}", { name: nameOfPlayer(player) }),
      () => cardDialog(player),
    ]),
    isOrganiser() && [_("Stop the game"), () => stopDialog(round, table.number)],
    [_("Enter the result"), () => resultDialog(round, table)],
    isOrganiser() && [_("Play on cardboard"), toCardboard],
    !isAssistant() && [_("Pause it, add time or settle a dispute"), () => window.open(disputeAddress(table.running_game))],
  ];
  const advice = hint(
    _(
      "A phone died? In the game's menu on the opponent's phone, press “Share this phone” and type the code.",
    ),
  );
  menuDialog(tableName(table.number), choices, advice);
}
