// What the control page knows of its tournament, and how it acts on it.
import { follow } from "/static/hall/live.js";
import { nameIn } from "/static/hall/names.js";
import "/static/hall/refusals.js";
import { roundName, tableName } from "/static/hall/wording.js";
import { api, explainCodes } from "/static/web/api.js";
import { pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { poll } from "/static/web/poll.js";
import { tokenFromFragment } from "/static/web/storage.js";
import { keepOrganiser, organiserToken } from "/static/web/tokens.js";

const TABLES_POLL_MS = 2000;
const MOST_TABLES_NAMED = 5;

// On the other pages this code means that a game is paused.
explainCodes({ paused: _("The tournament is paused.") });

const linked = tokenFromFragment();
if (linked) keepOrganiser(linked);

export const desk = {
  id: pageData().id,
  token: organiserToken(),
  view: null,
  standings: null,
  // The next round's pairing, when there is one to start.
  proposal: null,
  // The tables that have no result yet.
  openTables: [],
  // The running games in which a player has called an arbiter.
  disputed: [],
  // The players who have opened their cards, if the server knows.
  signedIn: null,
  redraw: () => {},
};

const root = `/api/tournaments/${desk.id}`;
let follower = null;

export const call = (path, options) => api(root + path, { token: desk.token, ...options });
export const nameOfPlayer = (player) => nameIn(desk.view, player);
export const printAddress = (sheet, query = {}) =>
  `/tournaments/${desk.id}/print/${sheet}?${new URLSearchParams(query)}`;
export const disputeAddress = (game) => `/audit/${game}?tab=disputes`;
export const isInPlay = () => ["registration", "playing"].includes(desk.view.phase);
/** An event keeps the regulations that it began under, and earlier ones lack some commands. */
export const hasCommand = (type) => desk.view.commands.includes(type);

/** The tables without a result, with their players. */
export function awaitedTables() {
  const { rounds } = desk.view;
  const open = rounds.flatMap(({ number, tables }) =>
    tables.filter(({ result }) => !result).map((table) => [number, table]),
  );
  const name = ([round, { number, players }]) =>
    `${round < rounds.length ? `${roundName(round)} · ` : ""}${tableName(number)}: ${players.map(nameOfPlayer).join(" – ")}`;
  const tables = open.slice(0, MOST_TABLES_NAMED).map(name).join("; ");
  const n = open.length - MOST_TABLES_NAMED;
  return n > 0 ? _("No result yet: {tables}; and {n} more.", { tables, n }) : _("No result yet: {tables}.", { tables });
}

/** Resolves once the page shows what the change brought. */
export async function change(path, options) {
  const answer = await call(path, options);
  await follower.refresh();
  return answer;
}

export const send = (type, fields) => change("/commands", { body: { type, ...fields } });

export function openDesk({ onChange, onTablesChange, onRefused }) {
  async function update(view) {
    const [standings, { seq: _seq, ...room }, proposal] = await Promise.all([
      call("/standings?sums=false"),
      lookAtTables(),
      preview(view),
    ]);
    if (view.seq < desk.view?.seq && view.now < desk.view.now) return;
    Object.assign(desk, { view, standings, proposal, ...room });
    explainCodes({ games_running: `${awaitedTables()} ${_("Stop the games, or enter their results.")}` });
    await onChange();
  }

  async function pollTables() {
    const gathering = desk.view?.phase === "registration";
    if (!(gathering || desk.openTables.length)) return;
    // The follower reports a lost connection.
    const { seq, ...latest } = await lookAtTables().catch(() => ({}));
    const changed = Object.keys(latest).some(
      (key) => JSON.stringify(latest[key]) !== JSON.stringify(desk[key]),
    );
    if (seq !== desk.view.seq || !changed) return;
    Object.assign(desk, latest);
    onTablesChange();
  }

  desk.redraw = onChange;
  follower = follow(root, desk.token, update, onRefused);
  poll(pollTables, TABLES_POLL_MS, { steady: true, onlyVisible: true });
}

async function preview(view) {
  if (view.next_round === null) return null;
  try {
    return await call("/pairing");
  } catch (problem) {
    // The round started meanwhile, and the next view is on its way.
    if (problem.status === 409) return null;
    throw problem;
  }
}

async function lookAtTables() {
  const [{ seq, tables, signed_in }, { disputes }] = await Promise.all([
    call("/control"),
    api("/api/disputes", { token: desk.token }),
  ]);
  const disputed = tables
    .map(({ game }) => game)
    .filter((game) => disputes.some((each) => each.game === game));
  return { seq, openTables: tables, disputed, signedIn: signed_in };
}
