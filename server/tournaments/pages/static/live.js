// Keeps a page in step with the server, through restarts and lost Wi-Fi.
import { api } from "/static/web/api.js";
import { $, fillWith, h, sleep } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { poll } from "/static/web/poll.js";

const RETRY_MS = 1500;
const BREATH_MS = 200;
// A large event changes all the time, and its standings take long to work out, so its pages rest longer.
const CHARACTERS_PER_MS_OF_REST = 50;
const REST_MS_PER_PLAYER = 1;
const HIDDEN_POLL_MS = 4000;
// The server answers a long poll within 20 s, so a longer silence is a dead line.
const SILENCE_MS = 26_000;
const FINAL_STATUSES = [401, 403, 404, 409];

let clockOffset = 0;
let pressed = null;

export const serverNow = () => Date.now() + clockOffset;

/**
 * Calls `onChange` with each new answer of `path`, and the path. A refusal that will not pass goes to `onRefused`.
 * `path` is a function where it can change.
 */
export function follow(path, token, onChange, onRefused) {
  let seq = null;
  // A member's card goes from event to event, and a seq belongs to one of them.
  let ofEvent = "";
  let lastContent = "";
  let players = 0;
  let stopped = false;
  const pathNow = typeof path === "function" ? path : () => path;

  async function fetchOnce(waitForChange) {
    const asked = pathNow();
    const request = api(waitForChange ? `${asked}${asked.includes("?") ? "&" : "?"}after=${seq}${ofEvent}` : asked, { token });
    const answer = await Promise.race([request, sleep(SILENCE_MS)]);
    // The answer was overtaken, the page has turned, or a backup was restored. Asking afresh suits each.
    const unusable = !answer || answer.seq < seq || asked !== pathNow();
    if (unusable) seq = null;
    if (unusable || stopped) return;
    clockOffset = answer.now - Date.now();
    showOffline(false);
    // A corrected name changes the answer and not its seq.
    const content = JSON.stringify({ ...answer, now: null, asked });
    if (seq !== null && content === lastContent) return;
    [seq, lastContent, players] = [answer.seq, content, answer.entrants ?? 0];
    ofEvent = answer.member ? `&tournament=${answer.tournament}` : "";
    await onChange(answer, asked);
    if (asked !== pathNow()) await fetchOnce(false);
  }

  async function refresh(waitForChange = false) {
    try {
      await fetchOnce(waitForChange);
    } catch (problem) {
      if (!problem.code && !problem.status) throw problem;
      if (stopped) return;
      seq = null;
      stopped = FINAL_STATUSES.includes(problem.status);
      if (stopped) return onRefused(problem);
      showOffline(true);
      await sleep(RETRY_MS);
    }
  }

  // A browser gives one host six connections, and forgotten tabs must not hold them all.
  const look = () => refresh(seq !== null && !document.hidden);
  const restMs = () =>
    BREATH_MS +
    lastContent.length / CHARACTERS_PER_MS_OF_REST +
    players * REST_MS_PER_PLAYER +
    (document.hidden ? HIDDEN_POLL_MS : 0);

  document.addEventListener("visibilitychange", () => document.hidden || stopped || refresh());
  poll(look, restMs, { atOnce: true, until: () => stopped });
  return { refresh: () => refresh(), stop: () => (stopped = true) };
}

function showOffline(offline) {
  const banner = $("#hall-offline");
  if (banner) banner.textContent = offline ? _("No connection to the server. Trying again…") : "";
}

/** Fills `element` with what `draw` gives, but never under a finger, whose tap would be lost. */
export async function redraw(element, draw) {
  await pressed;
  const content = draw();
  const isThere = content === element.firstChild && element.childNodes.length === 1;
  if (!isThere) fillWith(element, content);
}

document.addEventListener("pointerdown", () => {
  pressed = new Promise((resolve) => {
    document.addEventListener("click", () => setTimeout(resolve), { once: true, capture: true });
    setTimeout(resolve, 700);
  });
});

/** Minutes and seconds until, or since, a moment of the server's clock. It ticks by itself. */
export const countdown = (moment) => timer(moment, 1);
export const stopwatch = (moment) => timer(moment, -1);

function timer(moment, direction) {
  const element = h("span", { class: "timer", "data-moment": moment, "data-direction": direction });
  tick(element);
  return element;
}

function tick(element) {
  const { moment, direction } = element.dataset;
  const seconds = Math.max(0, Math.round((direction * (moment - serverNow())) / 1000));
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const [first, ...rest] = parts[0] ? parts : parts.slice(1);
  element.textContent = [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}

setInterval(() => document.querySelectorAll("[data-moment]").forEach(tick), 1000);
