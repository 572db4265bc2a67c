// The narration: every sentence in a list, and the present one under the board.
import { seatMark } from "/static/web/cards.js";
import { $, fillWith, h, icon } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

function row(moment, playhead, ruleLink) {
  const { seq, type, text, rule, seat, routine } = moment;
  const jump = h(
    "button",
    { class: "sentence", tabindex: -1, onclick: () => playhead.seek(seq) },
    h("span", { class: "seq" }, seq),
    seat && seatMark(seat),
    h("span", {}, text),
  );
  const link = ruleLink(rule);
  // The arrow keys walk the list, and the caption has the same link: Tab need not stop a thousand times.
  if (link) link.tabIndex = -1;
  return h("li", { class: `${type}${routine ? " routine" : ""}`, "data-seq": seq }, jump, link);
}

/** Scrolls the list alone. scrollIntoView would drag a phone's whole page along. */
function centre(list, item) {
  list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
}

export function showStory(container, playhead, ruleLink) {
  const list = h("ol", { class: "plain-list", tabindex: 0, "aria-label": _("Sentences, in order") });
  container.replaceChildren(list);
  let drawn = { track: [] };
  let centring = null;

  function drawRows() {
    const { track, perspective, reel } = playhead;
    if (perspective !== drawn.perspective || reel.perspectives.length !== drawn.choices) list.replaceChildren();
    list.append(...track.slice(list.children.length).map((moment) => row(moment, playhead, ruleLink)));
    for (const seq of reel.disputed) list.children[seq - 1]?.classList.add("disputed");
  }

  playhead.watch(() => {
    const { track, perspective, seq, everyRecord, reel } = playhead;
    if (track !== drawn.track) drawRows();
    list.classList.toggle("every-record", everyRecord);
    list.classList.toggle("following", playhead.following);
    $("[aria-current]", list)?.removeAttribute("aria-current");
    list.children[seq - 1].setAttribute("aria-current", "step");
    if (seq !== drawn.seq || everyRecord !== drawn.everyRecord || perspective !== drawn.perspective) {
      // Measuring forces a layout, so a fast scrub does it once for each picture drawn.
      cancelAnimationFrame(centring);
      centring = requestAnimationFrame(() => centre(list, list.children[seq - 1]));
    }
    drawn = { track, perspective, seq, everyRecord, choices: reel.perspectives.length };
  });
}

/** `audit` is the address of the page that explains a moment, if there is one. */
export function showCaption(container, playhead, ruleLink, audit) {
  const sentence = h("span", { class: "caption-text" });
  const links = h("span", { class: "caption-links" });
  container.replaceChildren(sentence, links);
  playhead.watch(() => {
    const { seq, text, rule } = playhead.moment;
    // Read aloud at each step, but not at the pace of playing.
    sentence.setAttribute("aria-live", playhead.playing && !playhead.following ? "off" : "polite");
    if (sentence.textContent !== text) sentence.textContent = text;
    const link = ruleLink(rule);
    if (link) link.dataset.key = "rule";
    const why =
      audit && h("a", { class: "why", href: `${audit}#seq=${seq}`, "data-key": "why" }, icon("help"), _("Why?"));
    fillWith(links, link, why);
  });
}
