// Fields, buttons and dialogs. A form lives in a dialog, so that a live update never wipes what is typed.
import { whyNot } from "/static/hall/refusals.js";
import { $, h, icon, openOnce, toast } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

export function field(label, control, hint) {
  return h(
    "label",
    { class: "field" },
    h("span", {}, label),
    control,
    hint && h("small", { class: "muted" }, hint),
  );
}

export function tickBox(label, attributes) {
  return h(
    "label",
    { class: "check" },
    h("input", { type: "checkbox", ...attributes }),
    h("span", {}, label),
  );
}

/** `choices` is {value: label}, or [[value, label]] where their order matters. */
export function select(attributes, choices, chosen) {
  const pairs = Array.isArray(choices) ? choices : Object.entries(choices);
  const option = ([value, label]) =>
    h("option", { value, selected: String(value) === String(chosen) }, label);
  return h("select", attributes, pairs.map(option));
}

/** Runs `action` once at a time, and shows its refusal. `key` keeps the focus through a redraw. */
export function button(label, action, { style, picture, key = label, title } = {}) {
  let busy = false;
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

export function linkButton(label, href, { style = "", picture, newTab = false } = {}) {
  const attributes = { href, class: `button ${style}`, target: newTab && "_blank", "data-key": href };
  return h("a", attributes, picture && icon(picture), label);
}

async function attempt(action, complain) {
  try {
    await action();
  } catch (problem) {
    if (!problem.code && !problem.status) throw problem;
    complain(whyNot(problem));
  }
}

/** Calls `action` with the form's values, and puts a refusal into its `[role=alert]`. */
export function onSubmit(form, action) {
  let busy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    const alert = $("[role=alert]", form);
    alert.textContent = "";
    await attempt(
      () => action(Object.fromEntries(new FormData(form))),
      (text) => (alert.textContent = text),
    );
    busy = false;
  });
  return form;
}

export const alertLine = () => h("p", { class: "notice bad", role: "alert" });

export function openDialog(title, content, style = "") {
  const cross = button("", () => dialog.close(), { style: "quiet", picture: "close", title: _("Close") });
  const heading = h("header", {}, h("h2", {}, title), cross);
  const attributes = { class: `hall-dialog ${style}`, "aria-label": title };
  const dialog = h("dialog", attributes, heading, h("div", { class: "stack" }, content));
  return openOnce(dialog);
}

/** Stays open, with the reason, if `action` is refused. */
export function formDialog(title, fields, yes, action, style = "primary") {
  const cancel = button(_("Cancel"), () => dialog.close());
  const buttons = h("div", { class: "row end" }, cancel, h("button", { class: style }, yes));
  const form = onSubmit(h("form", { class: "stack" }, fields, alertLine(), buttons), async (values) => {
    await action(values);
    dialog.close();
  });
  const dialog = openDialog(title, form);
  ($(":checked", form)?.closest("input") ?? $("input, select, textarea", form) ?? cancel).focus();
  return dialog;
}

/** Says what will happen before something that is hard to undo. */
export function confirmAction(title, consequence, yes, action) {
  formDialog(title, h("p", {}, consequence), yes, action, "danger");
}

/** `choices` is [[label, action]]; the ones that are false are left out. */
export function menuDialog(title, choices, intro) {
  const choose = ([label, action]) =>
    button(label, () => {
      dialog.close();
      return action();
    });
  const dialog = openDialog(title, [intro, h("div", { class: "menu" }, choices.filter(Boolean).map(choose))]);
}
