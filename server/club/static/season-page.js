// A season's table, for anyone. The organiser's device adds real names and ratings.
import { openSeasonSum, openTerm, worthOf } from "/static/club/season-sum.js";
import { countingText, shortDay } from "/static/club/wording.js";
import { linkButton, tickBox } from "/static/hall/forms.js";
import { matching } from "/static/hall/names.js";
import { pageOf, pager, searchBox, whenTurned } from "/static/hall/paging.js";
import { cell, dataTable, heading, hint, named, panel } from "/static/hall/parts.js";
import { placeMark } from "/static/hall/standings.js";
import { figure } from "/static/hall/wording.js";
import { button } from "/static/web/actions.js";
import { api, explain } from "/static/web/api.js";
import { $, fillWith, h, pageData } from "/static/web/dom.js";
import { download } from "/static/web/download.js";
import { _ } from "/static/web/i18n.js";
import { cardToken, organiserToken } from "/static/web/tokens.js";

/** @typedef {import("/static/club/types.js").SeasonRow} SeasonRow */
/** @typedef {import("/static/club/types.js").SeasonEvent} SeasonEvent */

const ROWS_ON_A_PAGE = 200;
const FEWEST_TO_SEARCH = 31;
const PRIZES = 3;

const path = `/api/seasons/${pageData().id}/standings`;
const search = searchBox(_("Find a member"));
const list = h("div", { class: "stack" });
let token = organiserToken();
/** @type {{season: import("/static/club/types.js").Season, events: SeasonEvent[], rows: SeasonRow[]}} */
let table;

async function load() {
  const asking = token;
  try {
    const answer = await api(path, { token });
    if (asking !== token) return;
    table = answer;
    $("#hall-offline").textContent = "";
    draw();
  } catch (problem) {
    $("#hall-offline").textContent = explain(problem);
    // An outdated token must not hide what anyone may see.
    if (token && /** @type {{status?: number}} */ (problem).status === 401) await readWith(null);
  }
}

/** @param {string | null} wanted */
function readWith(wanted) {
  token = wanted;
  return load();
}

function draw() {
  $("#counting").textContent = countingText(table.season);
  search.hidden = table.rows.length < FEWEST_TO_SEARCH;
  if (!list.isConnected) fillWith($("#tab"), panel(null, search, list));
  if (!table.rows.length) return fillWith(list, hint(_("No event of this season is finished yet.")));
  const isFound = matching(search.value);
  const page = pageOf("rows", table.rows.filter((each) => isFound({ ...each, club: "" })), ROWS_ON_A_PAGE);
  const headings = [
    heading(_("Place")),
    heading(_("Member"), "who"),
    heading(_("Points"), "number"),
    table.rows[0].rating !== null && heading(_("Rating"), "number"),
    table.events.map(eventHeading),
  ];
  const advice = h("p", { class: "muted small no-print" }, _("Press a figure to see its sum. A struck-out event does not count, and a dash is an absence."));
  return fillWith(list, dataTable(_("Season's table"), headings, page.items.map(line), "standings season-table"), pager("rows", page), advice);
}

/** @param {SeasonEvent} event */
function eventHeading({ tournament, title, time }) {
  const link = h("a", { href: `/tournaments/${tournament}`, title }, h("span", {}, title), shortDay(time));
  return heading(link, "number of-event");
}

/** @param {SeasonRow} standing */
function line(standing) {
  const { member, name, nickname, group, place, points, rating, terms } = standing;
  const isOwn = cardToken()?.startsWith(`${member}.`);
  const details = name !== nickname && h("small", { class: "muted remark" }, [group, nickname].filter(Boolean).join(" · "));
  const total = button(figure(points), () => openSeasonSum(table.season, standing, table.events), { style: "figure points", key: member });
  /** @param {SeasonEvent} event */
  const share = (event) => {
    const term = terms.find(({ tournament }) => tournament === event.tournament);
    if (!term) return cell("–", "number muted absent");
    const opener = button("", () => openTerm(standing, event, term, token), { style: "figure", key: `${member}-${event.tournament}` });
    opener.append(worthOf(term));
    return cell(opener, "number");
  };
  return h(
    "tr",
    { class: isOwn && "own" },
    cell(placeMark({ place, prize: points > 0 && place <= PRIZES && place })),
    h("th", { scope: "row", class: "who" }, token || isOwn ? h("a", { href: `/members/${member}` }, named(name)) : named(name), details),
    cell(total, "number"),
    rating !== null && cell(rating, "number"),
    table.events.map(share),
  );
}

function organisersActions() {
  return [
    tickBox(_("As the children see it"), { onchange: () => readWith(token ? null : organiserToken()) }),
    button(_("Print"), () => window.print(), { picture: "print" }),
    button(_("For Excel"), () => download(`${path}.xlsx`, organiserToken()), { picture: "download" }),
    linkButton(_("Club"), "/club", { picture: "people" }),
  ];
}

fillWith($("#actions"), token ? organisersActions() : cardToken() && linkButton(_("My card"), "/card", { picture: "phone" }));
whenTurned(draw);
document.addEventListener("visibilitychange", () => document.hidden || load());
load();
