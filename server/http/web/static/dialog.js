// The dialogs that scripts open. The browser keeps the focus inside one, and closes it on Escape.
import { h, icon } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/**
 * Opens a dialog that leaves the page when it is closed.
 * @param {HTMLDialogElement} dialog
 */
export function openOnce(dialog) {
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} label
 * @param {unknown} content Whatever `h` takes as children.
 * @param {string} [style]
 */
function open(label, content, style) {
  return openOnce(h("dialog", { class: style, "aria-label": label }, content));
}

/**
 * Each closes the dialog, and leaves its value as the answer.
 * @param {...HTMLButtonElement} buttons
 */
function answers(...buttons) {
  return h("form", { method: "dialog", class: "row end" }, buttons);
}

/**
 * A dialog to work in, with a cross beside its title.
 * @param {string} title
 * @param {unknown} content
 * @param {"" | "wide"} [style]
 */
export function openDialog(title, content, style = "") {
  /** @param {MouseEvent} event A double click that opens the dialog must not also close it. */
  const onclick = (event) => event.detail > 1 || dialog.close();
  const attributes = { type: "button", class: "quiet", "aria-label": _("Close"), onclick };
  const cross = h("button", attributes, icon("close"));
  const heading = h("header", {}, h("h2", {}, title), cross);
  const dialog = open(title, [heading, h("div", { class: "stack" }, content)], `with-cross ${style}`);
  return dialog;
}

/**
 * A dialog to read, with its way out below the text.
 * @param {string} title
 * @param {unknown} content
 */
export function showDialog(title, content) {
  open(title, [h("h2", {}, title), content, answers(h("button", { autofocus: true }, _("Close")))]);
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {string} [yes]
 * @returns {Promise<boolean>}
 */
export function confirmDialog(question, yes = _("Yes")) {
  const buttons = answers(
    h("button", { value: "", autofocus: true }, _("Cancel")),
    h("button", { value: "yes", class: "danger" }, yes),
  );
  const dialog = open(question, [h("p", { class: "lead" }, question), buttons]);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
