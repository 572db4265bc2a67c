// The panel under the board. It shows one prompt at a time, and lets each be answered once.
import { explain } from "/static/web/api.js";
import { seatMark } from "/static/web/cards.js";
import { $, fillWith, h, toast } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

// The second half of a double tap comes within this time, and must not land on the next prompt.
const DOUBLE_TAP_MS = 500;
// One tap on these cannot be taken back, and they may appear under a finger that was aiming at Skip.
const ONE_TAP_PROMPTS = ["chest", "market", "thief", "curtain", "result"];

export class Prompts {
  constructor(board) {
    this.board = board;
    this.panel = $("#prompt");
  }

  /** Runs `open(prompt)`, unless the prompt named `key` is showing already and would lose its state. */
  present(key, context, open) {
    if (key === this.key) return;
    if (this.key && ONE_TAP_PROMPTS.includes(context.ask)) this.ignoreSecondTap();
    this.key = key;
    this.closing?.abort();
    this.closing = new AbortController();
    const { signal } = this.closing;
    this.board.overlay.replaceChildren();
    this.board.element.setAttribute("role", "img");
    if (context.ask !== "playing") this.board.draw(context.view);
    this.panel.dataset.ask = context.ask;
    this.panel.dataset.turn = context.view.turn;
    this.panel.classList.toggle("setting-up", context.view.round === 0);
    this.panel.classList.toggle("shared", Boolean(context.named));
    this.panel.removeAttribute("aria-busy");
    const whose = context.named && whoseTurn(context);
    const show = (title, ...parts) => signal.aborted || this.show([whose, title], ...parts);
    const answer = (command) => signal.aborted || this.answer(context, command);
    const ignoreSecondTap = () => this.ignoreSecondTap();
    open({ ...context, board: this.board, signal, show, answer, ignoreSecondTap });
  }

  show(title, hint, ...body) {
    fillWith($("#prompt-title"), title);
    fillWith($("#prompt-hint"), hint);
    fillWith($("#prompt-body"), body);
    // Whatever had the focus is gone, so the keyboard starts again from the question.
    if (document.activeElement === document.body) $("#prompt-title").focus({ preventScroll: true });
  }

  close(reason, wayOut) {
    this.closing?.abort();
    this.board.overlay.replaceChildren();
    this.panel.dataset.ask = "closed";
    this.show(reason, "", h("a", { class: "button", href: wayOut }, _("Leave the table")));
  }

  ignoreSecondTap() {
    const table = $("main");
    table.classList.add("deaf");
    clearTimeout(this.hearing);
    this.hearing = setTimeout(() => table.classList.remove("deaf"), DOUBLE_TAP_MS);
  }

  async answer({ send, view }, command) {
    if (this.panel.hasAttribute("aria-busy")) return;
    const { signal } = this.closing;
    this.panel.setAttribute("aria-busy", "true");
    this.ignoreSecondTap();
    try {
      await send({ ...command, turn: view.turn });
    } catch (problem) {
      if (!signal.aborted) this.panel.removeAttribute("aria-busy");
      toast(explain(problem), "bad");
    }
  }
}

function whoseTurn({ view, seat }) {
  return h("span", { class: "whose" }, seatMark(seat), h("bdi", {}, view.players[seat - 1].name));
}
