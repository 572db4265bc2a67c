// What both tools share.
import { explain } from "/static/web/api.js";
import { $, h, reducedMotion } from "/static/web/dom.js";
import { saveFile } from "/static/web/download.js";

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

export function saveSheet(text) {
  saveFile("scoresheet.txt", `\ufeff${text}`);
}
