// Follows a running game. The socket says that there is more, and the server cuts it into frames.
import { refreshHeading } from "/static/viewer/heading.js";
import { $, h, icon, sleep } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { GameSocket } from "/static/web/socket.js";

const RETRY_MS = 2000;
const CHANGE_THE_HEADING = ["annotation", "game_ended"];

/** Gives a function that marks the heading as old. It waits for the board, so as not to give away the end. */
function keepHeading(game, playhead) {
  let old = false;
  function refreshIfDue() {
    if (!old || (playhead.following && !playhead.atEnd)) return;
    old = false;
    refreshHeading(game, ["#heading", "#downloads"]).catch(() => setTimeout(markOld, RETRY_MS));
  }
  function markOld() {
    old = true;
    refreshIfDue();
  }
  playhead.watch(refreshIfDue);
  return markOld;
}

/** Gives the socket's `onStatus`. */
function showLiveState(playhead) {
  const warning = [icon("warning"), _("No connection. Trying again…")];
  const offline = h("p", { class: "badge bad stage-offline", role: "status", hidden: true }, warning);
  const onclick = () => playhead.seek(Infinity);
  const toPresent = h("button", { class: "primary stage-live", onclick }, icon("last"), _("Go live"));
  $("#stage").append(offline, toPresent);
  playhead.watch(() => (toPresent.hidden = !playhead.live || playhead.following));
  return (status) => (offline.hidden = status === "online");
}

export function followLive(game, playhead, framesAfter) {
  const { reel } = playhead;
  const markHeadingOld = keepHeading(game, playhead);
  let present = null;
  let fetching = false;

  const behind = () => reel.length < present.seq || (playhead.live && present.status !== "playing");

  async function fetchMore() {
    const known = reel.length;
    let batch = await framesAfter(known);
    const over = batch.perspectives.length > 1;
    // The end opens the secrets of all that came before (H2).
    const opened = over && playhead.live;
    if (opened) batch = await framesAfter(0);
    const news = batch.frames.slice(known - batch.after);
    playhead.extend(batch, !over);
    if (opened || news.some(({ type, routine }) => !routine && CHANGE_THE_HEADING.includes(type))) markHeadingOld();
    // Behind a balancer, this server may not have heard of the news yet.
    if (!news.length && !opened) await sleep(RETRY_MS);
  }

  async function onUpdate({ view }) {
    present = view;
    if (fetching) return;
    fetching = true;
    while (behind()) await fetchMore().catch(() => sleep(RETRY_MS));
    fetching = false;
  }

  new GameSocket(game, null, { after: reel.length, onUpdate, onStatus: showLiveState(playhead) });
}
