// The player's page: signs in by link or by code, and then follows the card.
import { cardContent, noEventYet } from "/static/hall/card-content.js";
import { showDifferences } from "/static/hall/event-rules.js";
import { follow, redraw } from "/static/hall/live.js";
import { takeNewMessages } from "/static/hall/phone.js";
import "/static/hall/refusals.js";
import { onSubmit } from "/static/web/actions.js";
import { api, explain } from "/static/web/api.js";
import { ring } from "/static/web/chime.js";
import { confirmDialog } from "/static/web/dialog.js";
import { $, toast } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { recall, remember, tokenFromFragment } from "/static/web/storage.js";
import { cardToken, keepCard, keptCard } from "/static/web/tokens.js";

// An organiser may never close an event, and a school's tablet keeps its card.
const LONG_QUIET_MS = 2 * 3600 * 1000;
const NO_EVENT_POLL_MS = 3000;

const form = $("#sign-in");
const plainTitle = document.title;
let follower = null;
let calledTo = null;
let codeWanted = false;
let retry = null;

function signOut(problem) {
  follower?.stop();
  clearTimeout(retry);
  keepCard(null);
  $("#card").replaceChildren();
  $("#how-to-play").hidden = true;
  $("[role=alert]", form).textContent = problem ? explain(problem) : "";
  form.hidden = false;
  form.classList.remove("above-card");
  $("#other-card").hidden = true;
  form.reset();
  form.elements.code.focus();
}

/** The card on this phone may be of an earlier event, while its owner holds a new one. */
function offerCode(card) {
  const spent = card.phase === "closed" || card.player.removed || card.now - card.changed_at > LONG_QUIET_MS;
  form.classList.add("above-card");
  form.hidden = !((spent && !card.member) || codeWanted || form.elements.code.value);
  $("#other-card").hidden = !form.hidden;
}

function update(card) {
  offerCode(card);
  const draw = () =>
    redraw($("#card"), () =>
      cardContent(card, { draw, signOut: () => signOut(), refresh: follower.refresh }),
    );
  const seat = card.seat && JSON.stringify(card.seat);
  const message = takeNewMessages(card).at(-1);
  if (message) toast(message.text);
  if (message || (seat && seat !== calledTo)) ring();
  calledTo = seat;
  $("#how-to-play").hidden = card.round > 0;
  if (!card.round) showDifferences(card);
  $("#rules-link").href = `/tournaments/${card.tournament}/rules`;
  document.title = seat ? `▶ ${_("Your game is ready")}` : plainTitle;
  return draw();
}

function showCard() {
  form.hidden = true;
  form.reset();
  followCard();
}

function followCard() {
  follower?.stop();
  clearTimeout(retry);
  follower = follow("/api/card", cardToken(), update, refused);
}

/** A member has a card before their first event. */
function refused(problem) {
  if (problem.code !== "no_event") return signOut(problem);
  retry = setTimeout(followCard, NO_EVENT_POLL_MS);
  $("#how-to-play").hidden = false;
  return redraw($("#card"), () => noEventYet(() => signOut()));
}

/** A friend's card, scanned or typed on this phone, must not push its owner out unasked. */
async function mayReplaceOwner() {
  if (!cardToken() || keptCard().borrowed) return true;
  const owner = await api("/api/card", { token: cardToken() }).catch(() => null);
  if (!owner || owner.phase === "closed" || owner.player.removed) return true;
  const question = _(
    "{name} is signed in on this phone. Sign in with the other card instead? To play together on one phone, cancel and press “Share this phone”.",
    { name: owner.player.name },
  );
  return confirmDialog(question, _("Use the other card"));
}

async function start() {
  codeWanted = location.hash === "#code";
  if (codeWanted) history.replaceState(null, "", location.pathname + location.search);
  const token = tokenFromFragment();
  if (token && token !== cardToken() && (await mayReplaceOwner())) keepCard({ token });
  if (cardToken()) showCard();
  else signOut();
  if (recall("game-cancelled")) toast(_("The organiser has called that game off. It does not count."));
  remember("game-cancelled", null);
}

onSubmit(form, async ({ code, shared }) => {
  const { token, round } = await api("/api/card/sign-in", { body: { code, shared: Boolean(shared) } });
  if (token !== cardToken() && !(await mayReplaceOwner())) return;
  keepCard({ token, borrowed: round !== null });
  codeWanted = false;
  showCard();
});
window.addEventListener("hashchange", start);
start();
