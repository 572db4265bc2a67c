// Fields and links.
import { h, icon } from "/static/web/dom.js";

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

export function linkButton(label, href, { style = "", picture = "", newTab = false } = {}) {
  const attributes = { href, class: `button ${style}`, target: newTab && "_blank", "data-key": href };
  return h("a", attributes, picture ? icon(picture) : null, label);
}
