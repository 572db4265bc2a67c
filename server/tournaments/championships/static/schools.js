// The one table of schools across the sections. Each figure opens to the players behind it.
import { cell, dataTable, heading, hint, named, panel } from "/static/hall/parts.js";
import { figureCell, placeMark } from "/static/hall/standings.js";
import { openClub } from "/static/hall/sums.js";
import { figure } from "/static/hall/wording.js";
import { api } from "/static/web/api.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {import("/static/championships/following.js").Championship} Championship */
/** @typedef {import("/static/championships/following.js").School} School */

/**
 * @param {Championship} championship
 * @param {string | null} token
 */
export function schoolsPanel({ sections, schools }, token) {
  if (!schools?.length) return panel(_("Schools"), hint(_("No player has a school yet.")));
  /** @type {(school: School, view: any) => HTMLElement} */
  function partCell({ club, parts }, { id, section }) {
    const part = parts.find(({ tournament }) => tournament === id);
    if (!part) return cell("–", "number muted");
    const path = `/api/tournaments/${id}/standings?${new URLSearchParams({ club, sums: "false" })}`;
    const open = async () => openClub({ ...part, club: `${club} · ${section.name}` }, await api(path, { token }));
    return figureCell(part.points, open, `${id}-${club}`);
  }
  /** @param {School} school */
  const line = (school) =>
    h(
      "tr",
      {},
      cell(placeMark(school)),
      h("th", { scope: "row", class: "who" }, named(school.club)),
      cell(h("strong", {}, figure(school.points)), "number"),
      sections.map((view) => partCell(school, view)),
    );
  const headings = [heading(_("Place")), heading(_("School")), heading(_("Total"), "number"), sections.map(({ section }) => heading(named(section.name), "number"))];
  return panel(
    _("Schools"),
    dataTable(_("Schools"), headings, schools.map(line), "standings schools"),
    hint(_("A school scores the points of its best players in each section. Press a figure to see who they are.")),
  );
}
