// The server renders these pages. This asks for the same address with the reader's token, and swaps it in.
import { noteDraft, restoreDrafts } from "/static/disputes/drafts.js";
import { api, explain } from "/static/web/api.js";
import { $, fillWith, toast } from "/static/web/dom.js";
import { language } from "/static/web/i18n.js";
import { arbiterToken, keepArbiter, keepStaff, readersTokens, staffToken } from "/static/web/tokens.js";

const live = $("#live");
const rejected = new Set();
let shown = null;
let latest = 0;

live.addEventListener("input", ({ target }) => noteDraft(target));

export function readersToken() {
  const { game, seat, organiser } = live.dataset;
  const tokens = readersTokens({ game, seat: Number(seat), organiserOnly: organiser !== undefined });
  return tokens.find((token) => !rejected.has(token));
}

export async function refresh({ quietly = false } = {}) {
  const [turn, token] = [++latest, readersToken()];
  if (!quietly) live.setAttribute("aria-busy", "true");
  try {
    const html = await (await api(location.pathname + location.search, { token })).text();
    if (turn === latest && html !== shown) show(html);
  } catch (problem) {
    if (problem.code === "bad_token") return forget(token, problem);
    if (!quietly) toast(explain(problem), "bad");
  } finally {
    if (turn === latest) live.removeAttribute("aria-busy");
  }
}

function forget(token, problem) {
  rejected.add(token);
  if (token === arbiterToken()) {
    keepArbiter(null);
    toast(explain(problem), "bad");
  }
  if (token === staffToken()) {
    keepStaff(null);
    toast(explain(problem), "bad");
  }
  return refresh();
}

function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  shown = html;
  document.title = page.title;
  fillWith(live, [...$("#live", page).childNodes]);
  restoreDrafts(live);
  announce();
}

export function announce() {
  for (const time of live.querySelectorAll("time[data-ms]")) {
    const style =
      "date" in time.dataset ? { dateStyle: "medium", timeStyle: "short" } : { timeStyle: "medium" };
    time.textContent = new Date(Number(time.dataset.ms)).toLocaleString(language, style);
  }
  live.dispatchEvent(new Event("shown"));
}

/** Goes to the same page with another query. An arbiter's open secrets stay open unless `closing`. */
export function go(query, closing = false) {
  if (!closing && new URLSearchParams(location.search).has("secrets")) query.set("secrets", "");
  history.pushState(null, "", `?${query}`);
  return refresh();
}
