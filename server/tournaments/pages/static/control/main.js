// The organiser's page: the next step on top, and everything else in tabs below it.
import { desk, isAssistant, isOrganiser, openDesk } from "/static/hall/control/desk.js";
import { messagesTab, unanswered } from "/static/hall/control/messages.js";
import { nextStep, progressSteps } from "/static/hall/control/next-step.js";
import { papersTab } from "/static/hall/control/papers.js";
import { playersLists, playersTab } from "/static/hall/control/players.js";
import { playOffDoubts } from "/static/hall/control/play-off.js";
import { settingsTab } from "/static/hall/control/settings.js";
import { signUpNotice } from "/static/hall/control/sign-up.js";
import { dropOtherSections, staffStep, staffRefusal } from "/static/hall/control/staff-desk.js";
import { staffTab } from "/static/hall/control/staff.js";
import { roundsTab, roundsTabLists } from "/static/hall/control/tables.js";
import { tiesPanel } from "/static/hall/control/ties.js";
import { crosstable } from "/static/hall/crosstable.js";
import { redraw } from "/static/hall/live.js";
import { isLong, startOf } from "/static/hall/paging.js";
import { badge, chosenTab } from "/static/hall/parts.js";
import { bracket, hasLongRound } from "/static/hall/rounds.js";
import { Tabs } from "/static/hall/screen.js";
import { Standings } from "/static/hall/standings.js";
import { statusLine } from "/static/hall/status.js";
import { $ } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { staffToken } from "/static/web/tokens.js";

const standings = new Standings(desk.id, desk.token);

const hasCrosstable = (view) => !view?.format.has_bracket || Boolean(view.play_off);

function standingsTab() {
  const { view } = desk;
  const panels = [standings.draw(view), isOrganiser() && tiesPanel()];
  // After the last round, a shared place is the first thing to see to.
  if (view.next_round === null) panels.reverse();
  return [panels, view.format.has_bracket && bracket(view), hasCrosstable(view) && crosstable(view)];
}

function standingsLists() {
  const hasBracket = desk.view?.format.has_bracket;
  return { ...standings.lists(), ties: startOf("ties"), crosstable: hasCrosstable(desk.view), short_rounds: hasBracket };
}

function allTabs() {
  const { view } = desk;
  const waiting = view && unanswered();
  const all = {
    rounds: {
      label: _("Rounds"),
      lists: roundsTabLists,
      isLong: () => hasLongRound(view) || isLong(view.desk.preview?.tables),
      draw: roundsTab,
    },
    players: { label: _("Players"), lists: playersLists, draw: playersTab },
    standings: {
      label: _("Standings"),
      lists: standingsLists,
      isLong: () => isLong(view.standings.lines),
      draw: standingsTab,
    },
    messages: {
      label: [_("Messages"), waiting > 0 && badge(waiting, "bad")],
      lists: () => ({ appeals: startOf("appeals") }),
      isLong: () => isLong(view.desk.appeals),
      draw: messagesTab,
    },
    papers: { label: _("Print and export"), draw: papersTab },
    staff: { label: _("Staff"), draw: staffTab },
    settings: { label: _("Settings"), draw: settingsTab },
  };
  if (isOrganiser()) return all;
  const { rounds, players, messages } = all;
  return { rounds, players, standings: all.standings, ...(!isAssistant() && { messages }) };
}

const tabs = new Tabs(desk.id, allTabs, { desk: true });
const drawStep = () => redraw($("#next-step"), isOrganiser() ? nextStep : staffStep);
const drawTab = () => tabs.draw(desk.path);

async function draw() {
  $("#title").textContent = desk.view.settings.title;
  redraw($("#status"), () => statusLine(desk.view));
  if (isOrganiser()) {
    redraw($("#sign-up-open"), signUpNotice);
    redraw($("#play-off-doubts"), () => playOffDoubts(desk.view));
    redraw($("#steps"), progressSteps);
  }
  // Staff work on phones, where their own buttons must come first.
  $("#other-pages").hidden = !isOrganiser();
  drawStep();
  $("#desk").hidden = false;
  await drawTab();
}

function onTablesChange() {
  drawStep();
  if (chosenTab(allTabs()) === "rounds") drawTab();
}

function showOrganiserOnly(problem) {
  $("#desk").hidden = true;
  if (problem && staffRefusal(problem)) return;
  $("#organiser-only").hidden = false;
}

if (desk.token) {
  if (desk.token === staffToken()) dropOtherSections();
  const prepare = (view) => standings.fetchLabels(view);
  openDesk(tabs, { prepare, onChange: draw, onTablesChange, onRefused: showOrganiserOnly });
  // The print page, in another tab, notes that the cards were printed.
  window.addEventListener("storage", () => desk.view && draw());
} else {
  showOrganiserOnly();
}
