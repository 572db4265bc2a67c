// Where a record lies on the scrubber. Play has a notch for each record, and the set-up shares a few.
const SET_UP_SHARE = 0.06;

/**
 * From the first round on, a notch's number is its record's `seq`.
 * @param {{seq: number, type: string}[]} track
 */
export function scaleOf(track) {
  const last = track.length;
  const opening = track.find(({ type }) => type === "round_started")?.seq ?? 1;
  const notches = Math.min(opening - 1, Math.ceil((last - opening + 1) * SET_UP_SHARE));
  const first = opening - notches;
  const recordsInNotch = (opening - 1) / notches;

  /** @param {number} seq */
  const notchOf = (seq) => (seq >= opening ? seq : first + Math.floor((seq - 1) / recordsInNotch));
  /** @param {number} notch */
  const seqAt = (notch) => (notch >= opening ? notch : 1 + Math.ceil((notch - first) * recordsInNotch));
  return { first, last, notchOf, seqAt };
}
