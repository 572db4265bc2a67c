// The public page. It asks without a token, so it shows the organiser what everyone else sees.
import "/static/hall/companion.js";
import "/static/hall/list.js";
import { crosstable } from "/static/hall/crosstable.js";
import { follow, redraw } from "/static/hall/live.js";
import { chosenTab, tabLinks } from "/static/hall/parts.js";
import { regulations } from "/static/hall/regulations.js";
import { bracket, roundPanels } from "/static/hall/rounds.js";
import { Standings } from "/static/hall/standings.js";
import { statusLine } from "/static/hall/status.js";
import { api } from "/static/web/api.js";
import { $, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const { id } = pageData();
const standings = new Standings(id);
let view = null;

function draw() {
  const tabs = {
    ...(view.format.has_bracket && {
      bracket: { label: _("Bracket"), draw: () => bracket(view) },
    }),
    standings: { label: _("Standings"), draw: () => standings.element },
    rounds: { label: _("Rounds"), draw: () => roundPanels(view) },
    crosstable: { label: _("Crosstable"), draw: () => crosstable(view, standings.all) },
    regulations: { label: _("Regulations"), draw: () => regulations(view) },
  };
  $("#title").textContent = view.settings.title;
  $("#sign-up").hidden = !view.settings.sign_up || !["registration", "playing"].includes(view.phase);
  $("#archive").hidden = view.phase !== "closed";
  redraw($("#status"), () => statusLine(view));
  redraw($("#tabs"), () => tabLinks(tabs));
  redraw($("#tab"), tabs[chosenTab(tabs)].draw);
}

async function update(latest) {
  await standings.show(await api(`/api/tournaments/${id}/standings?sums=false`));
  view = latest;
  draw();
}

follow(`/api/tournaments/${id}`, null, update, () => location.reload());
window.addEventListener("hashchange", () => view && draw());
