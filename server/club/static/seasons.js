// The seasons, how each counts, and who sees ratings.
import { call, change, club, clubEvents, reload } from "/static/club/club.js";
import { countingText } from "/static/club/wording.js";
import { field, linkButton, select, tickBox } from "/static/hall/forms.js";
import { hint, panel, row } from "/static/hall/parts.js";
import { button, confirmAction, formDialog, menuDialog } from "/static/web/actions.js";
import { explain, Problem } from "/static/web/api.js";
import { h, toast } from "/static/web/dom.js";
import { _, ngettext } from "/static/web/i18n.js";

/** @typedef {import("/static/club/types.js").Season} Season */

/** @type {Season} */
const BLANK = { id: "", title: "", best: null, by: "points", place_points: [10, 8, 6, 5, 4, 3, 2, 1] };

export const seasonChoices = () => [...club.view.seasons.map(({ id, title }) => [id, title]), ["", _("No season")]];

export function seasonsTab() {
  const { seasons } = club.view;
  const list = seasons.length
    ? h("ul", { class: "plain-list club-list" }, seasons.map(line))
    : hint(_("A season adds up each member's best events, over a term or a year."));
  return [panel(null, list, row(button(_("New season"), seasonDialog, { picture: "plus" }))), ratingsPanel()];
}

/** @param {Season} season */
function line(season) {
  const { id, title } = season;
  const events = ngettext("{n} event.", "{n} events.", club.view.events.filter((each) => each.season === id).length);
  const remove = () =>
    confirmAction(title, _("Its table is deleted. Its events stay, in no season."), _("Delete the season"), () => change("DELETE", `/api/seasons/${id}`));
  const menu = () =>
    menuDialog(title, [
      [_("Change the title or the counting"), () => seasonDialog(season)],
      [_("Delete the season"), remove],
    ]);
  return h(
    "li",
    { class: "row spread" },
    h("div", { class: "event" }, h("b", {}, title), h("small", { class: "muted remark" }, `${events} ${countingText(season)}`)),
    row(linkButton(_("Season's table"), `/seasons/${id}`, { picture: "trophy" }), button(_("Change"), menu, { style: "quiet", picture: "pencil", key: id })),
  );
}

function ratingsPanel() {
  const choices = { organiser: _("Only me"), member: _("Me, and each child their own"), everyone: _("Everyone, in the seasons' tables") };
  const onchange = () =>
    change("PUT", "/api/club/settings", { ratings_for: chooser.value }).catch((problem) => {
      toast(explain(problem), "bad");
      chooser.value = club.view.settings.ratings_for;
    });
  /** @type {HTMLSelectElement} */
  const chooser = select({ onchange, "data-key": "ratings" }, choices, club.view.settings.ratings_for);
  const meaning = _("Everyone starts at 1000. A rating rises with each win, and more for a win over a stronger player. After only a few games it says little.");
  return panel(_("Ratings"), hint(meaning), row(field(_("Who sees ratings"), chooser)));
}

/** @param {string} typed */
function placePoints(typed) {
  const points = typed.split(/[\s,;]+/).filter(Boolean).map(Number);
  if (points.length && points.length <= 100 && points.every((each) => Number.isInteger(each) && each >= 0 && each <= 1000)) return points;
  throw new Problem({ detail: _("Write the points for places as whole numbers up to 1000, such as 10, 8, 6.") });
}

export function seasonDialog(season = BLANK) {
  const loose = season.id ? [] : clubEvents().filter((each) => !each.season);
  const points = h("input", { name: "place_points", value: season.place_points.join(", "), maxlength: 600 });
  const places = field(_("Points for places, from the first down"), points, _("The last number is for every lower place too."));
  const follow = () => (places.hidden = by.value !== "place");
  /** @type {HTMLSelectElement} */
  const by = select({ name: "by", onchange: follow }, { points: _("The points scored in it"), place: _("Points for the place") }, season.by);
  const fields = [
    field(_("Title"), h("input", { name: "title", value: season.title, required: true, maxlength: 120 }), _("Anyone can read it.")),
    field(
      _("How many best events count"),
      h("input", { name: "best", type: "number", min: 1, max: 1000, value: season.best, placeholder: _("All of them") }),
      _("With fewer than all, a week of illness costs a child nothing."),
    ),
    field(_("An event gives"), by),
    places,
    loose.length > 0 && tickBox(_("Add the club's events that are in no season: {n}", { n: loose.length }), { name: "loose", checked: true }),
  ];
  follow();
  let { id } = season;
  formDialog(id ? season.title : _("New season"), fields, _("Save"), async (values) => {
    const counting = { best: values.best ? Number(values.best) : null, by: by.value, ...(!places.hidden && { place_points: placePoints(points.value) }) };
    const body = { title: values.title, ...counting };
    ({ id } = await (id ? call(`/api/seasons/${id}`, { method: "PATCH", body }) : call("/api/seasons", { body })));
    for (const event of values.loose ? loose : []) await call(`/api/tournaments/${event.id}/season`, { method: "PUT", body: { season: id } });
    await reload();
  });
}
