// Every event, with its season and how many of its players are members.
import { change, club } from "/static/club/club.js";
import { linksDialog } from "/static/club/links.js";
import { seasonChoices } from "/static/club/seasons.js";
import { fullDay } from "/static/club/wording.js";
import { select } from "/static/hall/forms.js";
import { pageOf, pager } from "/static/hall/paging.js";
import { badge, hint, panel, row } from "/static/hall/parts.js";
import { button } from "/static/web/actions.js";
import { explain } from "/static/web/api.js";
import { h, toast } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {import("/static/club/types.js").ClubEvent} ClubEvent */

export function eventsTab() {
  const page = pageOf("events", club.view.events, 20);
  if (!page.total) return panel(null, hint(_("No tournaments yet.")));
  const advice = hint(_("An event counts for those of its players who are members. Link the players of an earlier event, and it counts too."));
  return panel(null, advice, h("ul", { class: "plain-list club-list" }, page.items.map(line)), pager("events", page));
}

/** @param {ClubEvent} event */
function line(event) {
  const { id, title, time, phase, players, members } = event;
  return h(
    "li",
    { class: "row spread" },
    h(
      "div",
      { class: "event" },
      h("a", { href: `/tournaments/${id}/control` }, title),
      " ",
      phase !== "closed" && badge(_("Not finished"), "warn"),
      h("small", { class: "muted remark" }, `${fullDay(time)} · ${_("Members among the players: {members} of {players}", { members, players })}`),
    ),
    row(
      players > 0 && button(_("Link players"), () => linksDialog(event), { style: members < players ? "" : "quiet", picture: "link", key: `link-${id}` }),
      club.view.seasons.length > 0 && seasonChooser(event),
    ),
  );
}

/** @param {ClubEvent} event */
function seasonChooser({ id, title, season }) {
  const onchange = () =>
    change("PUT", `/api/tournaments/${id}/season`, { season: chooser.value || null }).catch((problem) => {
      toast(explain(problem), "bad");
      chooser.value = season ?? "";
    });
  const attributes = { "aria-label": `${_("Season")}: ${title}`, "data-key": `season-${id}`, onchange };
  /** @type {HTMLSelectElement} */
  const chooser = select(attributes, seasonChoices(), season ?? "");
  return chooser;
}
