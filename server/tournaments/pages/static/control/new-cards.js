// The cards that one of the staff has just made. The server gives them no others, and these only once.
import { desk } from "/static/hall/control/desk.js";
import { hint, named } from "/static/hall/parts.js";
import { openDialog } from "/static/web/dialog.js";
import { h, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { qrCode } from "/static/web/qr.js";

/** @typedef {{player: number, name: string, nickname: string, token: string, code: string}} Card */

/** @param {Card} card */
function shownCard({ player, name, nickname, token, code }) {
  const [address] = pageData().addresses;
  return h(
    "article",
    { class: "player-card", "data-player": player },
    qrCode(`${address}/card#token=${token}`),
    h(
      "div",
      {},
      h("small", {}, /** @type {any} */ (desk).view.settings.title),
      h("h2", {}, named(name)),
      name !== nickname && h("p", {}, nickname),
      h("p", { class: "card-code" }, code.match(/\d{1,3}/g)?.join(" ")),
    ),
    h(
      "footer",
      {},
      _("Scan it, or open {address} and type the digits. Keep them to yourself.", {
        address: `${address.replace(/^https?:../, "")}/card`,
      }),
    ),
  );
}

/** @param {Card[]} cards */
export function showNewCards(cards) {
  const advice = hint(_("Show each card to its player only. You see it only this once, but the organiser can print it."));
  if (cards.length === 1) return openDialog(_("The new card"), [shownCard(cards[0]), advice]);
  // Each is folded, so that a child who scans one sees nobody else's.
  /** @param {Card} card */
  const folded = (card) => {
    const ontoggle = () => details.childElementCount === 1 && details.append(shownCard(card));
    const details = h("details", { ontoggle }, h("summary", {}, named(card.name), ` · ${card.nickname}`));
    return details;
  };
  return openDialog(_("The new cards"), [advice, cards.map(folded)]);
}
