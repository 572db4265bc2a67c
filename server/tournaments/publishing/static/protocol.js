// Shows the protocol, and prints it.
import { fetchElements, hint } from "/static/hall/parts.js";
import { regulations } from "/static/hall/regulations.js";
import { detailsDialog } from "/static/publishing/details.js";
import { button } from "/static/web/actions.js";
import { api, explain, Problem } from "/static/web/api.js";
import { $, fillWith, pageData, toast } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { organiserToken } from "/static/web/tokens.js";

const { tournament, ...limits } = pageData();
const token = organiserToken();
let asked = 0;

/** @param {HTMLElement} place */
async function addRegulations(place) {
  const view = await api(`/api/tournaments/${place.dataset.regulations}/screen`);
  fillWith(place, regulations({ ...view, frozen: false }));
  for (const link of place.querySelectorAll("a")) link.remove();
}

/**
 * A later section prints only the parts of its regulations that differ from the first's.
 * @param {HTMLElement} place
 * @param {HTMLElement} first
 */
function leaveOutRepeats(place, first) {
  const told = new Set([...first.querySelectorAll(".panel")].map((panel) => panel.textContent));
  const repeats = [...place.querySelectorAll(".panel")].filter((panel) => told.has(panel.textContent));
  for (const panel of repeats) panel.remove();
  if (repeats.length) place.append(hint(_("The rest is as in section “{name}”.", { name: first.dataset.section })));
}

async function show() {
  const mine = ++asked;
  $("#print").disabled = true;
  try {
    const [sheet] = await fetchElements(`sheets/protocol?public=${$("#public").checked}`, token);
    const places = [.../** @type {NodeListOf<HTMLElement>} */ (sheet.querySelectorAll("[data-regulations]"))];
    await Promise.all(places.map(addRegulations));
    for (const place of places.slice(1)) leaveOutRepeats(place, places[0]);
    if (mine !== asked) return;
    fillWith($("#sheets"), sheet);
    $("#print").disabled = false;
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    fillWith($("#sheets"));
    if (!("status" in problem && [401, 403].includes(Number(problem.status)))) return toast(explain(problem), "bad");
    $("#choices").hidden = true;
    $("#organiser-only").hidden = false;
  }
}

const edit = () => detailsDialog(tournament, token, limits, show);
$("#print").after(button(_("Venue, dates and officials"), edit, { picture: "pencil" }));
$("#print").addEventListener("click", () => window.print());
$("#public").addEventListener("change", show);
show();
