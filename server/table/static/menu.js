// The dialogs around the game: help, invitations, names and resigning.
import { announceRuling, disputeButton } from "/static/disputes/flag.js";
import { invitationsOf, invite, seatsPresent } from "/static/table/invitations.js";
import { askForNames } from "/static/table/names.js";
import { explain } from "/static/web/api.js";
import { $, confirmDialog, fillWith, h, icon, pageData, toast } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { recall, remember } from "/static/web/tokens.js";

export class Menu {
  constructor(game, seats) {
    Object.assign(this, { game, seats });
    this.invitations = invitationsOf(game).filter(({ seat }) => !seats.holds(seat));
    $("#open-help").onclick = () => $("#help").showModal();
    $("#open-menu").onclick = () => $("#menu").showModal();
    $("#open-invitations").onclick = () =>
      this.afterMenu(() => invite(game, this.view, this.invitations, false));
    $("#open-rename").onclick = () => this.afterMenu(() => askForNames(game, seats, this.view));
    fillWith(
      $("#disputes"),
      seats.held.map((held) => this.arbiterButton(held)),
    );
  }

  arbiterButton(held) {
    const button = disputeButton(this.game, () => held);
    const label = this.seats.shared ? _("Call an arbiter for seat {seat}", held) : _("Call an arbiter");
    button.removeAttribute("aria-label");
    button.append(label);
    return button;
  }

  afterMenu(open) {
    $("#menu").close();
    open();
  }

  update(view) {
    const first = !this.view;
    this.view = view;
    announceRuling(this.game, view.ruling);
    const playing = view.status === "playing";
    $("#open-invitations").hidden = !playing || this.invitations.length === 0;
    $("#open-rename").hidden = !pageData().isCasual;
    const standing = view.players.filter(({ seat, out }) => playing && !out && this.seats.holds(seat));
    fillWith(
      $("#resign"),
      standing.map((player) => this.resignButton(player)),
    );
    if (first && playing) this.welcome();
  }

  async welcome() {
    const present = this.invitations.length ? await seatsPresent(this.game) : [];
    const absent = this.invitations.filter(({ seat }) => !present.includes(seat));
    if (absent.length) await invite(this.game, this.view, absent, true);
    if (recall("knows-how-to-play")) return;
    remember("knows-how-to-play", true);
    $("#help").showModal();
  }

  resignButton({ seat, name }) {
    const label = this.seats.shared ? _("{name} resigns", { name }) : _("Resign");
    const onclick = () => this.afterMenu(() => this.resign(seat));
    return h("button", { type: "button", "data-key": seat, onclick }, icon("flag"), label);
  }

  async resign(seat) {
    if (!(await confirmDialog(_("Really resign? Your Parobot leaves the game for good."), _("Resign"))))
      return;
    await this.seats.send(seat, { type: "resign" }).catch((problem) => toast(explain(problem), "bad"));
  }
}
