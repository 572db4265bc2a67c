// Shows the organiser all that would be erased, and lets them say what is about someone else.
import { showConfirmation } from "/static/erasing/confirmation.js";
import { ask, bullets, entryLine } from "/static/erasing/parts.js";
import { field, tickBox } from "/static/hall/forms.js";
import { hint, named, panel, row } from "/static/hall/parts.js";
import { alertLine, button, confirmAction, onSubmit } from "/static/web/actions.js";
import { explain } from "/static/web/api.js";
import { fillWith, h, toast } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {import("/static/erasing/parts.js").Entry} Entry */
/** @typedef {{id: string, place: string, title: string | null, pieces: string[], sure: boolean}} Text */
/**
 * @typedef {object} Preview
 * @property {string[]} names
 * @property {string} nickname
 * @property {string | null} member
 * @property {Entry[]} entries
 * @property {{entry: Entry, chosen: boolean}[]} namesakes
 * @property {Text[]} texts
 * @property {{text: string}[]} public
 */

/** @type {Record<string, string>} */
const PLACES = {
  event: _("A message, appeal, reason or scoresheet"),
  game: _("A note or a ruling's reason in a game"),
  seat: _("A name typed for a seat in a game"),
  staff: _("The name of an assistant or arbiter"),
  protocol: _("The protocol's venue, dates and officials"),
};

/** @type {HTMLElement} */
let page;
/** @type {Preview} */
let preview;
/** What `preview` was asked for, and so what is erased. @type {{also?: string[], namesakes?: string[] | null}} */
let wanted;
/** @type {Set<string>} */
const kept = new Set();
let latest = 0;

/**
 * @param {HTMLElement} element
 * @param {{member?: string, tournament?: string, player?: number}} child
 */
export function showPreview(element, child) {
  page = element;
  return look(child);
}

/** @param {object} changes */
async function look(changes) {
  const [turn, body] = [++latest, { ...wanted, ...changes }];
  const answer = await ask("/preview", { body });
  if (turn !== latest) return;
  [wanted, preview] = [body, answer];
  draw();
}

function draw() {
  const { names, nickname, member, entries } = preview;
  fillWith(
    page,
    h("h1", {}, _("Erasing a child"), ": ", named(names[0] ?? nickname)),
    h("p", {}, _("Nothing is erased until you confirm it below. The results stay, under the nickname {nickname}.", { nickname })),
    panel(
      _("Where the name is erased"),
      names.length > 1 && h("p", {}, _("It is stored as: {names}.", { names: names.join("; ") })),
      !names.length && hint(_("No real name is stored for this child. To find texts that mention them, type the name below.")),
      bullets([member && _("The list of members, with the class, the club and the card"), ...entries.map(ownLine)]),
      member &&
        entries.some((each) => !each.closed) &&
        h("p", { class: "notice" }, _("The child is in an event that is not closed, and their card will stop working. Withdraw them there, or give them a new card for that event.")),
    ),
    namesakesPanel(),
    textsPanel(),
    preview.public.length > 0 &&
      panel(
        _("What cannot be erased"),
        hint(_("These hold the name too. Nicknames, classes, clubs and events' titles are in the public record for good. A season or a set of rules can be renamed.")),
        bullets(preview.public.map(({ text }) => named(text))),
      ),
    row(button(_("Erase this child"), confirm, { style: "danger", picture: "trash" }), button(_("Cancel"), () => history.back())),
  );
}

/** @param {Entry} entry */
const ownLine = (entry) => entryLine(entry, [entry.group, entry.club, entry.nickname]);

function namesakesPanel() {
  const onchange = () => {
    const namesakes = [...list.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
    look({ namesakes }).catch((problem) => {
      toast(explain(problem), "bad");
      draw();
    });
  };
  const boxes = preview.namesakes.map(({ entry, chosen }) =>
    tickBox(ownLine(entry), { value: entry.id, checked: chosen, "data-key": entry.id }),
  );
  const list = h("div", { id: "namesakes", onchange }, boxes);
  return boxes.length > 0 && panel(_("Players with the same name"), hint(_("Tick those who are this child. The name is erased there too.")), list);
}

function textsPanel() {
  const { texts } = preview;
  const input = h("input", { name: "also", value: wanted.also?.join(", "), maxlength: 200, autocomplete: "off", "data-key": "also" });
  const form = h(
    "form",
    { class: "stack" },
    h("div", { class: "row spellings" }, field(_("Short names and other spellings, with commas between"), input), h("button", {}, _("Look again"))),
    alertLine(),
  );
  return panel(
    _("Texts that mention the child: {count}", { count: texts.length }),
    texts.length > 0 && hint(_("Each is erased whole. Where only a part of the name fits, or another child has it too, you can untick the text to keep it.")),
    texts.length > 0 && h("ul", { class: "plain-list stack", id: "texts" }, texts.map(textLine)),
    onSubmit(form, () => look({ also: spellingsIn(input) })),
  );
}

/** @param {HTMLInputElement} input */
const spellingsIn = (input) => input.value.split(/[,;]/).map((each) => each.trim()).filter(Boolean);

/** @param {Text} text */
function textLine({ id, place, title, pieces, sure }) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => (target.checked ? kept.delete(id) : kept.add(id));
  if (sure) kept.delete(id);
  return h(
    "li",
    {},
    h("small", { class: "muted" }, PLACES[place], title && [" · ", named(title)]),
    h("blockquote", { dir: "auto", tabindex: 0 }, pieces.map((piece, index) => (index % 2 ? h("mark", {}, piece) : piece))),
    !sure && tickBox(_("Erase it, though it may be about someone else"), { checked: !kept.has(id), onchange }),
  );
}

async function confirm() {
  const also = spellingsIn(/** @type {HTMLInputElement} */ (page.querySelector("[name=also]")));
  if (String(also) !== String(wanted.also ?? [])) {
    await look({ also });
    return toast(_("Those spellings have now been looked for. Check the texts, and press again."));
  }
  const namesakes = preview.namesakes.filter((each) => each.chosen).map((each) => each.entry.id);
  const consequence = _("This cannot be undone. Print the child's diplomas first, if you need them.");
  confirmAction(preview.names[0] ?? preview.nickname, consequence, _("Erase for good"), async () => {
    const confirmation = await ask("", { body: { ...wanted, namesakes, keep: [...kept] } });
    history.replaceState(null, "", `/erase?erasure=${confirmation.id}`);
    showConfirmation(page, confirmation);
    scrollTo(0, 0);
  });
}
