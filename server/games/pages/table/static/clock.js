// Counts down from the time that the server last gave.
import { $ } from "/static/web/dom.js";

const TICK_MS = 250;
const HURRY_MS = 10_000;
// Leaves a slow network the time to deliver a finished program.
const LAST_CALL_MS = 3000;

export class Clock {
  /** `onLastCall` runs on every tick of the last seconds. */
  constructor(onLastCall) {
    this.element = $("#clock");
    this.onLastCall = onLastCall;
    setInterval(() => this.tick(), TICK_MS);
  }

  /** `seat` is the one that this device asks next, if any. Its own clock may have yet to start. */
  set(view, seat) {
    this.clock = view.status === "playing" ? view.clock : null;
    this.paused = view.paused;
    this.seat = seat;
    if (seat && this.clock?.running) {
      this.paused ||= !(seat in this.clock.running);
      this.clock = { ...this.clock, left_ms: this.clock.running[seat] ?? this.clock.total_ms };
    }
    this.setAt = Date.now();
    this.tick();
  }

  tick() {
    this.element.hidden = !this.clock;
    if (!this.clock) return;
    const left = Math.max(0, this.clock.left_ms - (this.paused ? 0 : Date.now() - this.setAt));
    const running = this.clock.started && !this.paused;
    const seconds = Math.ceil(left / 1000);
    $("span", this.element).textContent =
      `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    this.element.classList.toggle("hurry", running && left <= HURRY_MS);
    this.element.classList.toggle("idle", !running);
    if (running && left <= LAST_CALL_MS) this.onLastCall();
  }
}
