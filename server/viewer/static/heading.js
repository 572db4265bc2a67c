// The result, the badges and the downloads are the server's to word.
import { namesSwitch, read } from "/static/viewer/reader.js";
import { showReasons } from "/static/viewer/rulings.js";
import { $ } from "/static/web/dom.js";

/**
 * Adds what the page came without.
 * @param {string} game
 */
export async function completeHeading(game) {
  $("#heading .event")?.append(namesSwitch() ?? "");
  await showReasons(game);
}

/**
 * @param {string} game
 * @param {string[]} parts The selectors of what to take from the page as it is at present.
 */
export async function refreshHeading(game, parts) {
  const response = await read(`/watch/${game}`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of parts) $(part).replaceWith($(part, page));
  await completeHeading(game);
}
