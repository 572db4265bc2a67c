// Puts the viewer's parts into the places that player.html makes.
import { followAddress, linkOf } from "/static/viewer/address.js";
import { listenToKeys } from "/static/viewer/keys.js";
import { Playhead } from "/static/viewer/playhead.js";
import { Reel } from "/static/viewer/reel.js";
import { showLessons } from "/static/viewer/review.js";
import { showSeats } from "/static/viewer/seats.js";
import { showStage } from "/static/viewer/stage.js";
import { showCaption, showStory } from "/static/viewer/story.js";
import { showChoices, showTransport } from "/static/viewer/transport.js";
import { $ } from "/static/web/dom.js";

/** A live game opens at the present, and any other where the dungeon is laid and round 1 begins. */
function openingOf({ live, track }) {
  const firstRound = track.find(({ type }) => type === "round_started");
  return live || !firstRound ? track.length : firstRound.seq;
}

/** The panel under the badges covers the board, so a tap elsewhere or on one of its links closes it. */
function closeDetails({ target }) {
  if (!target.closest(".trust") || target.closest("a")) $(".trust").open = false;
}

/** The page keeps the result back until the board has got there, or the review has told it. */
function showResultAtTheEnd(playhead) {
  playhead.watch(() => {
    if (playhead.known === playhead.reel.length && !playhead.live) $("main").classList.add("result-known");
  });
}

export function startViewer(batch, { ruleLink, audit = null, live = false, loadReview = null, tryAt = null }) {
  const playhead = new Playhead(new Reel(batch), { live });
  followAddress(playhead, openingOf(playhead));
  showStage($("#stage"), playhead);
  showCaption($("#caption"), playhead, ruleLink, audit);
  showTransport($("#transport"), playhead);
  showSeats($("#seats"), playhead);
  showLessons($("#lessons"), playhead, { loadReview, tryAt });
  showChoices($("#choices"), playhead, () => linkOf(playhead));
  showStory($("#story"), playhead, ruleLink);
  showResultAtTheEnd(playhead);
  listenToKeys(playhead);
  addEventListener("click", closeDetails);
  return playhead;
}
