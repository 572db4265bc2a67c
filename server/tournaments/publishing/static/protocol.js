// Shows the protocol, and prints it.
import { fetchSheet } from "/static/hall/parts.js";
import { regulations } from "/static/hall/regulations.js";
import { detailsDialog } from "/static/publishing/details.js";
import { button } from "/static/web/actions.js";
import { api, explain, Problem } from "/static/web/api.js";
import { $, fillWith, pageData, toast } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { organiserToken } from "/static/web/tokens.js";

const { id, ...limits } = pageData();
const token = organiserToken();
let asked = 0;

/** @param {HTMLElement} place */
async function addRegulations(place) {
  const view = await api(`/api/tournaments/${place.dataset.regulations}/screen`);
  fillWith(place, regulations({ ...view, frozen: false }));
}

async function show() {
  const mine = ++asked;
  $("#print").disabled = true;
  try {
    const [sheet] = await fetchSheet(id, "protocol", { public: $("#public").checked }, token);
    const places = /** @type {NodeListOf<HTMLElement>} */ (sheet.querySelectorAll("[data-regulations]"));
    await Promise.all([...places].map(addRegulations));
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

const edit = () => detailsDialog(id, token, limits, show);
$("#print").after(button(_("Venue, dates and officials"), edit, { picture: "pencil" }));
$("#print").addEventListener("click", () => window.print());
$("#public").addEventListener("change", show);
show();
