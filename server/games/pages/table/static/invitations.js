// The links and QR codes for the seats that the host has yet to give away.
import { api } from "/static/web/api.js";
import { playerBadge } from "/static/web/cards.js";
import { $, copyText, fillWith, h, icon, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { poll } from "/static/web/poll.js";
import { qrCode } from "/static/web/qr.js";
import { keepInvitations, keptInvitations, seatsOf } from "/static/web/tokens.js";

const CHECK_EVERY_MS = 1000;
const isLocal = (url) => ["localhost", "127.0.0.1", "[::1]"].includes(new URL(url).hostname);

export function invitationsOf(game) {
  return keptInvitations(game).filter(({ seat }) => !seatsOf(game).includes(seat));
}

/** An invitation opens its seat's cards, so the host keeps it only until the guest has come. */
export async function forgetAccepted(game) {
  if (invitationsOf(game).length === 0) return;
  const { seats } = await api(`/api/games/${game}/presence`).catch(() => ({ seats: [] }));
  const open = invitationsOf(game).filter(({ seat }) => !seats.includes(seat));
  keepInvitations(game, open);
  for (const seat of seats) $(`[data-invited="${seat}"]`)?.remove();
}

function invitation(view, { seat, link }) {
  const address = (isLocal(location.origin) ? pageData().addressForPhones : location.origin) + link;
  const field = h("input", {
    readonly: true,
    value: address,
    "aria-label": _("Link for seat {seat}", { seat }),
    onfocus: () => field.select(),
  });
  return h(
    "section",
    { class: "invitation", "data-invited": seat },
    playerBadge(view.players[seat - 1]),
    qrCode(address),
    h(
      "div",
      { class: "link" },
      field,
      h("button", { onclick: () => copyText(address) }, icon("link"), _("Copy")),
    ),
    isLocal(address) &&
      h(
        "p",
        { class: "notice small" },
        _("This link works only on this computer. To let phones in, start the server like this:"),
        " ",
        h("code", {}, `${pageData().program} serve --room`),
      ),
    h("a", { href: link, class: "small" }, _("No second phone? Share this one")),
  );
}

/** Shows the invitations, and takes each away as its guest arrives. */
export async function invite(game, view) {
  const invitations = invitationsOf(game);
  const dialog = $("#invitations");
  fillWith(
    $("#invited"),
    invitations.map((each) => invitation(view, each)),
  );
  dialog.showModal();
  // The first field would take the focus and hide the heading behind a phone's keyboard.
  $("#invitations-title").focus();
  dialog.scrollTop = 0;
  const check = async () => {
    await forgetAccepted(game);
    if (!$("[data-invited]")) dialog.close();
  };
  await poll(check, CHECK_EVERY_MS, { atOnce: true, until: () => !dialog.open });
}
