// Asks the server again and again, for the pages that no socket keeps up to date.
import { sleep } from "/static/web/dom.js";

/**
 * @typedef {object} Manner
 * @property {boolean} [atOnce] Looks before the first rest too.
 * @property {boolean} [onlyVisible] Skips its looks while the tab is hidden.
 * @property {boolean} [steady] Does not wait for a look to end, so that a dead line cannot hold up the next.
 * @property {() => boolean} [until] Ends the poll.
 */

/**
 * Calls `look` with rests between. A look that fails is logged, and the poll goes on.
 * @param {() => unknown} look
 * @param {number | (() => number)} restMs A function is asked before each rest.
 * @param {Manner} [manner]
 */
export async function poll(look, restMs, manner = {}) {
  const { atOnce = false, onlyVisible = false, steady = false, until = () => false } = manner;
  const rest = () => sleep(typeof restMs === "function" ? restMs() : restMs);
  const lookIfDue = async () => (onlyVisible && document.hidden) || look();

  if (!atOnce) await rest();
  while (!until()) {
    const looked = lookIfDue().catch(console.error);
    if (!steady) await looked;
    await rest();
  }
}
