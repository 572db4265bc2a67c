// Players' names.

/** @typedef {{name: string, nickname: string, group: string, club: string}} Named */
/** @typedef {Named & {number: number, removed: boolean}} Player */

/** @param {string} text */
const folded = (text) => text.toLowerCase().replaceAll("ё", "е");

/**
 * A search in the browser, for a list that the page holds whole.
 * @param {string} typed
 * @returns {(person: Named) => boolean}
 */
export function matching(typed) {
  const wanted = folded(typed.trim());
  return ({ name, nickname, group, club }) => folded([name, nickname, group, club].join(" ")).includes(wanted);
}

/**
 * The same for "Аня Ёлкина" and "елкина, аня".
 * @param {string} name
 */
export const nameKey = (name) =>
  folded(name)
    .split(/[\s,]+/)
    .sort()
    .join(" ");

/**
 * The whole view keeps removed entries, since a player's number is their position in it.
 * @param {{players: Player[]}} view
 */
export const entrants = ({ players }) => players.filter(({ removed }) => !removed);

/**
 * A screen names whomever it shows, and tells namesakes apart.
 * @param {{names: Record<number, string>}} view
 * @param {number} player
 */
export const nameIn = ({ names }, player) => names[player];
