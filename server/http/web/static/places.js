/** The places that count, and none in a void or unfinished game. */
export function placesOf({ result }) {
  return result?.places.length ? result.places : null;
}
