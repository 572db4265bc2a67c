// The dialogs around the game: help, invitations, names and resigning.
import { announceRuling, disputeButton } from "/static/disputes/flag.js";
import { forgetAccepted, invitableSeats, invitationsOf, invite } from "/static/table/invitations.js";
import { askForNames } from "/static/table/names.js";
import { explain } from "/static/web/api.js";
import { confirmDialog } from "/static/web/dialog.js";
import { $, fillWith, h, icon, pageData, toast } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { recall, remember } from "/static/web/storage.js";

export class Menu {
  constructor(game, seats) {
    Object.assign(this, { game, seats });
    $("#open-help").onclick = () => {
      // Whoever knows the game has come for what differs.
      if (recall("knows-how-to-play")) $("#other-rules").open = true;
      remember("knows-how-to-play", true);
      $("#help").showModal();
    };
    $("#open-menu").onclick = () => {
      $("#menu").showModal();
      this.checkInvitations();
    };
    $("#open-invitations").onclick = () => this.afterMenu(() => invite(game, this.view, seats.held));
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
    // The help must not hide the table once the player's time runs.
    if (view.clock?.started && !this.view?.clock?.started) $("#help").close();
    this.view = view;
    announceRuling(this.game, view.dismissal ?? view.ruling);
    const playing = view.status === "playing";
    $("#open-rename").hidden = !pageData().isCasual;
    const standing = view.players.filter(({ seat, out }) => playing && !out && this.seats.holds(seat));
    fillWith(
      $("#resign"),
      standing.map((player) => this.resignButton(player)),
    );
    if (first && playing) this.welcome();
    else this.checkInvitations();
  }

  async checkInvitations() {
    await forgetAccepted(this.game);
    $("#open-invitations").hidden = !this.view || invitableSeats(this.game, this.view).length === 0;
  }

  async welcome() {
    await this.checkInvitations();
    if (invitationsOf(this.game).length > 0) await invite(this.game, this.view, this.seats.held);
    if (recall("knows-how-to-play")) return this.mentionOtherRules();
    // After the first round the hint would only cover the board.
    if (this.view.clock?.started && this.view.round > 1) return;
    if (this.view.clock?.started) return toast(_("New to the game? The ? button above says how to play."));
    remember("knows-how-to-play", true);
    $("#help").showModal();
  }

  /** Once for each set, so that a club's own rules are not announced at every game. */
  mentionOtherRules() {
    const differences = $("#other-rules .differences").textContent;
    if (!differences || this.view.round > 1 || recall("knows-other-rules") === differences) return;
    remember("knows-other-rules", differences);
    toast(_("This game has other rules. The ? button above says what differs."));
  }

  resignButton({ seat, name }) {
    const label = this.seats.shared ? _("{name} resigns", { name }) : _("Resign");
    const onclick = () => this.afterMenu(() => this.resign(seat));
    return h("button", { type: "button", "data-key": seat, onclick }, icon("flag"), label);
  }

  async resign(seat) {
    if (!(await confirmDialog(_("Really resign? Your Golem leaves the game for good."), _("Resign")))) return;
    await this.seats.send(seat, { type: "resign" }).catch((problem) => toast(explain(problem), "bad"));
  }
}
