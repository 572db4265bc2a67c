// The public page. It asks without a token, so it shows the organiser what everyone else sees.
import "/static/hall/companion.js";
import "/static/hall/list.js";
import { crosstable } from "/static/hall/crosstable.js";
import { redraw } from "/static/hall/live.js";
import { isLong, startOf } from "/static/hall/paging.js";
import { regulations } from "/static/hall/regulations.js";
import { bracket, hasLongRound, roundLists, roundPanels } from "/static/hall/rounds.js";
import { Tabs } from "/static/hall/screen.js";
import { Standings } from "/static/hall/standings.js";
import { statusLine } from "/static/hall/status.js";
import { $, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const { id } = pageData();
const standings = new Standings(id);
let view = null;

const tabs = new Tabs(id, () => ({
  ...(view?.format.has_bracket && {
    bracket: { label: _("Bracket"), lists: () => ({ short_rounds: true }), draw: () => bracket(view) },
  }),
  standings: {
    label: _("Standings"),
    lists: () => standings.lists(),
    isLong: () => isLong(view.standings.lines),
    draw: () => standings.draw(view),
  },
  rounds: {
    label: _("Rounds"),
    lists: () => roundLists(view),
    isLong: () => hasLongRound(view),
    draw: () => roundPanels(view),
  },
  crosstable: {
    label: _("Crosstable"),
    lists: () => ({ standings: startOf("standings"), crosstable: true }),
    isLong: () => isLong(view.standings.lines),
    draw: () => crosstable(view),
  },
  regulations: { label: _("Regulations"), draw: () => regulations(view) },
}));

async function update(latest, path) {
  await standings.fetchLabels(latest);
  view = latest;
  $("#title").textContent = view.settings.title;
  $("#sign-up").hidden = !view.settings.sign_up || !["registration", "playing"].includes(view.phase);
  $("#archive").hidden = view.phase !== "closed";
  redraw($("#status"), () => statusLine(view));
  await tabs.draw(path);
}

tabs.follow(null, update, () => location.reload());
