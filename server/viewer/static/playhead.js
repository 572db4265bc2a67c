// Where the viewer is in a reel, and how it moves. Each part of the page follows it, and knows no other part.
export const SPEEDS = [0.5, 1, 2, 4];

const PACE_MS = { setUp: 500, event: 1000, reading: 1700 };
const WORTH_READING = ["round_started", "line_started", "card_drawn", "card_stolen", "annotation"];
// A live game's players wait for no spectator, so one who has fallen behind is hurried along.
const HURRY = { behind: 12, speed: 3 };

function paceOf({ type, view }) {
  if (view.round === 0) return PACE_MS.setUp;
  return WORTH_READING.includes(type) ? PACE_MS.reading : PACE_MS.event;
}

export class Playhead {
  /** While `live`, playing waits at the last frame for more. */
  constructor(reel, { live = false } = {}) {
    Object.assign(this, { reel, live, seq: 1, speed: 1, playing: false, following: false, everyRecord: false });
    this.perspective = reel.perspectives[0];
    // Nothing shows how the game goes beyond `known`. `keyMoments` come with the review.
    Object.assign(this, { known: 1, keyMoments: [] });
    this.listeners = [];
  }

  get track() {
    return this.reel.track(this.perspective);
  }

  get moment() {
    return this.track[this.seq - 1];
  }

  get atEnd() {
    return this.seq === this.reel.length;
  }

  get tempo() {
    const lagging = this.following && this.reel.length - this.seq > HURRY.behind;
    return lagging ? Math.max(this.speed, HURRY.speed) : this.speed;
  }

  /** Calls `listener({stepped})` now and after each change; `stepped` means one event forward. */
  watch(listener) {
    this.listeners.push(listener);
    listener({ stepped: false });
  }

  /** Changes any of `perspective`, `speed`, `everyRecord`, `playing`, `known`, `keyMoments` and `seq`. */
  set(changes, stepped = false) {
    Object.assign(this, changes);
    this.known = Math.max(this.known, this.seq);
    if (this.atEnd && !this.live) this.playing = false;
    this.following = this.playing && (this.following || this.atEnd);
    for (const listener of this.listeners) listener({ stepped });
  }

  /** Goes to a moment and stays there. The last moment of a live game is followed. */
  seek(wanted, stepped = false) {
    this.stopTimer();
    const seq = Math.max(1, Math.min(wanted, this.reel.length));
    this.set({ seq, playing: seq === this.reel.length }, stepped);
  }

  step(unit, direction) {
    const seq = this.nextStop(unit, direction);
    if (seq) this.seek(seq, unit === "event" && direction > 0);
  }

  toggle() {
    this.stopTimer();
    if (this.playing) return this.set({ playing: false });
    if (!this.atEnd || this.live) this.set({ playing: true });
    else this.set({ playing: true, seq: 1 });
    this.advance();
  }

  /** Takes more frames, and plays on into them if it was waiting for them. */
  extend(batch, live) {
    this.reel.add(batch);
    this.set({ live });
    if (!this.timer) this.advance();
  }

  nextStop(unit, direction) {
    const stops = this.reel.stops(this.perspective, unit === "event" && this.everyRecord ? "record" : unit);
    return direction > 0 ? stops.find((seq) => seq > this.seq) : stops.filter((seq) => seq < this.seq).pop();
  }

  advance() {
    this.stopTimer();
    if (!this.playing || this.atEnd) return;
    this.set({ seq: this.nextStop("event", 1) }, true);
    this.timer = setTimeout(() => this.advance(), paceOf(this.moment) / this.tempo);
  }

  stopTimer() {
    clearTimeout(this.timer);
    this.timer = null;
  }
}
