// A game's WebSocket that notices a silent line, comes back by itself, and loses no command.
import { Problem, randomKey } from "/static/web/api.js";

const PING_EVERY_MS = 2000;
const SILENCE_MS = 5000;
// A link that opens but is slow gets this long for its first update, or it could never connect.
const FIRST_UPDATE_MS = 20_000;
const RETRY_MS = 1000;
const WORTH_RESENDING = ["unavailable", "too_fast"];
const FINAL_REFUSALS = ["bad_token", "forbidden", "not_found"];

export function openSocket(path) {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  return new WebSocket(`${scheme}://${location.host}${path}`);
}

export class GameSocket {
  /** onUpdate({records, view}); onStatus("online" | "offline" | "refused", problem). */
  constructor(game, token, { onUpdate, onStatus = () => {}, after = 0 }) {
    Object.assign(this, { game, token, onUpdate, onStatus, after });
    this.unanswered = new Map();
    this.watchdog = setInterval(() => this.ping(), PING_EVERY_MS);
    this.connect();
  }

  /** Resolves when the server has the command on disk; rejects with a Problem if it is refused. */
  send(command, byPage = false) {
    const message = { type: "command", id: randomKey(), command, by_page: byPage };
    return new Promise((resolve, reject) => {
      this.unanswered.set(message.id, { message, resolve, reject });
      this.transmit(message);
    });
  }

  close() {
    clearInterval(this.watchdog);
    clearTimeout(this.retry);
    this.hangUp();
  }

  connect() {
    this.socket = openSocket(`/api/games/${encodeURIComponent(this.game)}/ws`);
    this.expectAnswer();
    this.socket.onopen = () => {
      this.firstUpdateBy = Date.now() + FIRST_UPDATE_MS;
      this.transmit({ type: "hello", token: this.token ?? undefined, after: this.after });
      // The same id makes a command that did arrive count only once.
      for (const { message } of this.unanswered.values()) this.transmit(message);
    };
    this.socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    this.socket.onclose = () => this.reconnect();
  }

  transmit(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  ping() {
    if (!this.socket) return;
    this.transmit({ type: "ping" });
    this.expectAnswer();
  }

  expectAnswer() {
    this.silence ??= setTimeout(() => this.onSilence(), SILENCE_MS);
  }

  onSilence() {
    this.stopExpecting();
    if (Date.now() < this.firstUpdateBy) this.report("offline");
    else this.reconnect();
  }

  stopExpecting() {
    clearTimeout(this.silence);
    this.silence = null;
  }

  receive(message) {
    this.stopExpecting();
    if (message.type === "update") {
      this.after = message.view.seq;
      this.firstUpdateBy = 0;
      this.report("online");
      this.onUpdate(message);
    } else if (message.code === "damaged") {
      // The game's address now gives a page that says what to do.
      location.reload();
    } else if (this.unanswered.has(message.id)) {
      this.settle(message);
    } else if (message.type === "refused" && FINAL_REFUSALS.includes(message.code)) {
      this.close();
      // The server has less of the game than this page has seen, so a backup was restored.
      if (message.code === "not_found" && this.after > 0) location.reload();
      else this.report("refused", new Problem(message));
    }
  }

  settle(answer) {
    const { message, resolve, reject } = this.unanswered.get(answer.id);
    if (WORTH_RESENDING.includes(answer.code)) {
      setTimeout(() => this.unanswered.has(answer.id) && this.transmit(message), RETRY_MS);
      return;
    }
    this.unanswered.delete(answer.id);
    if (answer.type === "accepted") resolve(answer);
    else reject(new Problem(answer));
  }

  reconnect() {
    this.hangUp();
    this.report("offline");
    this.dropThoseByPage();
    // The jitter keeps a whole room from knocking at once after a restart.
    this.retry = setTimeout(() => this.connect(), RETRY_MS * (0.5 + Math.random()));
  }

  /** What the page sent on a player's behalf must not arrive later, ahead of the player's own answer. */
  dropThoseByPage() {
    for (const [id, { message, reject }] of this.unanswered) {
      if (!message.by_page) continue;
      this.unanswered.delete(id);
      reject(new Problem({ code: "offline" }));
    }
  }

  hangUp() {
    this.stopExpecting();
    this.firstUpdateBy = 0;
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  report(status, problem) {
    if (status !== this.status) this.onStatus((this.status = status), problem);
  }
}
