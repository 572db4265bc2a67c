// Starts the queue, the audit page, the report and the list of arbiters.
import { actOnClick, actOnSubmit } from "/static/disputes/actions.js";
import { type } from "/static/disputes/drafts.js";
import { announce, go, readersToken, refresh } from "/static/disputes/live-page.js";
import { offerReceiptCheck } from "/static/disputes/receipt-check.js";
import { markNamedTiles } from "/static/disputes/tile-marks.js";
import { nameTheWinner } from "/static/disputes/ruling-form.js";
import { $ } from "/static/web/dom.js";
import { poll } from "/static/web/poll.js";
import { tokenFromFragment } from "/static/web/storage.js";
import { isBeingShared, keepArbiter, noteEnd, reloadWhenSeatsChange } from "/static/web/tokens.js";

const POLL_MS = 3000;
const live = $("#live");

/** The button that was pressed overrides a field of the same name. */
async function navigate(form, button) {
  const query = new URLSearchParams(new FormData(form));
  if (button?.name) query.set(button.name, button.value);
  await go(query);
  if (button?.dataset.show) $(`#${button.dataset.show}`)?.scrollIntoView();
}

async function printForPlayers() {
  if ($(".instead-of-secrets")) await go(new URLSearchParams(), true);
  print();
}

function showPlacesIfChanged() {
  for (const places of live.querySelectorAll("[data-places]")) {
    places.hidden = places.form.elements.verdict.value !== "changed";
    nameTheWinner(places);
  }
}

live.addEventListener("click", (event) => {
  const target = event.target.closest(
    "a[data-nav], button[data-post], button[data-delete], [data-print], [data-reason]",
  );
  if (!target || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (target.matches("[data-print]")) printForPlayers();
  else if (target.matches("[data-reason]")) type(target.form.elements.reason, target.dataset.reason);
  else if (target.matches("a")) go(new URLSearchParams(target.search), "public" in target.dataset);
  else actOnClick(target);
});

live.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target.matches("[data-post]")) actOnSubmit(event.target);
  else if (event.target.matches("[data-nav]")) navigate(event.target, event.submitter);
});

live.addEventListener("change", ({ target }) => {
  showPlacesIfChanged();
  if (target.closest("[data-at-once]")) navigate(target.form);
});

live.addEventListener("shown", () => {
  showPlacesIfChanged();
  if ($("#receipts")) offerReceiptCheck($("#receipts"), live.dataset.game);
  const seq = new URLSearchParams(location.search).get("seq");
  if ($("[data-watch]") && Number(seq)) $("[data-watch]").hash = `seq=${seq}`;
});

/** The viewer links here with #seq=N, and an arbiter's link carries #token=…. Says whether there was either. */
function readFragment() {
  const [token, seq] = [tokenFromFragment(), tokenFromFragment("seq")];
  if (token) keepArbiter(token);
  if (seq) history.replaceState(null, "", `?${new URLSearchParams({ seq })}`);
  return Boolean(token || seq);
}

async function start() {
  const { game, ended } = live.dataset;
  if (ended !== undefined) noteEnd(game);
  if (game) reloadWhenSeatsChange(game);
  $("#shared-device").hidden = !isBeingShared(game);
  if (readFragment() || readersToken()) await refresh();
  else announce();
  live.dataset.ready = "";
  poll(() => readersToken() && refresh({ quietly: true }), POLL_MS, { until: () => !("poll" in live.dataset) });
}

addEventListener("beforeprint", () => {
  for (const answer of live.querySelectorAll("#answer .why")) answer.open = true;
});
addEventListener("popstate", () => {
  readFragment();
  refresh();
});
markNamedTiles(live);
start();
