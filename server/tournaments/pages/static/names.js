// Tells namesakes apart, wherever a player is named.

/** @typedef {{number: number, name: string, nickname: string, group: string, removed: boolean}} Player */

/** @type {WeakMap<Player[], Map<string, number>>} */
const counted = new WeakMap();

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

/** @param {Player[]} players */
function bearers(players) {
  let counts = counted.get(players);
  if (counts) return counts;
  counts = new Map();
  for (const { name } of entrants({ players })) counts.set(nameKey(name), (counts.get(nameKey(name)) ?? 0) + 1);
  counted.set(players, counts);
  return counts;
}

/**
 * The view keeps removed entries, since a player's number is their position in it.
 * @param {{players: Player[]}} view
 */
export const entrants = ({ players }) => players.filter(({ removed }) => !removed);

/**
 * A namesake gets their class and nickname too.
 * @param {{players: Player[]}} view
 * @param {number} player
 */
export function nameIn({ players }, player) {
  const { name, nickname, group } = players[player - 1];
  if (name === nickname || (bearers(players).get(nameKey(name)) ?? 0) < 2) return name;
  return `${name} (${[group, nickname].filter(Boolean).join(", ")})`;
}
