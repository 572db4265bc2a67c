// The page that travels: scripts do run here, so the viewer takes the printed story's place.
import { ruleLinks } from "/static/viewer/rule-link.js";
import { startViewer } from "/static/viewer/viewer.js";
import { $, pageData } from "/static/web/dom.js";

const { reel, review, rules, rulesAt } = pageData();

// A browser too old for the viewer keeps the printed story.
if (window.HTMLDialogElement && Array.prototype.at) {
  $("#player").replaceWith($("#player").content);
  $("main").className = "viewer";
  const loadReview = review && (async () => review);
  startViewer(reel, { loadReview, ruleLink: ruleLinks({ ...globalThis.parobotsRules, ...rules }, rulesAt) });
}
