// The control page as an assistant or an arbiter has it.
import { addPlayersDialog } from "/static/hall/control/add-players.js";
import { awaitedTables, change, desk, isAssistant, isClosed, isInPlay, nameOfPlayer } from "/static/hall/control/desk.js";
import { showNewCards } from "/static/hall/control/new-cards.js";
import { linkButton } from "/static/hall/forms.js";
import { panel, row } from "/static/hall/parts.js";
import { button, confirmAction } from "/static/web/actions.js";
import { api, explain } from "/static/web/api.js";
import { $, h } from "/static/web/dom.js";
import { _, ngettext } from "/static/web/i18n.js";
import { keepStaff, staffToken } from "/static/web/tokens.js";

/** It stands where the organiser has the next step. */
export function staffStep() {
  const { rounds, format, desk: own } = /** @type {any} */ (desk).view;
  const texts = [
    isAssistant()
      ? _("You can enter players, check them in, replace cards and type results.")
      : _("You can rule on games and answer appeals, and also enter players, check them in, replace cards and type results."),
    !own.real_names && _("Players appear under their nicknames."),
    isClosed() && _("The tournament is closed."),
    isInPlay() &&
      own.expected > 0 &&
      ngettext(
        "{n} player has not checked in, and will not be paired.",
        "{n} players have not checked in, and will not be paired.",
        own.expected,
      ),
    own.awaited_tables.length > 0 && awaitedTables(),
  ];
  const mayEnter = isInPlay() && (format.late_entry || rounds.length === 0);
  return [
    h("h2", {}, isAssistant() ? _("You are an assistant here") : _("You are an arbiter here")),
    texts.map((text) => text && h("p", {}, text)),
    row(
      mayEnter && button(_("Add players"), addPlayersDialog, { picture: "plus" }),
      !isAssistant() && linkButton(_("Arbiter's queue"), "/arbiter", /** @type {{}} */ ({ picture: "flag" })),
    ),
  ];
}

/** @param {{number: number, bot: string | null}} player */
export function newCardButton({ number, bot }) {
  const replace = async () => showNewCards([await change(`/players/${number}/card`, { method: "POST" })]);
  const consequence = [
    _("The old card stops working, on every phone that has used it."),
    _("A club member's card for the year is the exception: only the organiser can replace that one."),
  ].join(" ");
  const ask = () => confirmAction(nameOfPlayer(number), consequence, _("Make a new card"), replace);
  return !bot && !isClosed() && button(_("Replace a lost card"), ask, { style: "quiet", picture: "phone", key: `card-${number}` });
}

/**
 * Says why the page is shut, if it was a staff link that the server refused.
 * @param {{code: string}} problem
 */
export function staffRefusal(problem) {
  if (desk.token !== staffToken()) return false;
  const isDead = problem.code === "bad_token";
  if (isDead) keepStaff(null);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const text = isDead ? explain(problem) : _("The link that this device has is for another event.");
  $("#desk").replaceChildren();
  const notice = panel(null, h("p", { role: "alert" }, text));
  $("#desk").after(notice);
  if (!isDead) ownPages().then(([own]) => notice.append(row(linkButton(_("Open my own page"), own))), () => {});
  return true;
}

/** @returns {Promise<string[]>} The control pages that this device's staff link opens. */
async function ownPages() {
  const { tournaments = [] } = await api("/api/me", { token: desk.token });
  return tournaments.map((/** @type {string} */ id) => `/tournaments/${id}/control`);
}

/** Staff are not offered a section that would refuse them. If the server cannot be asked, all stay. */
export async function dropOtherSections() {
  const own = await ownPages().catch(() => null);
  if (!own) return;
  for (const link of document.querySelectorAll(".section-links a, #for-staff a")) {
    if (!own.includes(link.getAttribute("href") ?? "")) link.remove();
  }
  if (own.length === 1) document.querySelector(".section-links")?.remove();
}
