// The links and QR codes for the seats that the host has yet to give away.
import { button } from "/static/web/actions.js";
import { api, explainCodes } from "/static/web/api.js";
import { playerBadge } from "/static/web/cards.js";
import { confirmDialog } from "/static/web/dialog.js";
import { $, copyText, fillWith, h, icon, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { poll } from "/static/web/poll.js";
import { qrCode } from "/static/web/qr.js";
import { keepInvitations, keptInvitations, seatsOf } from "/static/web/tokens.js";

const CHECK_EVERY_MS = 1000;
const isLocal = (url) => ["localhost", "127.0.0.1", "[::1]"].includes(new URL(url).hostname);

explainCodes({
  program_hidden: _("A new link would show this player's program. Make it when the next round begins."),
});

export function invitationsOf(game) {
  return keptInvitations(game).filter(({ seat }) => !seatsOf(game).includes(seat));
}

/** The host may invite anyone again. Someone else has only the links that this device still keeps. */
export function invitableSeats(game, view) {
  if (view.status !== "playing") return [];
  const held = seatsOf(game);
  if (!held.includes(pageData().host)) return invitationsOf(game).map(({ seat }) => seat);
  const guests = view.players.filter(({ seat, out }) => !out && !view.bots?.includes(seat));
  return guests.map(({ seat }) => seat).filter((seat) => !held.includes(seat));
}

/** Null if the server does not say. */
export async function presentSeats(game) {
  return (await api(`/api/games/${game}/presence`).catch(() => null))?.seats ?? null;
}

/** An invitation opens its seat's cards, so the host keeps it only until the guest has come. */
export async function forgetAccepted(game) {
  const present = invitationsOf(game).length > 0 && (await presentSeats(game));
  if (!present) return;
  // Whoever held a replaced link counts as present for a moment longer.
  const open = invitationsOf(game).filter(({ seat, replacing }) => replacing || !present.includes(seat));
  keepInvitations(
    game,
    open.map((each) => ({ ...each, replacing: each.replacing && present.includes(each.seat) })),
  );
}

function replaceButton(game, host, { seat, name }, redraw) {
  const question = _("Make a new link for {name}? The old one stops working, even if it is in use.", { name });
  async function replace() {
    if (!(await confirmDialog(question, _("Make a new link")))) return;
    const token = host.token;
    const { link } = await api(`/api/games/${game}/seats/${seat}/invitation`, { method: "POST", token });
    const others = invitationsOf(game).filter((each) => each.seat !== seat);
    keepInvitations(game, [...others, { seat, link, replacing: true }]);
    redraw();
  }
  return button(_("Make a new link"), replace, { picture: "again", key: `replace ${seat}` });
}

function invitation({ seat, link }) {
  const address = (isLocal(location.origin) ? pageData().addressForPhones : location.origin) + link;
  const field = h("input", {
    readonly: true,
    value: address,
    "aria-label": _("Link for seat {seat}", { seat }),
    onfocus: () => field.select(),
  });
  return [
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
  ];
}

/** Shows the invitations, and takes each away as its guest arrives. `held` are this device's seats. */
export async function invite(game, view, held) {
  const dialog = $("#invitations");
  const host = held.find(({ seat }) => seat === pageData().host);
  let unused = 0;

  function section(seat) {
    const [player, kept] = [view.players[seat - 1], invitationsOf(game).find((each) => each.seat === seat)];
    return h(
      "section",
      { class: "invitation", "data-invited": seat },
      playerBadge(player),
      kept ? invitation(kept) : h("p", { class: "small" }, _("This player's link has been opened.")),
      host && replaceButton(game, host, player, draw),
    );
  }

  function draw() {
    unused = invitationsOf(game).length;
    fillWith($("#invited"), invitableSeats(game, view).map(section));
  }

  async function check() {
    await forgetAccepted(game);
    if (invitationsOf(game).length === unused) return;
    draw();
    if (unused === 0) dialog.close();
  }

  draw();
  dialog.showModal();
  // The first field would take the focus and hide the heading behind a phone's keyboard.
  $("#invitations-title").focus();
  dialog.scrollTop = 0;
  await poll(check, CHECK_EVERY_MS, { atOnce: true, until: () => !dialog.open });
  if (!dialog.open) $("#invited").replaceChildren();
}
