// Buttons and forms with data-post or data-delete call the API, and the page is then shown afresh.
import { dropDraft } from "/static/disputes/drafts.js";
import { go, readersToken, refresh } from "/static/disputes/live-page.js";
import { api, explain, explainCodes, randomKey } from "/static/web/api.js";
import { confirmDialog, openOnce } from "/static/web/dialog.js";
import { $, copyText, toast } from "/static/web/dom.js";
import { _, language } from "/static/web/i18n.js";

explainCodes({
  no_reason: _("Write the reason for the ruling."),
  no_result: _("The game was made void before it ended, so it has no result."),
  stale_ruling: _("Someone has just ruled on this game, or flagged it. Read that, then rule again."),
  no_clock: _("This game has no clock."),
  too_many_notes: _("This game can take no more of these. Call an arbiter."),
  too_many_arbiters: _("There are too many arbiters. Revoke a link first."),
});

const unanswered = new WeakMap();
const afterwards = {
  report: (answer) => location.assign(`/disputes/${$("#live").dataset.game}/${answer.seq}`),
  secrets: () => go(new URLSearchParams([...new URLSearchParams(location.search), ["secrets", ""]])),
  link: showLink,
};

async function showLink({ token }) {
  await refresh();
  const html = await (await api("/arbiters/link", { body: token, token: readersToken() })).text();
  const dialog = $("dialog", new DOMParser().parseFromString(html, "text/html"));
  $("[data-copy]", dialog).addEventListener("click", ({ currentTarget }) =>
    copyText(currentTarget.dataset.copy),
  );
  openOnce(dialog);
}

/** Whatever the arbiter picked, as places: 1, 1, 2 becomes 1, 1, 3. */
function placesIn(form) {
  const picked = [...form.querySelectorAll("[data-place]")].map((select) => Number(select.value));
  return picked.map((place) => 1 + picked.filter((other) => other < place).length);
}

function bodyOf(form) {
  const body = Object.fromEntries(new FormData(form));
  for (const field of form.querySelectorAll("[data-number]")) body[field.name] = Number(field.value);
  return body.verdict === "changed" ? { ...body, places: placesIn(form) } : body;
}

/** The same key for the same request, so that trying again after a lost answer adds nothing twice. */
function keyFor(element, body) {
  const request = JSON.stringify([body]);
  if (unanswered.get(element)?.request !== request) unanswered.set(element, { request, key: randomKey() });
  return unanswered.get(element).key;
}

async function act(element, button, body, question) {
  if (question && !(await confirmDialog(question))) return;
  const { post, delete: erased, then, done } = element.dataset;
  button.disabled = true;
  try {
    const answer = await api(post ?? erased, {
      method: post ? "POST" : "DELETE",
      body,
      token: readersToken(),
      key: keyFor(element, body),
    });
    unanswered.delete(element);
    dropDraft(post);
    button.disabled = false;
    if (answer?.applied === false) toast(answer.now.words[language].warning, "bad");
    else if (done) toast(done, "good");
    await (afterwards[then] ?? (() => refresh()))(answer);
  } catch (problem) {
    button.disabled = false;
    toast(explain(problem), "bad");
    if (problem.code === "stale_ruling") await refresh();
  }
}

export function actOnClick(button) {
  const { body, confirm } = button.dataset;
  return act(button, button, body && JSON.parse(body), confirm);
}

export function actOnSubmit(form) {
  const [body, button] = [bodyOf(form), $("button", form)];
  return act(form, button, body, body.verdict === "void" && button.dataset.voidConfirm);
}
