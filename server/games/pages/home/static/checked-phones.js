// The check before a lesson, on the laptop: its link, and the phones that got through.
import { $, fillWith, h } from "/static/web/dom.js";
import { _, language } from "/static/web/i18n.js";
import { qrCode } from "/static/web/qr.js";

/**
 * @typedef {object} PhoneCheck
 * @property {boolean} socket
 * @property {boolean} storage
 * @property {boolean | null} sound
 * @property {string} address
 * @property {string} device
 * @property {number} time
 */

let shown = "";

/** @param {string} address The server's, as phones reach it. */
export function showCheckLink(address) {
  $("#check-address").textContent = `${address}/check`;
  fillWith($("#check-code"), qrCode(`${address}/check`));
}

/** @param {PhoneCheck[]} checks */
export function showChecks(checks) {
  if (JSON.stringify(checks) === shown) return;
  shown = JSON.stringify(checks);
  fillWith($("#checks"), checks.length ? checks.map(row) : h("li", {}, _("No phone has been checked yet.")));
}

/** @param {PhoneCheck} check */
function row({ socket, storage, sound, address, device, time }) {
  const when = new Date(time).toLocaleTimeString(language, { timeStyle: "short" });
  const name = `${device} ${address}`.trim();
  return h(
    "li",
    { class: "row" },
    h("b", {}, _("{phone} got through at {time}", { phone: name, time: when })),
    finding(_("Live connection"), socket),
    finding(_("The browser's memory"), storage),
    finding(_("Sound"), sound),
  );
}

/**
 * @param {string} part
 * @param {boolean | null} works
 */
function finding(part, works) {
  if (works === null) return h("span", { class: "badge" }, _("{part}: not checked", { part }));
  const text = works ? _("{part}: works", { part }) : _("{part}: does not work", { part });
  return h("span", { class: `badge ${works ? "good" : "bad"}` }, text);
}
