// The words that the club's pages share.
import { _, language, ngettext } from "/static/web/i18n.js";

/** @type {(time: number) => string} */
export const shortDay = (time) => new Date(time).toLocaleDateString(language, { day: "numeric", month: "short" });
/** @type {(time: number) => string} */
export const fullDay = (time) => new Date(time).toLocaleDateString(language, { dateStyle: "long" });

/** @type {(place: number | null, field: number) => string} */
export const placeText = (place, field) => (place ? _("Place {place} of {field}", { place, field }) : _("No place"));

/** @param {import("/static/club/types.js").Season} season */
export function countingText({ best, by, place_points: points }) {
  const which = best ? ngettext("The best {n} event counts.", "The best {n} events count.", best) : _("Every event counts.");
  if (by === "points") return `${which} ${_("An event gives the points that were scored in it.")}`;
  const places = { list: points.join(", "), last: points.at(-1) };
  return `${which} ${_("The places earn {list}, and any lower place earns {last}.", places)}`;
}
