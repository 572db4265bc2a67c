// After the close: the organiser revises the standings, or keeps them in spite of a ruling.
import { disputeAddress, hasCommand, isClosed, send } from "/static/hall/control/desk.js";
import { field, linkButton } from "/static/hall/forms.js";
import { withReason } from "/static/hall/official-results.js";
import { row } from "/static/hall/parts.js";
import { roundName, tableName } from "/static/hall/wording.js";
import { button, formDialog } from "/static/web/actions.js";
import { h } from "/static/web/dom.js";
import { _, language } from "/static/web/i18n.js";

/** @typedef {{game: string, round: number, table: number, text: Record<string, string>, reason: string | null}} Held */

/** @type {(audience: string) => HTMLElement} */
const reasonField = (audience) =>
  field(_("Reason"), h("textarea", { name: "note", rows: 2, required: true, maxlength: 1000 }), audience);

/**
 * @param {string} title
 * @param {unknown} fields
 * @param {(values: Record<string, unknown>) => object} changes The command's `games`, `results` or `changes`.
 */
export function revisionDialog(title, fields, changes) {
  const all = [
    fields,
    reasonField(_("It is published with the standings, so use no real names.")),
    h("p", { class: "notice" }, _("Every player is told. Print the standings and any changed diplomas again.")),
  ];
  formDialog(title, all, _("Issue revised standings"), (values) =>
    send("revise_standings", { note: values.note, ...changes(values) }),
  );
}

export const placesMayChange = () => !isClosed() || hasCommand("revise_standings");

/**
 * Sends a command that moves places. After the close it asks for the reason, and goes in a revision.
 * @param {string} type
 * @param {object} fields
 */
export async function changePlaces(type, fields) {
  if (!isClosed()) await send(type, fields);
  else revisionDialog(_("Issue revised standings"), null, () => ({ changes: [{ type, ...fields }] }));
}

/** @param {Held} held */
export function heldRulingStep({ game, round, table, text, reason }) {
  const title = `${roundName(round)} · ${tableName(table)}`;
  const ruling = () => h("p", { class: "typed" }, withReason(text[language], reason));
  const revise = () => revisionDialog(title, ruling(), () => ({ games: [game] }));
  const keep = () =>
    formDialog(title, reasonField(_("The players at this table can read it.")), _("Keep the standings"), ({ note }) =>
      send("keep_standings", { game, note }),
    );
  return [
    h("h2", {}, _("A ruling came after the close")),
    h("p", {}, h("b", {}, title), ". ", _("The standings do not count it until you decide.")),
    ruling(),
    row(
      button(_("Issue revised standings"), revise, { style: "primary big", picture: "scales" }),
      button(_("Keep the standings"), keep),
      linkButton(_("Examine the game"), disputeAddress(game), { style: "quiet", newTab: true }),
    ),
  ];
}
