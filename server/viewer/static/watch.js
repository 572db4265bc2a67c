// The viewer on a server: for a game that is over, an opened file, or a game being played.
import { completeHeading, refreshHeading } from "/static/viewer/heading.js";
import { followLive } from "/static/viewer/live.js";
import { linkToOwnTable } from "/static/viewer/own-table.js";
import { read, showsRealNames } from "/static/viewer/reader.js";
import { ruleLinks } from "/static/viewer/rule-link.js";
import { startViewer } from "/static/viewer/viewer.js";
import { explain } from "/static/web/api.js";
import { $, pageData, sleep } from "/static/web/dom.js";
import { cardToken, organiserToken } from "/static/web/tokens.js";

const RETRY_MS = 2000;
const { path, running, rules } = pageData();
const [address, audit] = [`/watch/${path}`, `/audit/${path}`];
const rulesAt = path.startsWith("file/") ? "/rules?set=standard#" : `/rules/${path}#`;

const framesAfter = (seq) => read(`${address}/reel`, { after: seq });
const lessons = {
  loadReview: () => read(`${address}/review`).catch((problem) => Promise.reject(explain(problem))),
  tryAt: `${address}/try`,
};

async function firstFrames() {
  for (;;) {
    try {
      return await framesAfter(0);
    } catch (problem) {
      $("#caption").textContent = explain(problem);
      await sleep(RETRY_MS);
    }
  }
}

// A child who watches between a tournament's rounds must still be called to the next game.
if (cardToken()) import("/static/hall/companion.js");
if (showsRealNames()) refreshHeading(path, ["#heading"]).catch(() => completeHeading(path));
else if (!path.startsWith("file/")) completeHeading(path);
linkToOwnTable(path);
firstFrames().then((batch) => {
  const playhead = startViewer(batch, { ruleLink: ruleLinks(rules, rulesAt), audit, live: running, ...lessons });
  if (running) followLive(path, playhead, framesAfter);
  if (organiserToken()) import("/static/library/notes.js").then(({ showNotes }) => showNotes(path, playhead));
});
