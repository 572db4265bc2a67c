// The call to a game: where to sit, against whom, and the button that leads there.
import { field } from "/static/hall/forms.js";
import { joined, named } from "/static/hall/parts.js";
import { goToGame, takeSeats } from "/static/hall/phone.js";
import { roundTitle, STAGES, tableName } from "/static/hall/wording.js";
import { button, formDialog } from "/static/web/actions.js";
import { api } from "/static/web/api.js";
import { h } from "/static/web/dom.js";
import { _, pgettext } from "/static/web/i18n.js";
import { addGuest, cardToken, guestsOf } from "/static/web/tokens.js";

/** `onGuest` is called when another player has signed in on this phone. */
export function summons(card, onGuest) {
  const { seat, names } = card;
  const opponents = seat.players.filter((player) => player !== card.player.number);
  const guests = guestsOf(seat.game).map(({ player }) => names[player]);
  const play = [
    button(pgettext("tournament", "Play"), () => goToGame(seat), { style: "primary big", picture: "play" }),
    guests.length > 0 && h("p", {}, _("Also on this phone: {names}", { names: guests.join(", ") })),
    shareButton(card, onGuest, "quiet"),
  ];
  return h(
    "div",
    { class: "summons stack" },
    h("p", { class: "lead" }, roundTitle(card, seat.round), seat.stage === "play_off" && ` · ${STAGES.play_off}`),
    h("h2", {}, tableName(seat.table)),
    h(
      "p",
      { class: "lead" },
      _("You play against"),
      " ",
      h(
        "strong",
        {},
        joined(
          opponents.map((player) => named(names[player])),
          ", ",
        ),
      ),
    ),
    seat.game ? play : h("p", {}, _("This game is on cardboard. Tell the organiser the result.")),
  );
}

export function shareButton(card, onGuest, style) {
  const seatLeft = guestsOf(card.seat.game).length + 1 < card.seat.players.length;
  return (
    seatLeft && button(_("Share this phone"), () => shareDialog(card, onGuest), { style, picture: "people" })
  );
}

function shareDialog({ seat }, onGuest) {
  const input = h("input", {
    name: "code",
    class: "code",
    required: true,
    inputmode: "numeric",
    autocomplete: "off",
    maxlength: 40,
  });
  const fields = field(
    _("The code from your opponent's card"),
    input,
    _("It lasts for this round. You pass the phone, and each of you has a full clock."),
  );
  formDialog(_("Share this phone"), fields, _("Sign in"), async ({ code }) => {
    const body = { code, shared: true };
    const { player, token } = await api("/api/card/sign-in", { body, token: cardToken() });
    addGuest({ game: seat.game, player, token });
    takeSeats(seat);
    onGuest();
  });
}
