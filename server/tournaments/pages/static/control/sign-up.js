// The link for signing up, and a notice for as long as it lets anyone in.
import { change, desk, isInPlay } from "/static/hall/control/desk.js";
import { printLink } from "/static/hall/control/player-dialogs.js";
import { fetchSheet, hint, row } from "/static/hall/parts.js";
import { button } from "/static/web/actions.js";
import { openDialog } from "/static/web/dialog.js";
import { copyText, h, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const isOpen = () => Boolean(/** @type {any} */ (desk.view).settings.sign_up);

/** @param {boolean} sign_up */
const allow = (sign_up) => change("/settings", { method: "PATCH", body: { settings: { sign_up } } });

export function signUpNotice() {
  if (!isOpen() || !isInPlay()) return null;
  return h(
    "div",
    { class: "notice row spread" },
    h("span", {}, _("Sign-up is open: anyone who has the link can enter.")),
    row(button(_("Close sign-up"), () => allow(false))),
  );
}

export async function signUpDialog() {
  const open = isOpen();
  const link = `${pageData().addresses[0]}/tournaments/${desk.id}/sign-up`;
  const poster = await fetchSheet(desk.id, "sign-up", {}, desk.token);
  async function toggle() {
    await allow(!open);
    dialog.close();
    if (!open) await signUpDialog();
  }
  const dialog = openDialog(open ? _("Sign-up is open") : _("Sign-up is closed"), [
    open
      ? hint(_("The projector page shows this code too."))
      : hint(_("The link lets nobody in until you open sign-up. Players who have a card do not need it.")),
    row(
      open ? button(_("Close sign-up"), toggle) : button(_("Open sign-up"), toggle, { style: "primary" }),
      button(_("Copy the link"), () => copyText(link), { picture: "link" }),
      printLink("sign-up"),
    ),
    poster,
  ]);
}
