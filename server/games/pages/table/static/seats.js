// The seats that this device plays, each on a socket of its own.
import { keepReceipt } from "/static/disputes/receipts.js";
import { pageData } from "/static/web/dom.js";
import { GameSocket } from "/static/web/socket.js";
import { rememberSeats } from "/static/web/tokens.js";

export class Seats {
  /** `onNews({records, view})` gets what may be on the screen for all who are looking at it. */
  constructor(game, held, { onNews, onChange, onStatus }, timeOuts) {
    Object.assign(this, { game, held, timeOuts, shared: held.length > 1 });
    this.views = new Map();
    this.sockets = new Map();
    const { after: present, isTimed, isCasual } = pageData();
    const report = (token) => (status, problem) => {
      if (!(isCasual && this.shared && problem?.code === "bad_token")) return onStatus(status, problem);
      // This seat has moved to another phone, and the others play on.
      rememberSeats(game, held.filter((each) => each.token !== token));
      location.reload();
    };
    const open = (token, onUpdate, after = present) =>
      new GameSocket(game, token, { onUpdate, onStatus: report(token), after });
    for (const { seat, token } of held) {
      const onUpdate = (update) => {
        keepReceipt(game, update.receipt);
        if (isTimed) timeOuts.hear(seat, update.records);
        this.views.set(seat, update.view);
        if (this.shared) onChange();
        else onNews(update);
      };
      // Time may have run out while the page was closed.
      const after = isTimed ? Math.min(present, timeOuts.heard(seat).seq) : present;
      this.sockets.set(seat, open(token, onUpdate, after));
    }
    // Between prompts a shared phone shows a spectator's view, which holds nobody's program.
    this.onlooker = this.shared ? open(null, onNews) : null;
    this.screenToken = this.shared ? null : held[0].token;
  }

  get lost() {
    return [...this.sockets.values(), this.onlooker].some((socket) => socket?.status === "offline");
  }

  holds(seat) {
    return this.sockets.has(seat);
  }

  /** Our seats that are being asked something in `view`, each with its token and its own view. */
  asked(view) {
    return this.held.flatMap(({ seat, token }) => {
      const own = this.views.get(seat);
      const question = own?.turn === view.turn && own.waiting.find((waiting) => waiting.seat === seat);
      return question ? { seat, token, view: own, ask: question.ask } : [];
    });
  }

  async send(seat, command, byPage) {
    if (pageData().isTimed) this.timeOuts.keep(seat, { draftSent: byPage ? command.turn : null });
    const { receipt } = await this.sockets.get(seat).send(command, byPage);
    keepReceipt(this.game, receipt, { seat, command });
  }
}
