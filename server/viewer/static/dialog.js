import { h, showModal } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** A dialog with a heading and a way out. */
export function showDialog(title, ...content) {
  const close = h("button", { autofocus: true }, _("Close"));
  showModal(title, h("h2", {}, title), content, h("form", { method: "dialog", class: "row end" }, close));
}
