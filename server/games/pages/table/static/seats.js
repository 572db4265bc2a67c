// The seats that this device plays, each on a socket of its own.
import { keepReceipt } from "/static/disputes/receipts.js";
import { pageData } from "/static/web/dom.js";
import { GameSocket } from "/static/web/socket.js";

export class Seats {
  /** `onNews({records, view})` gets what may be on the screen for all who are looking at it. */
  constructor(game, held, { onNews, onChange, onStatus }) {
    Object.assign(this, { game, held, shared: held.length > 1 });
    this.views = new Map();
    this.sockets = new Map();
    const { after } = pageData();
    const open = (token, onUpdate) => new GameSocket(game, token, { onUpdate, onStatus, after });
    for (const { seat, token } of held) {
      const socket = open(token, (update) => {
        keepReceipt(game, update.receipt);
        this.views.set(seat, update.view);
        if (this.shared) onChange();
        else onNews(update);
      });
      this.sockets.set(seat, socket);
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
    const { receipt } = await this.sockets.get(seat).send(command, byPage);
    keepReceipt(this.game, receipt, { seat, command });
  }
}
