// Fetches a sheet with the choices made above it, and prints it.
import { fetchElements } from "/static/hall/parts.js";
import { notePrinted } from "/static/hall/printed.js";
import "/static/hall/refusals.js";
import { explain } from "/static/web/api.js";
import { $, pageData, toast } from "/static/web/dom.js";
import { download } from "/static/web/download.js";
import { cardToken, organiserToken, staffToken } from "/static/web/tokens.js";

const { root, ids, sheet } = pageData();
const form = $("#choices");
const given = new URLSearchParams(location.search);
const token = organiserToken() ?? (sheet === "take-home" ? cardToken() : staffToken());
const complain = (problem) => toast(explain(problem), "bad");

function query() {
  const chosen = Object.entries({ player: given.get("player"), ...Object.fromEntries(new FormData(form)) });
  return new URLSearchParams(chosen.filter(([, value]) => value));
}

async function show() {
  const asked = query().toString();
  $("#print").disabled = true;
  try {
    const elements = await fetchElements(`${root}/sheets/${sheet}?${asked}`, token);
    if (asked !== query().toString()) return;
    $("#sheets").replaceChildren(...elements);
    $("#print").disabled = false;
  } catch (problem) {
    $("#sheets").replaceChildren();
    if (problem.status !== 401 && problem.status !== 403) return complain(problem);
    form.hidden = true;
    $("#organiser-only").hidden = false;
  }
}

if (given.has("round") && form.elements.round) form.elements.round.value = given.get("round");
form.addEventListener("change", show);
$("#print").addEventListener("click", () => window.print());
$("#save")?.addEventListener("click", () =>
  download(`${root}/take-home.html?${query()}`, token).catch(complain),
);
window.addEventListener("beforeprint", () => {
  if (sheet === "cards" && !given.has("player"))
    for (const id of ids) notePrinted(id, query().get("address") ?? $("#sheets").dataset.address);
});
show();
