// Players' names.

/** @typedef {{number: number, name: string, nickname: string, group: string, removed: boolean}} Player */

/**
 * The same for "Аня Ёлкина" and "елкина, аня".
 * @param {string} name
 */
export const nameKey = (name) =>
  name
    .toLowerCase()
    .replaceAll("ё", "е")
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
