// The sound that calls a player, with vibration where the browser has it.

const VIBRATION_MS = [300, 150, 300];
const CHIME_HERTZ = [660, 880, 1100];
const NOTE_SECONDS = 0.18;
// A speaker may wake only at the next touch, when the call is no news.
const STALE_MS = 3000;

/** @type {AudioContext | null} */
let speaker = null;

// Browsers allow sound only after a touch. An iPhone sends no click for a touch on plain text.
for (const type of ["touchend", "click", "keydown"]) {
  document.addEventListener(type, onTouch, { capture: true, passive: true });
}
document.addEventListener("visibilitychange", () => document.hidden || wake());

function onTouch() {
  if (window.AudioContext && (!speaker || speaker.state === "closed")) speaker = new AudioContext();
  wake();
}

/** A screen lock leaves an iPhone's speaker "interrupted", and nothing resumes it unasked. */
async function wake() {
  if (speaker && speaker.state !== "running") await speaker.resume().catch(() => {});
}

export async function ring() {
  if (!speaker) return;
  const asked = Date.now();
  navigator.vibrate?.(VIBRATION_MS);
  await wake();
  if (speaker.state !== "running" || Date.now() - asked > STALE_MS) return;
  for (const [index, frequency] of CHIME_HERTZ.entries()) {
    const note = new OscillatorNode(speaker, { frequency, type: "triangle" });
    note.connect(new GainNode(speaker, { gain: 0.2 })).connect(speaker.destination);
    note.start(speaker.currentTime + index * NOTE_SECONDS);
    note.stop(speaker.currentTime + (index + 1) * NOTE_SECONDS);
  }
}
