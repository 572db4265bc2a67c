// What the ruling form says of the places that the arbiter has picked.
import { _ } from "/static/web/i18n.js";

/** @param {Element} fieldset Holds a select for each seat, and the output. */
export function nameTheWinner(fieldset) {
  const selects = [...fieldset.querySelectorAll("select")];
  const best = Math.min(...selects.map(({ value }) => Number(value)));
  const names = selects.filter(({ value }) => Number(value) === best).map(({ dataset }) => dataset.place);
  const output = fieldset.querySelector("output");
  if (!output) return;
  if (names.length === 1) output.value = _("{name} wins.", { name: names[0] });
  else if (names.length === selects.length) output.value = _("It is a draw.");
  else output.value = _("{names} share first place.", { names: names.join(", ") });
}
