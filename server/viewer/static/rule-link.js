// A rule's id as a link. A plain click shows the rule on the spot, so that nobody loses their place.
import { showDialog } from "/static/web/dialog.js";
import { h } from "/static/web/dom.js";
import { _, nameOf } from "/static/web/i18n.js";

function showRule({ id, title, parts }, linkTo) {
  const linked = (text) => text.split(/\b([A-Z]\d+)\b/).map((word, odd) => (odd % 2 && linkTo(word)) || word);
  const paragraphs = parts.map(({ source, text }) =>
    h("p", {}, linked(text), " ", h("span", { class: `badge ${source}` }, nameOf("source", source))),
  );
  showDialog(`${id} · ${title}`, paragraphs);
}

/** Gives a function from a rule's id to its link. `prefix` + id is where the link leads in a new tab. */
export function ruleLinks(rules, prefix) {
  return (id) => {
    const rule = rules[id];
    if (!rule) return null;
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      showRule(rule, ruleLinks(rules, prefix));
    };
    const label = _("Rule {id}: {title}", rule);
    return h("a", { class: "rule-link", href: prefix + id, title: label, "aria-label": label, onclick }, id);
  };
}
