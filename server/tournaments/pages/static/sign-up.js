// Enters a player from their own phone, which then holds their card.
import { linkButton } from "/static/hall/forms.js";
import "/static/hall/refusals.js";
import { button, onSubmit } from "/static/web/actions.js";
import { api, randomKey } from "/static/web/api.js";
import { $, fillWith, h, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { cardToken, keepCard } from "/static/web/tokens.js";

const { id } = pageData();
const form = $("#sign-up");
// Sent again after a lost answer, it enters the player once.
let key = randomKey();

async function signUp(body) {
  const { token, code } = await api(`/api/tournaments/${id}/sign-up`, { body, key });
  keepCard({ token, code });
  location.replace("/card");
}

/** A card that was scanned or typed does not say which tournament it is of, so the server is asked. */
async function warnOwner() {
  const card = cardToken() && (await api("/api/card", { token: cardToken() }).catch(() => null));
  const entered = card?.tournament === id && !card.player.removed;
  if (form) form.hidden = entered;
  if (!entered) return;
  const another = () => {
    $("#already").hidden = true;
    form.hidden = false;
  };
  fillWith(
    $("#already"),
    h("p", { class: "lead" }, _("{name} is already in this tournament, and signed in on this phone.", { name: card.player.name })),
    linkButton(_("Open that card"), "/card", { style: "primary big" }),
    form && button(_("I am someone else, and have no card"), another, { style: "quiet" }),
  );
  $("#already").hidden = false;
}

warnOwner();
if (form) onSubmit(form, signUp).addEventListener("input", () => (key = randomKey()));
