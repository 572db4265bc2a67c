// How messages and appeals look, to the organiser and to a player.
import { badge, named } from "/static/hall/parts.js";
import { clockTime, roundName } from "/static/hall/wording.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

export function messageList(messages) {
  const item = ({ time, text }) =>
    h("li", { class: "notice typed" }, h("small", { class: "muted remark" }, clockTime(time)), text);
  return h("ul", { class: "plain-list stack" }, messages.map(item).reverse());
}

export function appealItem({ round, text, answer }, name, actions) {
  const state = answer === null ? badge(_("Waiting for an answer"), "warn") : badge(_("Answered"), "good");
  return h(
    "article",
    { class: "table-card" },
    h("header", { class: "row" }, h("h3", {}, name && [named(name), " · "], roundName(round)), state),
    h("p", { class: "typed" }, text),
    answer && h("p", { class: "notice good typed" }, answer),
    actions,
  );
}
