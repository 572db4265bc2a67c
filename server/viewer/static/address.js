// Keeps the moment and the perspective in the address: #seq=41&as=2.
// Safari refuses more than 100 changes of address in 30 seconds.
const SETTLE_MS = 350;

function fragmentOf({ seq, perspective, reel }) {
  return `#seq=${seq}${perspective === reel.perspectives[0] ? "" : `&as=${perspective}`}`;
}

export function linkOf(playhead) {
  return new URL(fragmentOf(playhead), location.href).href;
}

/** Goes to the moment that the address names, and says whether it names one. */
function obey(playhead) {
  const fields = new URLSearchParams(location.hash.slice(1));
  const seq = Number.parseInt(fields.get("seq"), 10);
  const { perspectives } = playhead.reel;
  playhead.set({ perspective: perspectives.find((one) => one === fields.get("as")) ?? perspectives[0] });
  if (seq) playhead.seek(seq);
  return Boolean(seq);
}

/** Starts at the address's moment, or else at `opening`. */
export function followAddress(playhead, opening) {
  if (!obey(playhead)) playhead.seek(opening);
  addEventListener("hashchange", () => obey(playhead));
  let timer = null;
  const write = () => {
    timer = null;
    // Whoever follows a live game should still follow it after a reload.
    history.replaceState(null, "", playhead.following ? location.href.split("#")[0] : linkOf(playhead));
  };
  playhead.watch(() => (timer ??= setTimeout(write, SETTLE_MS)));
}
