// What the form and the impact page share: the organiser's requests, and the draft that this device keeps.
import { api, Problem } from "/static/web/api.js";
import { $ } from "/static/web/dom.js";
import { recall, remember } from "/static/web/storage.js";
import { organiserToken } from "/static/web/tokens.js";

/** @typedef {import("/static/rules/choice.js").RuleSet["rules"]} Rules */
/** @typedef {{id: string, name: string, rules: Rules}} Draft The unsaved changes to the set with that `id`. */

const DRAFT = "our-rules.draft";
// The server words these for the reader, and its words say more than the general ones.
const WORDED = ["illegal", "malformed", "not_found"];
const WRONG_TOKEN = ["no_token", "bad_token", "forbidden"];

/** @returns {Draft | null} */
export const keptDraft = () => recall(DRAFT);

/** @param {Draft | null} draft */
export const keepDraft = (draft) => remember(DRAFT, draft);

/**
 * @param {string} path
 * @param {unknown} [body]
 * @param {string} [method]
 */
export async function ask(path, body, method) {
  try {
    return await api(path, { method, body, token: organiserToken() });
  } catch (problem) {
    const { code, detail } = /** @type {{code: string, detail?: string}} */ (problem);
    if (WRONG_TOKEN.includes(code)) $("#organiser-only").hidden = false;
    throw WORDED.includes(code) ? new Problem({ code: "worded", detail }) : problem;
  }
}

/**
 * Shows `part` to the organiser, and the way to sign in to anyone else.
 * @param {HTMLElement} part
 */
export function showToOrganiser(part) {
  part.hidden = !organiserToken();
  $("#organiser-only").hidden = !part.hidden;
  return !part.hidden;
}
