// The organiser's page: the next step on top, and everything else in tabs below it.
import { desk, openDesk } from "/static/hall/control/desk.js";
import { messagesTab, unanswered } from "/static/hall/control/messages.js";
import { nextStep, progressSteps } from "/static/hall/control/next-step.js";
import { papersTab } from "/static/hall/control/papers.js";
import { playersTab } from "/static/hall/control/players.js";
import { settingsTab } from "/static/hall/control/settings.js";
import { signUpNotice } from "/static/hall/control/sign-up.js";
import { roundsTab } from "/static/hall/control/tables.js";
import { tiesPanel } from "/static/hall/control/ties.js";
import { crosstable } from "/static/hall/crosstable.js";
import { redraw } from "/static/hall/live.js";
import { badge, chosenTab, tabLinks } from "/static/hall/parts.js";
import { bracket } from "/static/hall/rounds.js";
import { Standings } from "/static/hall/standings.js";
import { statusLine } from "/static/hall/status.js";
import { $ } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const standings = new Standings(desk.id, desk.token);

function standingsTab() {
  const { view } = desk;
  const panels = [standings.element, tiesPanel()];
  // After the last round, a shared place is the first thing to see to.
  if (view.next_round === null) panels.reverse();
  return [panels, view.format.has_bracket ? bracket(view) : crosstable(view, desk.standings)];
}

function tabs() {
  const waiting = unanswered();
  return {
    rounds: { label: _("Rounds"), draw: roundsTab },
    players: { label: _("Players"), draw: playersTab },
    standings: { label: _("Standings"), draw: standingsTab },
    messages: { label: [_("Messages"), waiting > 0 && badge(waiting, "bad")], draw: messagesTab },
    papers: { label: _("Print and export"), draw: papersTab },
    settings: { label: _("Settings"), draw: settingsTab },
  };
}

function drawTab() {
  redraw($("#tabs"), () => tabLinks(tabs()));
  return redraw($("#tab"), () => tabs()[chosenTab(tabs())].draw());
}

async function draw() {
  $("#title").textContent = desk.view.settings.title;
  redraw($("#status"), () => statusLine(desk.view));
  redraw($("#sign-up-open"), signUpNotice);
  redraw($("#steps"), progressSteps);
  redraw($("#next-step"), nextStep);
  $("#desk").hidden = false;
  await standings.show(desk.standings);
  await drawTab();
}

function onTablesChange() {
  redraw($("#next-step"), nextStep);
  if (chosenTab(tabs()) === "rounds") drawTab();
}

function showOrganiserOnly() {
  $("#desk").hidden = true;
  $("#organiser-only").hidden = false;
}

if (desk.token) {
  openDesk({ onChange: draw, onTablesChange, onRefused: showOrganiserOnly });
  window.addEventListener("hashchange", () => desk.view && drawTab());
  // The print page, in another tab, notes that the cards were printed.
  window.addEventListener("storage", () => desk.view && draw());
} else {
  showOrganiserOnly();
}
