// Where each section stands, and commands that go to several at once.
import { desk } from "/static/hall/control/desk.js";
import { api, explain, Problem } from "/static/web/api.js";

/** @typedef {import("/static/championships/following.js").Screen} Screen */
/** @typedef {"question" | "closed" | "appeals" | "paused" | "empty" | "playing" | "cut" | "over" | "ready" | "stuck"} Stage */

/**
 * @param {Screen} view
 * @returns {Stage}
 */
export function stageOf({ bracket_questions, held_rulings, phase, paused, rounds, entrants, last_round, settings, play_off, desk: own }) {
  if (bracket_questions.length || held_rulings.length) return "question";
  if (phase === "closed" || phase === "appeals") return phase;
  if (paused) return "paused";
  if (!rounds.length && !entrants) return "empty";
  if (rounds.at(-1)?.finished === false) return "playing";
  if (!rounds.length || rounds.length < last_round) return own.preview ? "ready" : "stuck";
  if (own.unanswered || own.lacks_champion) return "question";
  return settings.play_off && !play_off ? "cut" : "over";
}

/** @param {Screen[]} views */
export const namesOf = (views) => views.map(({ section }) => section.name).join(", ");

/** @type {(view: Screen, path: string, options?: object) => Promise<any>} */
export const callSection = (view, path, options) => api(`/api/tournaments/${view.id}${path}`, { token: desk.token, ...options });

/**
 * One section's refusal holds up no other, and is told under its name.
 * @param {Screen[]} views
 * @param {(view: Screen) => object | Promise<object>} commandFor
 */
export async function sendToEach(views, commandFor) {
  /** @param {Screen} view */
  async function refusalOf(view) {
    try {
      await callSection(view, "/commands", { body: await commandFor(view) });
      return null;
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      return `${view.section.name}: ${explain(problem)}`;
    }
  }
  const refusals = (await Promise.all(views.map(refusalOf))).filter(Boolean);
  await /** @type {any} */ (desk).follower.refresh();
  if (refusals.length) throw new Problem({ detail: refusals.join(" ") });
}

/** @type {(views: Screen[]) => (type: string, fields?: object) => Promise<void>} The same command for all. */
export const senderTo = (views) => (type, fields) => sendToEach(views, () => ({ type, ...fields }));

/** @param {Screen[]} views Each one's card has shown any repeats, so starting accepts them. */
export const startRounds = (views) =>
  sendToEach(views, ({ desk: { preview } }) => ({ type: "start_round", round: preview.round, accept_repeats: preview.has_repeats }));
