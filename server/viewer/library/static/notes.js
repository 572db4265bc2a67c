// In the viewer, for the organiser: the game's star, and notes pinned to its moments.
import { starButton } from "/static/library/star.js";
import { button, formDialog } from "/static/web/actions.js";
import { api, explainCodes } from "/static/web/api.js";
import { $, fillWith, h, icon, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { readersTokens } from "/static/web/tokens.js";

/** @typedef {{seq: number, moment: {text: string}, seek: (seq: number) => void, watch: (listener: () => void) => void}} Playhead */

/**
 * Does nothing for anyone else, or for an opened file.
 * @param {string} game
 * @param {Playhead} playhead
 */
export async function showNotes(game, playhead) {
  const [token] = game.startsWith("file/") ? [] : readersTokens({ game, organiserOnly: true });
  // The replay is worth watching without them, as when the token has been replaced.
  const marks = token && (await api(`/api/games/${game}/marks`, { token }).catch(() => null));
  if (!marks) return;
  explainCodes({ too_many_notes: _("This game has too many notes. Erase one first.") });
  /** @type {Map<number, string>} */
  const notes = new Map(marks.notes.map((/** @type {{seq: number, text: string}} */ note) => [note.seq, note.text]));
  const shown = h("p", { class: "pinned-note", role: "status" });
  const count = h("span", {});

  function draw() {
    const text = notes.get(playhead.seq) ?? "";
    if (shown.textContent !== text) fillWith(shown, text ? [icon("pin"), text] : []);
    count.textContent = notes.size ? `(${notes.size})` : "";
    for (const row of document.querySelectorAll("#story .noted")) row.classList.remove("noted");
    for (const seq of notes.keys()) $(`#story [data-seq="${seq}"]`)?.classList.add("noted");
  }

  /**
   * @param {number} seq
   * @param {string} [text] Without one, the note is erased.
   */
  async function save(seq, text) {
    await api(`/api/games/${game}/pins/${seq}`, text ? { method: "PUT", token, body: { text } } : { method: "DELETE", token });
    if (text) notes.set(seq, text);
    else notes.delete(seq);
    draw();
  }

  function edit() {
    const { seq, moment } = playhead;
    // A live game would go on being followed, and a replay played, behind the dialog.
    playhead.seek(seq);
    /** @type {(action: () => unknown) => () => Promise<void>} */
    const closing = (action) => async () => {
      await action();
      dialog.close();
    };
    const field = h("textarea", { name: "text", rows: 3, required: true, maxlength: pageData().longestNote }, notes.get(seq));
    const others = [...notes]
      .filter(([at]) => at !== seq)
      .sort(([a], [b]) => a - b)
      .map(([at, text]) => button(text, closing(() => playhead.seek(at)), { picture: "pin" }));
    const fields = [
      h("p", { class: "muted" }, moment.text),
      h("label", { class: "field" }, _("Your note"), field, h("small", { class: "muted" }, _("Only the organiser sees it."))),
      notes.has(seq) && h("p", {}, button(_("Erase the note"), closing(() => save(seq)), { picture: "trash" })),
    ];
    const dialog = formDialog(_("A note on this moment"), fields, _("Pin it"), ({ text }) => save(seq, String(text).trim()));
    if (others.length) dialog.querySelector(".stack")?.append(h("h3", {}, _("Other notes")), h("div", { class: "menu" }, others));
  }

  const pin = button(_("Notes"), edit, { picture: "pin", key: "pin" });
  pin.append(count);
  $("#stage").append(shown);
  new ResizeObserver(() => $("#stage").style.setProperty("--note-height", `${shown.offsetHeight}px`)).observe(shown);
  $("#choices").classList.add("with-marks");
  $("#choices").append(h("span", { class: "marks" }, starButton(game, marks.starred, token, _("Star")), pin));
  playhead.watch(draw);
}
