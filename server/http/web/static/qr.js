import { api } from "/static/web/api.js";
import { h } from "/static/web/dom.js";

/** A box that shows `text` as a QR code as soon as the server has drawn it, and stays empty if it cannot. */
export function qrCode(text) {
  const box = h("div", { class: "qr-box", "data-text": text });
  api("/api/qr", { body: { text } })
    .then((response) => response.text())
    .then((picture) => box.append(new DOMParser().parseFromString(picture, "text/html").body.firstChild))
    .catch(() => box.remove());
  return box;
}
