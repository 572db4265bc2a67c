// What the control page knows of its tournament, and how it acts on it.
import { nameIn } from "/static/hall/names.js";
import "/static/hall/refusals.js";
import { roundName, tableName } from "/static/hall/wording.js";
import { api, explainCodes } from "/static/web/api.js";
import { pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { poll } from "/static/web/poll.js";
import { tokenFromFragment } from "/static/web/storage.js";
import { keepOrganiser, keepStaff, organiserToken, staffToken } from "/static/web/tokens.js";

const TABLES_POLL_MS = 2000;

// On the other pages this code means that a game is paused.
explainCodes({ paused: _("The tournament is paused.") });

const linked = tokenFromFragment();
if (linked) keepOrganiser(linked);
const staffLink = tokenFromFragment("staff");
if (staffLink) keepStaff(staffLink);

export const desk = {
  id: pageData().id,
  // A championship's page acts through this desk too, and sets its own `follower`.
  address: pageData().address ?? `/tournaments/${pageData().id}`,
  follower: null,
  token: staffLink ?? organiserToken() ?? staffToken(),
  // What `GET T/screen` gave for the open tab, and the path that it was asked at.
  view: null,
  path: null,
  // The running games in which a player has called an arbiter.
  disputed: [],
  redraw: () => {},
};

export const call = (path, options) => api(`/api${desk.address}${path}`, { token: desk.token, ...options });
/** Every player and table, for a step that needs them all. */
export const wholeView = () => call("");
export const nameOfPlayer = (player) => nameIn(desk.view, player);
export const printAddress = (sheet, query = {}) =>
  `${desk.address}/print/${sheet}?${new URLSearchParams(query)}`;
export const disputeAddress = (game) => `/audit/${game}?tab=disputes`;
export const isInPlay = () => ["registration", "playing"].includes(desk.view.phase);
/** An event keeps the regulations that it began under, and earlier ones lack some commands. Staff have only a few. */
export const hasCommand = (type) => desk.view.commands.includes(type);

export const isOrganiser = () => !desk.view?.desk.staff;
export const isAssistant = () => desk.view?.desk.staff === "assistant";

export const isClosed = () => desk.view.phase === "closed";

/** The tables without a result, with their players. */
export function awaitedTables() {
  const { rounds } = desk.view;
  const { awaited_tables: open, damaged_tables: damaged } = desk.view.desk;
  const name = ({ round, table, players }) =>
    `${round < rounds.length ? `${roundName(round)} · ` : ""}${tableName(table)}: ${players.map(nameOfPlayer).join(" – ")}`;
  // No result will ever come from these, so they matter more than those still at play.
  if (damaged.length) return _("The game is damaged, so enter its result: {tables}.", { tables: damaged.map(name).join("; ") });
  const tables = open.map(name).join("; ");
  const n = rounds.reduce((sum, { awaited }) => sum + awaited, 0) - open.length;
  return n > 0 ? _("No result yet: {tables}; and {n} more.", { tables, n }) : _("No result yet: {tables}.", { tables });
}

/** Resolves once the page shows what the change brought. */
export async function change(path, options) {
  const answer = await call(path, options);
  await desk.follower.refresh();
  return answer;
}

export const send = (type, fields) => change("/commands", { body: { type, ...fields } });

export function openDesk(tabs, { prepare, onChange, onTablesChange, onRefused }) {
  const lookAtDisputes = async ({ states, staff }) => {
    const { disputes } = states.length && staff !== "assistant" ? await api("/api/disputes", { token: desk.token }) : { disputes: [] };
    return states.map(({ game }) => game).filter((game) => disputes.some((each) => each.game === game));
  };

  async function update(view, path) {
    const [disputed] = await Promise.all([lookAtDisputes(view.desk), prepare(view)]);
    if (path !== tabs.path() || (view.seq < desk.view?.seq && view.now < desk.view.now)) return;
    // An open dialog may name a player who is no longer on the page.
    view.names = { ...desk.view?.names, ...view.names };
    Object.assign(desk, { view, path, disputed });
    explainCodes({ games_running: `${awaitedTables()} ${_("Stop the games, or enter their results.")}` });
    await onChange();
  }

  // Arrivals, clocks and disputes change no record of the tournament.
  async function pollTables() {
    const { view, path } = desk;
    const playing = path?.includes("tables=") && view.rounds.some(({ awaited }) => awaited);
    if (!(playing || view?.phase === "registration")) return;
    // The follower reports a lost connection.
    const latest = await api(path, { token: desk.token }).catch(() => null);
    const disputed = latest && (await lookAtDisputes(latest.desk).catch(() => null));
    if (!disputed || latest.seq !== desk.view.seq || path !== desk.path) return;
    const { states, arrivals } = latest.desk;
    const before = [desk.view.desk.states, desk.view.desk.arrivals, desk.disputed];
    if (JSON.stringify([states, arrivals, disputed]) === JSON.stringify(before)) return;
    Object.assign(desk.view.desk, { states, arrivals });
    Object.assign(desk.view.names, latest.names);
    desk.disputed = disputed;
    onTablesChange();
  }

  desk.redraw = onChange;
  desk.follower = tabs.follow(desk.token, update, onRefused);
  poll(pollTables, TABLES_POLL_MS, { steady: true, onlyVisible: true });
}
