// The organiser's page for a whole championship: the next step on top, and the sections side by side.
import { followSections, sizeText } from "/static/championships/following.js";
import { nextStep } from "/static/championships/next-step.js";
import { schoolsPanel } from "/static/championships/schools.js";
import { LEADERS } from "/static/championships/section-card.js";
import { sectionsTab } from "/static/championships/sections-tab.js";
import { settingsTab } from "/static/championships/settings.js";
import { desk } from "/static/hall/control/desk.js";
import { papersTab } from "/static/hall/control/papers.js";
import { dropOtherSections } from "/static/hall/control/staff-desk.js";
import { staffTab } from "/static/hall/control/staff.js";
import { redraw } from "/static/hall/live.js";
import { chosenTab, tabLinks } from "/static/hall/parts.js";
import { $ } from "/static/web/dom.js";
import { _, pgettext } from "/static/web/i18n.js";
import { poll } from "/static/web/poll.js";
import { staffToken } from "/static/web/tokens.js";

/** @typedef {import("/static/championships/following.js").Championship} Championship */

const ARRIVALS_POLL_MS = 3000;

/** @type {Record<string, {label: string, draw: (championship: Championship) => unknown}>} */
const TABS = {
  sections: { label: pgettext("championship", "Sections"), draw: ({ sections }) => sectionsTab(sections) },
  schools: { label: _("Schools"), draw: (championship) => championship.schools && schoolsPanel(championship, desk.token) },
  papers: { label: _("Print and export"), draw: papersTab },
  staff: { label: _("Staff"), draw: staffTab },
  settings: { label: _("Settings"), draw: settingsTab },
};

/** @type {Championship | null} */
let shown = null;

async function draw(championship = shown) {
  if (!championship) return;
  shown = championship;
  $("#title").textContent = championship.title;
  $("#status").textContent = sizeText(championship);
  $("#desk").hidden = false;
  redraw($("#next-step"), () => nextStep(championship.sections));
  redraw($("#tabs"), () => tabLinks(TABS));
  await redraw($("#tab"), () => TABS[chosenTab(TABS)].draw(championship));
}

function showOrganiserOnly() {
  shown = null;
  $("#desk").hidden = true;
  $("#organiser-only").hidden = false;
}

function open() {
  const follower = followSections(desk.id, {
    token: desk.token,
    wantsSchools: () => chosenTab(TABS) === "schools",
    lists: () => ({ ...LEADERS, desk: true }),
    onChange: draw,
    onRefused: showOrganiserOnly,
  });
  Object.assign(desk, { follower, redraw: draw });
  window.addEventListener("hashchange", () => Promise.all([draw(), follower.refresh()]));
  // The print page, in another tab, notes that the cards were printed.
  window.addEventListener("storage", () => draw());
  const awaitsPhones = () => shown?.sections.some(({ desk: { arrivals } }) => arrivals?.missing > 0);
  poll(() => awaitsPhones() && follower.fetchAgain(), ARRIVALS_POLL_MS, { onlyVisible: true });
}

if (!desk.token) showOrganiserOnly();
else if (desk.token === staffToken()) dropOtherSections().then(() => ($("#for-staff").hidden = false));
else open();
