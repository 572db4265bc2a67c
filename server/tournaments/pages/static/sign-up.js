// Enters a player from their own phone, which then holds their card.
import { keepCard, keptCard } from "/static/hall/phone.js";
import "/static/hall/refusals.js";
import { onSubmit } from "/static/web/actions.js";
import { api, randomKey } from "/static/web/api.js";
import { $, pageData } from "/static/web/dom.js";

const { id } = pageData();
const form = $("#sign-up");
// Sent again after a lost answer, it enters the player once.
let key = randomKey();

async function signUp(body) {
  const { token, code } = await api(`/api/tournaments/${id}/sign-up`, { body, key });
  keepCard({ token, code, tournament: id });
  location.replace("/card");
}

$("#already").hidden = keptCard().tournament !== id;
if (form) onSubmit(form, signUp).addEventListener("input", () => (key = randomKey()));
