// The check before a lesson, on the phone: tries what a game needs, and tells the server.
import { api, explain, randomKey } from "/static/web/api.js";
import { ring } from "/static/web/chime.js";
import { $ } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { openSocket } from "/static/web/socket.js";

const SOCKET_PATIENCE_MS = 8000;
const PROBE = "parobots.check";

/** @type {{socket: boolean, storage: boolean, sound: boolean | null}} */
const findings = { socket: false, storage: false, sound: null };

/**
 * @param {keyof typeof findings} part
 * @param {boolean} works
 */
function show(part, works) {
  findings[part] = works;
  const badge = $(`#${part} .badge`);
  badge.textContent = works ? _("Works") : _("Does not work");
  badge.className = `badge ${works ? "good" : "bad"}`;
  $(`#${part} .notice`).hidden = works;
}

/** @returns {Promise<boolean>} Whether a message went there and another came back. */
function trySocket() {
  return new Promise((resolve) => {
    const socket = openSocket("/check/ws");
    socket.onopen = () => socket.send(JSON.stringify({ type: "ping" }));
    socket.onmessage = () => resolve(true);
    socket.onerror = socket.onclose = () => resolve(false);
    setTimeout(() => resolve(false), SOCKET_PATIENCE_MS);
  }).catch(() => false);
}

/** storage.js would hide a failure. */
function tryStorage() {
  const value = randomKey();
  try {
    localStorage.setItem(PROBE, value);
    const kept = localStorage.getItem(PROBE);
    localStorage.removeItem(PROBE);
    return kept === value;
  } catch {
    return false;
  }
}

async function report() {
  $("#reported").textContent = await api("/check", { body: findings }).then(
    () => _("The organiser's page shows this phone's results."),
    explain,
  );
}

show("storage", tryStorage());
let reported = trySocket()
  .then((works) => show("socket", works))
  .then(report);

$("#ring").addEventListener("click", () => {
  ring();
  $("#heard").hidden = false;
});
for (const answer of $("#heard").children) {
  answer.addEventListener("click", () => {
    show("sound", Boolean(answer.value));
    reported = reported.then(report);
  });
}
