// The sheet that says what was erased, and which backups still hold it.
import { ask, bullets, entryLine, timeOf } from "/static/erasing/parts.js";
import { linkButton } from "/static/hall/forms.js";
import { hint, panel, row } from "/static/hall/parts.js";
import { button, confirmAction } from "/static/web/actions.js";
import { fillWith, h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/**
 * @typedef {object} Confirmation
 * @property {string} id
 * @property {number} time
 * @property {string} nickname
 * @property {string | null} member
 * @property {import("/static/erasing/parts.js").Entry[]} entries
 * @property {Record<string, number>} texts
 * @property {number} texts_kept
 * @property {string[]} public
 * @property {boolean} scrubbed
 * @property {{name: string, time: number}[] | null} backups
 * @property {number} backups_replaced
 */

/** @type {Record<string, (count: number) => string>} */
const ERASED = {
  event: (count) => _("Messages, appeals, reasons and scoresheets: {count}", { count }),
  game: (count) => _("Notes and rulings' reasons in games: {count}", { count }),
  seat: (count) => _("Names typed for seats in games: {count}", { count }),
  staff: (count) => _("Names of assistants and arbiters: {count}", { count }),
  protocol: (count) => _("Protocols' venues, dates and officials: {count}", { count }),
};
/** @type {Record<string, string>} */
const PUBLIC = {
  nickname: _("A nickname that holds the name. It is in the public record for good."),
  label: _("A class or a club that holds the name. It is in the public record for good."),
  title: _("An event's title that holds the name. It is in the public record for good."),
  season_or_rules: _("The title of a season or a set of rules that held the name then. It can be changed."),
};

/**
 * @param {HTMLElement} page
 * @param {Confirmation} done
 * @param {boolean} [triedBackups]
 */
export function showConfirmation(page, done, triedBackups = false) {
  const { id, nickname, member, entries, texts, texts_kept } = done;
  const finish = async () => showConfirmation(page, await ask(`/${id}/replace-backups`, { method: "POST" }), true);
  const nicknames = [...new Set([nickname, ...entries.map((each) => each.nickname)])].filter(Boolean);
  const counts = Object.keys(ERASED).filter((place) => texts[place]);
  fillWith(
    page,
    h("h1", {}, _("Confirmation of erasure")),
    h("p", {}, _("No. {id}. Erased on {time}.", { id, time: timeOf(done.time) })),
    panel(
      _("What was erased"),
      member && h("p", {}, _("The member's name, class, club and card.")),
      entries.length > 0 && [h("p", {}, _("The real name in these events:")), bullets(entries.map((each) => entryLine(each, [each.nickname])))],
      h("p", {}, counts.length ? _("The texts that mentioned the child, each of them whole:") : _("No text that mentions the child was erased.")),
      counts.length > 0 && bullets(counts.map((place) => ERASED[place](texts[place]))),
    ),
    panel(
      _("What stays"),
      bullets([
        _("Games and results, with the class and club that they were entered with. In place of the name: {nickname}.", { nickname: nicknames.join(", ") }),
        texts_kept > 0 && _("Texts that the organiser kept, as being about someone else: {count}", { count: texts_kept }),
        ...done.public.map((what) => PUBLIC[what]),
        _("Whatever was printed, downloaded or published before. The server cannot reach those copies."),
      ]),
    ),
    panel(_("Backups"), backupsOf(done, finish, triedBackups)),
    h("p", { class: "write-in" }, _("The child's name (write it in by hand)")),
    h("p", { class: "write-in" }, _("The organiser's signature")),
    h(
      "div",
      { class: "row no-print" },
      button(_("Print"), () => print(), { style: done.backups?.length ? "" : "primary", picture: "print" }),
      linkButton(_("All confirmations"), "/erase", { style: "quiet" }),
    ),
  );
}

/**
 * @param {Confirmation} done
 * @param {() => unknown} finish
 * @param {boolean} tried
 */
function backupsOf({ backups, backups_replaced, scrubbed }, finish, tried) {
  if (!backups)
    return h("p", {}, _("This server uses PostgreSQL. Its files and backups keep the name until the operator clears them, as docs/erasing.md says."));
  const consequence = _("Each is replaced with a copy of the same date that lacks only what was erased. After that, no backup here holds the name.");
  const replace = () => confirmAction(_("Replace these backups"), consequence, _("Replace"), finish);
  return [
    !scrubbed && [
      h("p", { class: "notice bad" }, _("The database's own files may still hold the name, since the disk was full or another program was reading them.")),
      h("div", { class: "no-print" }, row(button(backups.length ? _("Try again, and replace the backups") : _("Try again"), finish))),
    ],
    backups_replaced > 0 && h("p", {}, _("Backups replaced with copies that lack the name: {count}", { count: backups_replaced })),
    backups.length === 0
      ? h("p", { class: "notice good" }, _("No backup on this server holds the name."))
      : [
          h("p", { class: "notice" }, _("These backups still hold the name:")),
          bullets(backups.map(({ name, time }) => [timeOf(time), " ", h("small", { class: "muted" }, name)])),
          tried && h("p", { class: "notice bad no-print", role: "alert" }, _("They could not be replaced. Check that the disk has room and try again, or delete them on the organiser's page.")),
          h("div", { class: "no-print" }, row(button(_("Replace these backups"), replace, { style: "primary" }))),
        ],
    hint(_("A backup that you downloaded before then still holds it. Delete that one yourself, and download a new one.")),
  ];
}
