// The page on which a round of a replay is tried again.
import { showPlayers } from "/static/table/players.js";
import { Prompts } from "/static/table/prompts.js";
import { Practice } from "/static/trying/practice.js";
import { Board } from "/static/web/board.js";
import { playerBadge } from "/static/web/cards.js";
import { openDialog } from "/static/web/dialog.js";
import { $, copyText, h, icon, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { qrCode } from "/static/web/qr.js";
import { cardToken } from "/static/web/tokens.js";

const { chosen, link, view } = pageData();
const prompts = new Prompts(new Board($("#board")));

function showLink() {
  const content = [
    h("p", {}, _("Everyone who scans the code gets this position to try on their own.")),
    qrCode(link),
    h("code", {}, link),
    h("button", { onclick: () => copyText(link) }, icon("link"), _("Copy")),
  ];
  openDialog(_("A link for the class"), h("div", { class: "class-link" }, content));
}

function askWhose() {
  /** @param {{seat: number}} question */
  function choice({ seat }) {
    const address = new URL(location.href);
    address.searchParams.set("seat", String(seat));
    const onclick = () => location.replace(address);
    return h("button", { onclick }, playerBadge(view.players[seat - 1], view));
  }
  const choices = h("div", { class: "next" }, view.waiting.map(choice));
  showPlayers({ ...view, waiting: [] }, { holds: () => false });
  prompts.present("seat", { ask: "seat", view }, (/** @type {any} */ { show }) =>
    show(_("Whose Golem do you take?"), _("You will write its program for this round."), choices),
  );
}

// A child who practises between a tournament's rounds must still be called to the next game.
if (cardToken()) import("/static/hall/companion.js");
$("#open-link").addEventListener("click", showLink);
$("#open-menu").addEventListener("click", () => $("#menu").showModal());
if (chosen.seat) new Practice(prompts);
else askWhose();
