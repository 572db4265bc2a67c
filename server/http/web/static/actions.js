// Buttons, forms and dialogs that call the server: each runs once at a time, and shows its refusal.
import { explain, Problem } from "/static/web/api.js";
import { openDialog } from "/static/web/dialog.js";
import { h, icon, toast } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {() => unknown} Action */
/** @typedef {(values: Record<string, FormDataEntryValue>) => unknown} FormAction */

/**
 * @param {Action} action
 * @param {(text: string) => void} complain
 */
async function attempt(action, complain) {
  try {
    await action();
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    complain(explain(problem));
  }
}

/**
 * @param {string} label
 * @param {Action} action
 * @param {{style?: string, picture?: string, key?: string, title?: string}} [look]
 *   `key` keeps the focus through a redraw.
 * @returns {HTMLButtonElement}
 */
export function button(label, action, { style, picture, key = label, title } = {}) {
  let busy = false;
  /** @param {MouseEvent} event */
  async function onclick(event) {
    // By the second click of a double click, another button may have taken this one's place.
    if (busy || event.detail > 1) return;
    busy = true;
    await attempt(action, (text) => toast(text, "bad"));
    busy = false;
  }
  const attributes = { type: "button", class: style, "data-key": key, "aria-label": title, onclick };
  return h("button", attributes, picture && icon(picture), label);
}

export const alertLine = () => h("p", { class: "notice bad", role: "alert" });

/** @param {HTMLInputElement | HTMLTextAreaElement} control */
const labelOf = (control) => control.labels?.[0]?.firstChild?.textContent?.trim() || control.getAttribute("aria-label") || control.name;

/**
 * The browser takes spaces for a required field's text.
 * @param {HTMLFormElement} form
 */
function blankField(form) {
  /** @type {NodeListOf<HTMLInputElement | HTMLTextAreaElement>} */
  const required = form.querySelectorAll("input:required:enabled, textarea:required:enabled");
  return [...required].find(({ value }) => value && !value.trim());
}

/**
 * Calls `action` with the form's values, and puts a refusal into its `[role=alert]`.
 * @param {HTMLFormElement} form
 * @param {FormAction} action
 */
export function onSubmit(form, action) {
  let busy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    const alert = /** @type {HTMLElement} */ (form.querySelector("[role=alert]"));
    const blank = blankField(form);
    alert.textContent = blank ? _("“{field}” needs more than spaces.", { field: labelOf(blank) }) : "";
    if (blank) return blank.focus();
    busy = true;
    await attempt(
      () => action(Object.fromEntries(new FormData(form))),
      (text) => (alert.textContent = text),
    );
    busy = false;
  });
  return form;
}

/**
 * Stays open, with the reason, if `action` is refused. A live update never wipes what is typed in it.
 * @param {string} title
 * @param {unknown} fields
 * @param {string} yes
 * @param {FormAction} action
 * @param {"primary" | "danger"} [style]
 */
export function formDialog(title, fields, yes, action, style = "primary") {
  const cancel = button(_("Cancel"), () => dialog.close());
  const buttons = h("div", { class: "row end" }, cancel, h("button", { class: style }, yes));
  const form = onSubmit(h("form", { class: "stack" }, fields, alertLine(), buttons), async (values) => {
    await action(values);
    dialog.close();
  });
  const dialog = openDialog(title, form);
  /** @type {HTMLElement | null} */
  const first =
    form.querySelector(":checked")?.closest("input") ?? form.querySelector("input, select, textarea");
  (first ?? cancel).focus();
  return dialog;
}

/**
 * Says what will happen before something that is hard to undo, and stays open if it is refused.
 * @param {string} title
 * @param {string} consequence
 * @param {string} yes
 * @param {Action} action
 */
export function confirmAction(title, consequence, yes, action) {
  formDialog(title, h("p", {}, consequence), yes, action, "danger");
}

/**
 * @param {string} title
 * @param {([string, Action] | false | null | undefined)[]} choices Only the pairs are shown.
 * @param {unknown} [intro]
 */
export function menuDialog(title, choices, intro) {
  /** @param {[string, Action]} choice */
  const choose = ([label, action]) =>
    button(label, () => {
      dialog.close();
      return action();
    });
  const buttons = choices.flatMap((choice) => (choice ? [choose(choice)] : []));
  const dialog = openDialog(title, [intro, h("div", { class: "menu" }, buttons)]);
}
