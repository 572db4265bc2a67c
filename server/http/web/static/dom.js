// Builds elements from text, never from markup, so that a name cannot become HTML.
import { inFront } from "/static/web/front.js";
import { _ } from "/static/web/i18n.js";

const TOAST_MS = 6000;

export const $ = (selector, root = document) => root.querySelector(selector);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child != null && child !== false);
}

/** h("button", {class: "primary", onclick}, "Go"). Children that are null or false are left out. */
export function h(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces an element's children, and keeps the keyboard's focus on the one with the same `data-key`. */
export function fillWith(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...present(children));
  if (key) $(`[data-key="${CSS.escape(key)}"]`, element)?.focus({ preventScroll: true });
}

export function icon(name) {
  const picture = svg("use", { href: `#icon-${name}` });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, picture);
}

export function art(name) {
  const picture = svg("use", { href: `#art-${name}` });
  return svg("svg", { class: "art", viewBox: "-50 -50 100 100", "aria-hidden": true }, picture);
}

export function pageData() {
  return JSON.parse($("#page-data").textContent);
}

export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export function reducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** A short message that goes away by itself. `kind` is "good" or "bad". */
export function toast(text, kind = "") {
  const message = h("p", { class: `toast ${kind}` }, text);
  $(".toast", inFront())?.remove();
  inFront().append(message);
  setTimeout(() => message.remove(), TOAST_MS);
}

/** Plain HTTP has no clipboard API, so this copies the old way. */
export function copyText(text) {
  const field = h("textarea", { class: "visually-hidden", readonly: true }, text);
  const focused = document.activeElement;
  ($("dialog[open]") ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  toast(copied ? _("Copied.") : text, copied ? "good" : "");
}
