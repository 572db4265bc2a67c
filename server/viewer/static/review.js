// The review, which opens on request since it tells how the game ends, and the way to try a round yourself.
import { showKeyMoment } from "/static/viewer/key-moment.js";
import { seatMark } from "/static/web/cards.js";
import { barChart } from "/static/web/charts.js";
import { $, fillWith, h, icon, reducedMotion } from "/static/web/dom.js";
import { _, language } from "/static/web/i18n.js";

/** @typedef {import("/static/viewer/key-moment.js").KeyMoment} KeyMoment */
/** @typedef {{seq: number, seat: number, text: string}} Remark */
/** @typedef {{seat: number, cards: number, choices: number}} Causes */
/** @typedef {{verdict: string, figures: string[], causes: Causes | null, swing: Remark | null, moments: KeyMoment[], slips: Remark[]}} Review */

const signed = new Intl.NumberFormat(language, { signDisplay: "exceptZero" });

/**
 * @param {Causes} causes
 * @param {string} name
 */
function causesChart({ seat, cards, choices }, name) {
  const style = `seat-${seat}`;
  return barChart({
    title: _("{name}: what changed the chance", { name }),
    bars: [
      { label: _("Luck of the cards"), value: cards, style },
      { label: _("Players’ choices"), value: choices, style },
    ],
    min: Math.min(0, cards, choices),
    max: Math.max(50, cards, choices),
    mark: 0,
    format: (points) => signed.format(points).replace("-", "−"),
  });
}

/**
 * @param {Review} review
 * @param {any} playhead
 * @param {string | null} tryAt
 */
function contentOf({ verdict, figures, causes, swing, moments, slips }, playhead, tryAt) {
  if (!causes) return h("p", { class: "verdict" }, verdict);
  /** @type {(seat: number, text: string, onclick: () => void) => HTMLElement} */
  const row = (seat, text, onclick) => h("li", {}, h("button", { onclick }, seatMark(seat), h("span", {}, text)));
  /** @param {number} seq */
  function goTo(seq) {
    playhead.seek(seq);
    scrollTo(0, 0);
  }
  const keyMoments = moments.map((each) => row(each.seat, each.title, () => showKeyMoment(each, playhead, tryAt)));
  /** @param {Remark} remark */
  const remarkRow = ({ seq, seat, text }) => row(seat, text, () => goTo(seq));
  /** @type {(rows: HTMLElement[], style: string, none: string) => HTMLElement} */
  const list = (rows, style, none) =>
    rows.length ? h("ul", { class: `plain-list ${style}` }, rows) : h("p", { class: "muted" }, none);
  return [
    h("p", { class: "verdict" }, verdict),
    swing && list([remarkRow(swing)], "remarks swing", ""),
    h("h3", {}, _("Key moments")),
    list(keyMoments, "moments", _("No program could have been clearly better.")),
    causesChart(causes, playhead.moment.view.players[causes.seat - 1].name),
    figures.map((text) => h("p", { class: "muted small" }, text)),
    h("h3", {}, _("Slips")),
    list(slips.map(remarkRow), "remarks slips", _("Nobody made a plain slip.")),
  ];
}

/**
 * @param {any} playhead
 * @param {() => Promise<Review>} load It rejects with words for the reader.
 * @param {string | null} tryAt
 */
function reviewButton(playhead, load, tryAt) {
  const panel = $("#review");
  const button = h("button", { "aria-controls": "review", "aria-pressed": false, onclick: toggle }, icon("trophy"), _("Review"));
  let asked = false;

  async function fill() {
    asked = true;
    fillWith(panel, h("p", { class: "muted", role: "status" }, _("Working out why it went this way…")));
    try {
      const review = await load();
      fillWith(panel, contentOf(review, playhead, tryAt));
      playhead.set({ known: playhead.reel.length, keyMoments: review.moments });
    } catch (words) {
      const again = h("button", { onclick: fill }, icon("again"), _("Try again"));
      fillWith(panel, h("p", { class: "notice bad", role: "alert" }, String(words)), again);
    }
  }

  async function toggle() {
    const open = $("main").classList.toggle("reviewing");
    button.setAttribute("aria-pressed", String(open));
    const reveal = () => panel.scrollIntoView({ block: "nearest", behavior: reducedMotion() ? "auto" : "smooth" });
    if (!open) return;
    reveal();
    if (!asked) await fill();
    reveal();
  }
  return button;
}

/**
 * @param {any} playhead
 * @param {string} tryAt
 */
function tryLink(playhead, tryAt) {
  const link = h("a", { class: "button" }, icon("pencil"), _("Try it yourself"));
  playhead.watch(() => {
    const seat = Number(playhead.perspective) ? `&seat=${playhead.perspective}` : "";
    link.setAttribute("href", `${tryAt}?round=${playhead.moment.view.round || 1}${seat}`);
  });
  return link;
}

/**
 * Neither is offered for a game that is running, that fails the check, or that never came to a round.
 * @param {HTMLElement} container
 * @param {any} playhead
 * @param {{loadReview?: (() => Promise<Review>) | null, tryAt?: string | null}} ways
 */
export function showLessons(container, playhead, { loadReview, tryAt = null }) {
  const lessons = [loadReview && reviewButton(playhead, loadReview, tryAt), tryAt && tryLink(playhead, tryAt)];
  playhead.watch(() => {
    if (!container.hidden || !playhead.reel.chances.length || !playhead.track.at(-1).view.round) return;
    fillWith(container, lessons);
    container.hidden = !lessons.some(Boolean);
  });
}
