// Saves files to the reader's device.
import { api } from "/static/web/api.js";
import { h } from "/static/web/dom.js";

// No browser says when it has finished reading the address.
const SAVING_MS = 60_000;

/**
 * @param {string} name
 * @param {Blob | string} content
 * @param {string} [type] The default keeps a browser from adding an ending of its own to the name.
 */
export function saveFile(name, content, type = "application/octet-stream") {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

/**
 * Fetches a file and saves it under the name that the server gives. A link could not carry the token.
 * @param {string} path
 * @param {string | null} [token]
 */
export async function download(path, token) {
  /** @type {Response} */
  const response = await api(path, { token });
  const disposition = response.headers.get("Content-Disposition") ?? "";
  const name = (/filename\*=UTF-8''([^;]+)/i.exec(disposition) ?? /filename="([^"]+)"/.exec(disposition))?.[1];
  const content = await response.blob();
  saveFile(name ? decodeURIComponent(name) : "parobots.zip", content, content.type);
}
