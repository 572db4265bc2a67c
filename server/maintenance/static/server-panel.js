// The part of the organiser's page that looks after the server: Back up, Restore and Stop.
import { button, confirmAction, formDialog } from "/static/web/actions.js";
import { api, explainCodes, Problem } from "/static/web/api.js";
import { fillWith, h, sleep, toast } from "/static/web/dom.js";
import { download } from "/static/web/download.js";
import { _, language } from "/static/web/i18n.js";
import { poll } from "/static/web/poll.js";
import { organiserToken } from "/static/web/tokens.js";

/** @typedef {{name: string, time: number, reason: keyof typeof REASONS, bytes: number}} Backup */
/** @typedef {{folder: string, kept: number, failing: boolean, last_restore: string | null}} BackupsState */
/**
 * @typedef {object} ServerState
 * @property {string} version
 * @property {string} database
 * @property {number} started
 * @property {boolean} at_the_server
 * @property {BackupsState | null} backups
 */

const REFRESH_MS = 5000;
const RESTORE_LOOK_MS = 300;
const RESTORE_PATIENCE_MS = 120_000;
const REASONS = {
  manual: _("Made by hand"),
  daily: _("Daily"),
  "event-closed": _("After an event"),
  "before-upgrade": _("Before an upgrade"),
  "before-restore": _("Before a restore"),
};
const WRITING_FAILED = _("A backup could not be made. Check that the disk has room. If it has, the data may be damaged: restore the last backup.");

explainCodes({
  backup_failed: WRITING_FAILED,
  restoring: _("Another restore is under way."),
  sealed: _("This backup holds the secrets of a prize game. Download it when that game has ended."),
  not_at_the_server: _("This backup holds a running game's secrets. Download it at the server's own computer."),
});

/**
 * @param {string} path
 * @param {{method?: string, body?: Blob}} [request]
 */
const ask = (path, request) => api(path, { ...request, token: organiserToken() });
/** @param {Backup} backup */
const pathOf = (backup) => `/api/backups/${encodeURIComponent(backup.name)}`;
/** @param {Backup} backup */
const timeOf = (backup) =>
  new Date(backup.time).toLocaleString(language, { dateStyle: "long", timeStyle: "medium" });

/** @type {HTMLElement} */
let panel;
let shown = "";
let listIsOpen = false;

/**
 * Keeps `element` up to date while the organiser is signed in.
 * @param {HTMLElement} element
 */
export function lookAfterServer(element) {
  panel = element;
  poll(refreshServer, REFRESH_MS, { onlyVisible: true });
}

export async function refreshServer() {
  if (!organiserToken()) return;
  try {
    const [server, { backups }] = await Promise.all([ask("/api/server"), ask("/api/backups")]);
    const state = JSON.stringify([server, backups]);
    if (state !== shown) draw(server, backups);
    shown = state;
  } catch (problem) {
    // The top of the page says that the server does not answer.
    if (!(problem instanceof Problem)) throw problem;
  }
}

/**
 * @param {ServerState} server
 * @param {Backup[]} backups
 */
function draw(server, backups) {
  const operators = _("This server uses PostgreSQL, so its operator backs it up, restores it and stops it. The instructions are in docs/operations.md, under “Backup and restore”.");
  fillWith(
    panel,
    h("h2", {}, _("The server")),
    h("p", {}, _("Parobots {version}. The data is in:", server), " ", h("code", {}, server.database)),
    server.backups ? controls(server.backups, backups, server.at_the_server) : h("p", {}, operators),
    h("p", {}, h("a", { href: "/erase" }, _("Erasing a child"))),
  );
}

/**
 * @param {BackupsState} state
 * @param {Backup[]} backups
 * @param {boolean} mayRestore
 */
function controls(state, backups, mayRestore) {
  const last = backups[0] ? _("The last backup: {time}", { time: timeOf(backups[0]) }) : _("There is no backup yet.");
  const list = h(
    "details",
    { open: listIsOpen, ontoggle: () => (listIsOpen = list.open) },
    h("summary", {}, _("Kept backups: {count}", { count: backups.length })),
    h("p", {}, _("They are in:"), " ", h("code", {}, state.folder)),
    h("p", { class: "muted" }, _("A backup holds real names, even those that you erase later, and players' cards. Keep it private.")),
    h("ul", { class: "backups" }, backups.map((backup) => row(backup, mayRestore))),
  );
  return [
    state.failing && h("p", { class: "notice bad" }, WRITING_FAILED),
    h("p", { id: "last-backup" }, last),
    h("p", { class: "muted" }, _("Backups are made by themselves every 10 minutes while there are changes (one is kept for each day), when the server is stopped, when an event closes, and before an upgrade or a restore. The last {kept} of each kind are kept. Now and then, download one to a memory stick.", state)),
    h(
      "div",
      { class: "row" },
      button(_("Back up"), backUp, { style: "primary", picture: "download" }),
      mayRestore && button(_("Restore from a file"), chooseFile, { picture: "upload" }),
      button(_("Stop the server"), confirmStop, { picture: "close" }),
    ),
    !mayRestore && h("p", { class: "muted" }, _("To restore or delete a backup, open this page on the server's own computer.")),
    backups.length > 0 && list,
  ];
}

