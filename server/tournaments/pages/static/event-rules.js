// An event's set of rules: choosing another, and telling a waiting player how it differs.
import { asSettings, differenceList, KEPT, orKept, RulesChoice } from "/static/rules/choice.js";
import { formDialog } from "/static/web/actions.js";
import { api } from "/static/web/api.js";
import { $, h } from "/static/web/dom.js";
import { _, language } from "/static/web/i18n.js";

/** @param {(settings: object) => unknown} save */
export async function rulesDialog(save) {
  const choice = new RulesChoice(orKept(await api("/api/rule-sets"), _("The rules that it has now")));
  const note = h("p", { class: "muted" }, _("Games that have begun keep their rules."));
  formDialog(_("Choose other rules"), [choice.element, note], _("Save"), () => choice.chosen.id === KEPT || save(asSettings(choice.chosen)));
}

/**
 * Fills the card's how-to-play.
 * @param {{other_rules: Record<string, string[]> | null}} card
 */
export function showDifferences({ other_rules: differences }) {
  $("#other-rules").hidden = !differences;
  if (differences) $("#other-rules .differences").replaceWith(differenceList(differences[language]));
}
