// What both tools share.
import { explain } from "/static/web/api.js";
import { $, h, reducedMotion } from "/static/web/dom.js";

const SAVING_MS = 60_000;

export function showResult(...children) {
  const result = $("#result");
  result.replaceChildren(...children);
  result.focus({ preventScroll: true });
  result.scrollIntoView({ block: "nearest", behavior: reducedMotion() ? "auto" : "smooth" });
}

export function showProblem(problem) {
  showResult(h("p", { class: "notice bad" }, explain(problem)));
}

let latestRequest = 0;

/** Takes the result away, and with it any answer that is still on its way. */
export function clearResult() {
  latestRequest += 1;
  $("#result").replaceChildren();
}

/** Waits for `request`, and shows its answer unless a later request or an edit has overtaken it. */
export async function whenAnswered(request, show) {
  const mine = ++latestRequest;
  $("#result").setAttribute("aria-busy", true);
  try {
    const answer = await request;
    if (mine === latestRequest) show(answer);
  } catch (problem) {
    if (mine === latestRequest) showProblem(problem);
  } finally {
    $("#result").removeAttribute("aria-busy");
  }
}

export function saveText(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

export function saveSheet(text) {
  saveText("scoresheet.txt", `\ufeff${text}`);
}
