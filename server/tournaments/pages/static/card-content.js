// What a player's page shows: what to do now, the messages, and the results so far.
import { field, linkButton, select } from "/static/hall/forms.js";
import { appealItem, messageList } from "/static/hall/notices.js";
import { resultList, resultNotices } from "/static/hall/official-results.js";
import { hint, named, panel, row } from "/static/hall/parts.js";
import { goBackToGame } from "/static/hall/phone.js";
import { comingUp } from "/static/hall/status.js";
import { summons } from "/static/hall/summons.js";
import { roundsTable } from "/static/hall/sums.js";
import { figure, roundTitle } from "/static/hall/wording.js";
import { button, confirmAction, formDialog } from "/static/web/actions.js";
import { api } from "/static/web/api.js";
import { art, h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { cardToken, isBeingShared, keptCard } from "/static/web/tokens.js";

/** `page` is {draw, refresh, signOut}. */
export function cardContent(card, page) {
  const act = (path, body) =>
    api(`/api/card/${path}`, { method: "POST", body, token: cardToken() }).then(page.refresh);
  const { name, nickname } = card.player;
  const code = !isPassedRound(card) && keptCard().code;
  const messages = [...card.messages, ...resultNotices(card)].sort((one, other) => one.time - other.time);
  return [
    h(
      "header",
      {},
      hint(card.title),
      h("h1", {}, named(name)),
      name !== nickname && h("p", {}, _("Your nickname:"), " ", h("strong", {}, nickname)),
    ),
    h(
      "section",
      { class: `panel now ${card.seat ? "called" : ""}` },
      card.seat ? summons(card, page.draw) : waiting(card, act),
      comingUp(card),
    ),
    code &&
      h(
        "p",
        { class: "notice" },
        _("Write down your code. It lets you in on any phone:"),
        " ",
        h("strong", { class: "own-code" }, code.match(/\d{3}/g).join(" ")),
      ),
    messages.length > 0 && panel(_("Messages"), messageList(messages)),
    card.round > 0 && panel(_("Your games"), roundsTable(card.standing, card.names), resultList(card)),
    pastTables(card),
    card.appeals.length > 0 &&
      panel(
        _("Appeals"),
        card.appeals.map((appeal) => appealItem(appeal)),
      ),
    otherActions(card, act, page),
  ];
}

export function noEventYet(signOut) {
  const text = _("Your card works. This page calls you when you are entered in an event.");
  return [panel(_("No event yet"), h("p", {}, text)), row(button(_("Sign out"), signOut, { style: "quiet" }))];
}

/** The opponent has this phone half the time, and the code would open its owner's program on another. */
function isPassedRound({ seat }) {
  return Boolean(seat?.game) && isBeingShared(seat.game);
}

function pastTables(card) {
  const { standing, seat } = card;
  const buttons = standing.rounds.flatMap(({ round, games }) =>
    games
      .slice(-1)
      .filter((game) => game !== seat?.game)
      .map((game) => button(roundTitle(card, round), () => goBackToGame(game), { key: game })),
  );
  return (
    !keptCard().borrowed &&
    buttons.length > 0 &&
    panel(_("Your tables"), hint(_("Your receipts and “Call an arbiter” are in each table's menu.")), row(buttons))
  );
}

function waiting(card, act) {
  const [title, text] = situation(card);
  const takeHome = `/tournaments/${card.tournament}/print/take-home?player=${card.player.number}`;
  const expected = card.player.status === "expected" && ["registration", "playing"].includes(card.phase);
  return h(
    "div",
    { class: "summons stack seat-1" },
    art(card.phase === "closed" ? "chest" : "sword"),
    h("h2", {}, title),
    h("p", {}, text),
    expected && button(_("I am here"), () => act("check-in"), { style: "primary big", picture: "check" }),
    card.phase === "closed" &&
      !card.player.removed &&
      linkButton(_("Take-home page"), takeHome, { style: "primary big", picture: "trophy" }),
  );
}

function situation({ phase, player, standing, round, last_round, eliminated, play_off }) {
  const result = standing.place
    ? _("Your place: {place}. Your points: {points}.", {
        place: standing.place,
        points: figure(standing.points),
      })
    : "";
  const keepOpen = _("Keep this page open: it calls you when your game is ready.");
  if (player.status === "disqualified") return [_("You are disqualified"), _("Talk to the organiser.")];
  if (player.removed)
    return [_("This entry is off the list"), _("If you have another card, type its code. If not, ask the organiser.")];
  if (phase === "closed") return [_("The tournament is over"), result];
  if (phase === "appeals") return [_("Time for appeals"), result];
  if (player.status === "withdrawn") {
    return [
      player.withdrawn_for_forfeits ? _("You missed two games") : _("You have left the tournament"),
      _("To play again, ask the organiser."),
    ];
  }
  if (player.status === "expected")
    return [_("Are you here?"), _("Only those who have checked in get a game.")];
  if (round === 0) return [_("You are in!"), keepOpen];
  if (play_off === "announced" && round >= last_round) return [_("Wait to see who goes on to the play-off"), keepOpen];
  if (play_off === "seeded" && !eliminated && round < last_round) return [_("You are in the play-off!"), keepOpen];
  if (eliminated || round >= last_round)
    return [_("You have no more games"), _("Wait for the final standings.")];
  if (standing.rounds.at(-1).kind === "bye") return [_("You rest this round"), keepOpen];
  return [_("Wait for the next round"), keepOpen];
}

function otherActions(card, act, page) {
  const own = !keptCard().borrowed && !isPassedRound(card);
  const inPlay =
    ["registration", "playing"].includes(card.phase) && ["active", "expected"].includes(card.player.status);
  const leave = () =>
    confirmAction(
      _("Leave the tournament"),
      _("You get no more games. Only the organiser can bring you back."),
      _("Leave the tournament"),
      () => act("withdraw"),
    );
  const signOut = () =>
    confirmAction(
      _("Sign out"),
      _("To come back, you will need your card or its code."),
      _("Sign out"),
      page.signOut,
    );
  return row(
    linkButton(_("Standings"), `/tournaments/${card.tournament}`, { picture: "trophy" }),
    own && card.member && linkButton(_("My progress"), `/members/${card.member}`, { picture: "flag" }),
    own &&
      card.round > 0 &&
      card.phase !== "closed" &&
      button(_("Appeal"), () => appealDialog(card, act), { picture: "scales" }),
    own && inPlay && button(_("Leave the tournament"), leave, { style: "quiet" }),
    button(_("Sign out"), signOut, { style: "quiet" }),
  );
}

function appealDialog(card, act) {
  const rounds = card.standing.rounds.map(({ round }) => [round, roundTitle(card, round)]);
  const fields = [
    field(_("Round"), select({ name: "round" }, rounds, card.round)),
    field(_("What went wrong?"), h("textarea", { name: "note", rows: 3, required: true, maxlength: 1000 })),
  ];
  formDialog(_("Appeal"), fields, _("Send"), ({ round, note }) =>
    act("appeals", { round: Number(round), note }),
  );
}
