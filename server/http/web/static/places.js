/** The places that count: an arbiter's if the result was changed, and none in a void or unfinished game. */
export function placesOf({ status, places, ruling, players }) {
  if (status === "void") return null;
  const changed = ruling?.verdict === "changed" && ruling.places?.length === players.length;
  return changed ? ruling.places : places;
}
