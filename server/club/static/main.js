// The teacher's page: the next step on top, and the members, events and seasons in tabs below it.
import { club, reload } from "/static/club/club.js";
import { eventsTab } from "/static/club/events.js";
import { membersTab } from "/static/club/members.js";
import { nextStep } from "/static/club/next-step.js";
import { seasonsTab } from "/static/club/seasons.js";
import { redraw } from "/static/hall/live.js";
import { whenTurned } from "/static/hall/paging.js";
import { chosenTab, tabLinks } from "/static/hall/parts.js";
import { explain } from "/static/web/api.js";
import { $ } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { organiserToken } from "/static/web/tokens.js";

/** @type {Record<string, {label: string, draw: () => unknown}>} */
const TABS = {
  members: { label: _("Members"), draw: membersTab },
  events: { label: _("Events"), draw: eventsTab },
  seasons: { label: _("Seasons"), draw: seasonsTab },
};

async function draw() {
  $("#hall-offline").textContent = "";
  redraw($("#next-step"), nextStep);
  redraw($("#tabs"), () => tabLinks(TABS));
  await redraw($("#tab"), TABS[chosenTab(TABS)].draw);
  $("#desk").hidden = false;
}

function showPublicPart() {
  $("#desk").hidden = true;
  $("#organiser-only").hidden = false;
  $("#public-seasons")?.removeAttribute("hidden");
}

/** @param {{status?: number}} problem */
function refused(problem) {
  if (problem.status === 401 || problem.status === 403) showPublicPart();
  else $("#hall-offline").textContent = explain(problem);
}

const load = () => reload().catch(refused);

if (organiserToken()) {
  club.redraw = draw;
  whenTurned(draw);
  addEventListener("hashchange", draw);
  // An event is run, and the cards are printed, in other tabs.
  addEventListener("storage", draw);
  document.addEventListener("visibilitychange", () => document.hidden || load());
  load();
} else {
  showPublicPart();
}
