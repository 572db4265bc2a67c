// Calls the server, and puts its refusals into the reader's language.
import { _, language, ruleTitle } from "/static/web/i18n.js";

const explanations = {
  offline: _("The server does not answer. Check the Wi-Fi and try again."),
  malformed: _("The server could not read that."),
  no_token: _("Open your personal link to do this."),
  bad_token: _("This link no longer works. Ask the organiser for a new one."),
  forbidden: _("You are not allowed to do this."),
  not_found: _("There is nothing at this address."),
  not_asked: _("It is not your turn."),
  not_in_game: _("You are out of this game."),
  stale_turn: _("Too late: that question has been answered."),
  paused: _("The game is paused."),
  game_over: _("The game is over."),
  not_ended: _("The game has not ended yet."),
  key_reused: _("That was already sent. Reload the page."),
  too_large: _("That is too large."),
  too_fast: _("Too many requests. Wait a moment and try again."),
  too_slow: _("The connection is too slow. Try again."),
  internal: _("Something went wrong. Try again."),
  illegal: _("The rules do not allow that."),
  unavailable: _("The server is busy. Try again."),
};

/** A refusal: `code`, and perhaps `status`, `detail`, `rule` and whatever else the server said. */
export class Problem extends Error {
  constructor(fields) {
    super(fields.detail ?? fields.code);
    Object.assign(this, fields);
  }
}

export function explainCodes(texts) {
  Object.assign(explanations, texts);
}

export function explain(problem) {
  // Any form that takes a number of rounds can ask for more than a club's luck deck holds.
  if (problem.code === "illegal" && problem.rule === "C7") {
    return _("The luck deck of these rules has too few cards for so many rounds. Choose fewer rounds, or other rules.");
  }
  const text = explanations[problem.code] ?? problem.detail ?? _("Something went wrong. Try again.");
  if (!problem.rule) return text;
  return `${text} ${_("See rule {id}, “{title}”.", { id: problem.rule, title: ruleTitle(problem.rule) })}`;
}

/** Plain HTTP has no crypto.randomUUID. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Resolves to the JSON of the answer, or to the Response itself if it is not JSON. A Blob is sent as it is. */
export async function api(path, { method, body, token, key } = {}) {
  const headers = { "Accept-Language": language };
  if (token) headers.Authorization = `Bearer ${token}`;
  if (key) headers["Idempotency-Key"] = key;
  const isJson = body !== undefined && !(body instanceof Blob || body instanceof FormData);
  if (isJson) headers["Content-Type"] = "application/json";
  const request = { method: method ?? (body === undefined ? "GET" : "POST"), headers };
  try {
    return await answerOf(await fetch(path, { ...request, body: isJson ? JSON.stringify(body) : body }));
  } catch (error) {
    throw error instanceof Problem ? error : new Problem({ code: "offline" });
  }
}

async function answerOf(response) {
  const isJson = /[/+]json\b/.test(response.headers.get("Content-Type"));
  if (response.ok) return isJson ? response.json() : response;
  throw new Problem({ ...(isJson ? await response.json() : {}), status: response.status });
}
