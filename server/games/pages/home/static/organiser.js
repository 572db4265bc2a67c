import { showCheckLink, showChecks } from "/static/home/checked-phones.js";
import { showDamage } from "/static/home/damage.js";
import { lookAfterServer, refreshServer } from "/static/maintenance/server-panel.js";
import { api, explain } from "/static/web/api.js";
import { $, fillWith, h, toast } from "/static/web/dom.js";
import { _, ngettext } from "/static/web/i18n.js";
import { poll } from "/static/web/poll.js";
import { qrCode } from "/static/web/qr.js";
import { tokenFromFragment } from "/static/web/storage.js";
import { keepOrganiser, organiserToken } from "/static/web/tokens.js";

const REFRESH_MS = 2000;
const YEAR_SECONDS = 365 * 24 * 3600;
const WRONG_TOKEN = ["bad_token", "forbidden"];

let shownAddresses;
let stopped = false;

function showSignedIn(signedIn) {
  $("#sign-in").hidden = signedIn;
  $("#signed-in").hidden = !signedIn;
}

function showAddresses(addresses) {
  const [{ url }] = addresses;
  $("#join-address").textContent = url;
  fillWith($("#join-code"), qrCode(url));
  showCheckLink(url);
  fillWith(
    $("#addresses"),
    addresses.map((each) => h("option", { value: each.url }, `${each.url} (${each.adapter})`)),
  );
  $("#address-choice").hidden = addresses.length < 2;
}

function showRoom({ addresses, devices, this_machine_only, checks }) {
  const reachable = addresses.length > 0;
  $("#join").hidden = !reachable;
  $("#check").hidden = !reachable;
  showChecks(checks);
  $("#closed").hidden = reachable || !this_machine_only;
  $("#no-network").hidden = reachable || this_machine_only;
  const count = ngettext("{n} device has connected", "{n} devices have connected", devices);
  const text = devices ? count : _("No device has connected yet");
  if ($("#devices").textContent !== text) $("#devices").textContent = text;
  $("#devices").classList.toggle("good", devices > 0);
  if (shownAddresses === undefined) $("#help").open = devices === 0;
  if (reachable && JSON.stringify(addresses) !== shownAddresses) showAddresses(addresses);
  shownAddresses = JSON.stringify(addresses);
}

async function refresh() {
  if (!organiserToken()) return showSignedIn(false);
  try {
    showRoom(await api("/api/room", { token: organiserToken() }));
    if (stopped) return;
    showSignedIn(Boolean(organiserToken()));
    $("#trouble").textContent = "";
  } catch (problem) {
    if (stopped) return;
    const wrong = WRONG_TOKEN.includes(problem.code);
    $("#trouble").textContent = wrong ? _("That is not the organiser's token.") : explain(problem);
    if (wrong) signIn(null);
  }
}

function signIn(token) {
  // Only printable ASCII can travel in a header. Anything else is a wrong token, and the server will say so.
  keepOrganiser(token && token.replace(/[^ -~]/g, "?"));
  refresh();
  refreshServer();
}

$("#sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  signIn(event.target.elements.token.value.trim());
  event.target.reset();
});
$("#sign-out").addEventListener("click", () => signIn(null));

$("#addresses").addEventListener("change", ({ target }) => {
  // A cookie, so that the server puts the same address on invitations and players' cards.
  document.cookie = `address=${target.value}; max-age=${YEAR_SECONDS}; path=/; samesite=lax`;
  refresh();
});

$("#casual").addEventListener("change", async ({ target }) => {
  try {
    await api("/api/settings", {
      method: "PUT",
      token: organiserToken(),
      body: { casual_games: target.checked },
    });
    toast(_("Saved."), "good");
  } catch (problem) {
    target.checked = !target.checked;
    toast(explain(problem), "bad");
  }
});

lookAfterServer($("#server"));
$("#server").addEventListener("restored", async () => {
  $("#casual").checked = (await api("/api/settings")).casual_games;
});
$("#server").addEventListener("stopped", () => {
  stopped = true;
  $("#signed-in").hidden = true;
  $("#stopped").hidden = false;
});

const signInFromLink = () => signIn(tokenFromFragment() ?? organiserToken());
addEventListener("hashchange", signInFromLink);
poll(refresh, REFRESH_MS, { steady: true, until: () => stopped });
poll(showDamage, REFRESH_MS, { atOnce: true, until: () => stopped });
signInFromLink();