/**
 * @param {Backup} backup
 * @param {boolean} mayRestore
 */
function row(backup, mayRestore) {
  const path = pathOf(backup);
  const time = timeOf(backup);
  const restoreIt = () => restore(`${path}/restore`, backup.name);
  const downloadIt = () => {
    explainFile(backup.name);
    return download(path, organiserToken());
  };
  const deleteIt = () => ask(path, { method: "DELETE" }).then(refreshServer);
  /** @type {(label: string, action: () => unknown) => HTMLElement} */
  const offer = (label, action) => button(label, action, { key: label + path, title: `${label}: ${time}` });
  const askToRestore = () =>
    confirmAction(_("Restore the backup of {time}?", { time }), restoreWarning(), _("Restore"), restoreIt);
  const askToDelete = () =>
    confirmAction(_("Delete the backup of {time}?", { time }), _("It cannot be brought back."), _("Delete"), deleteIt);
  return h(
    "li",
    { class: "row spread" },
    h("span", {}, time, " ", h("span", { class: "badge" }, REASONS[backup.reason])),
    h(
      "span",
      { class: "row" },
      offer(_("Download"), downloadIt),
      mayRestore && offer(_("Restore"), askToRestore),
      mayRestore && offer(_("Delete"), askToDelete),
    ),
  );
}

async function backUp() {
  await ask("/api/backups", { method: "POST" });
  listIsOpen = true;
  await refreshServer();
  toast(_("The backup is made."), "good");
}

const restoreWarning = () =>
  _("All games and events go back to how they were in the backup. Cards that you have replaced since work again, and names that you have erased in one event come back. A child who was erased everywhere stays erased, and revoked arbiters' links stay revoked. What is here now is backed up first, so you can return to it.");

function chooseFile() {
  const input = h("input", { type: "file", name: "file", required: true });
  const fields = [h("p", {}, restoreWarning()), h("label", { class: "field" }, _("The backup's file"), input)];
  const upload = () => {
    const [file] = input.files;
    return restore(`/api/server/restore?name=${encodeURIComponent(file.name)}`, file.name, file);
  };
  formDialog(_("Restore from a file"), fields, _("Restore"), upload, "danger");
}

/** @param {string} name */
function explainFile(name) {
  explainCodes({
    foreign_file: _("“{name}” is not a backup of Parobots. Nothing was changed.", { name }),
    newer_file: _("“{name}” is from a newer Parobots. Upgrade this one first. Nothing was changed.", { name }),
    damaged_file: _("“{name}” is damaged, or was not copied whole. Nothing was changed.", { name }),
  });
}

/**
 * Ends once the server answers again.
 * @param {string} path
 * @param {string} name
 * @param {Blob} [body]
 */
async function restore(path, name, body) {
  explainFile(name);
  const { started } = await ask(path, { method: "POST", body });
  toast(_("Restoring…"));
  const server = await restarted(started);
  await refreshServer();
  if (server.backups?.last_restore !== "done") {
    throw new Problem({ detail: _("The restore failed, and nothing was changed. Check that the disk has room.") });
  }
  panel.dispatchEvent(new Event("restored"));
  toast(_("Restored. Ask the players to reload their pages."), "good");
}

/**
 * @param {number} earlierStart
 * @returns {Promise<ServerState>}
 */
async function restarted(earlierStart) {
  for (const end = Date.now() + RESTORE_PATIENCE_MS; Date.now() < end; await sleep(RESTORE_LOOK_MS)) {
    const server = await ask("/api/server").catch(() => null);
    if (server && server.started !== earlierStart) return server;
  }
  throw new Problem({ code: "offline" });
}

function confirmStop() {
  const consequence = _("Phones lose their connection. Nothing is lost: running games go on when you start it again.");
  confirmAction(_("Stop the server?"), consequence, _("Stop the server"), async () => {
    await ask("/api/server/stop", { method: "POST" });
    panel.dispatchEvent(new Event("stopped"));
  });
}
