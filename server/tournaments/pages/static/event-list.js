// On the organiser's device, events can be hidden from the list and put back.
import "/static/hall/list.js";
import { fetchElements } from "/static/hall/parts.js";
import { button, formDialog } from "/static/web/actions.js";
import { api, Problem } from "/static/web/api.js";
import { $, h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { organiserToken } from "/static/web/tokens.js";

const token = organiserToken();

/**
 * @param {HTMLElement} event
 * @param {"PUT" | "DELETE"} method
 */
async function setHidden(event, method) {
  await api(`/api/tournaments/${event.dataset.event}/hidden`, { method, token });
  location.reload();
}

/** @param {HTMLElement} event */
function askToHide(event) {
  const consequence = _(
    "It leaves this list and the library, and counts in no season or rating. Nothing is deleted, and its links and cards still work. You can put it back under “Hidden events”.",
  );
  const title = event.querySelector("h2")?.textContent ?? "";
  formDialog(title, h("p", {}, consequence), _("Hide"), () => setHidden(event, "PUT"));
}

async function showHidden() {
  const events = /** @type {HTMLElement[]} */ (await fetchElements(`/tournaments/hidden${location.search}`, token));
  for (const event of events) {
    event.querySelector("[data-organiser]")?.prepend(button(_("Put back on the list"), () => setHidden(event, "DELETE")));
  }
  $("#hidden-events > div").append(...events);
  $("#hidden-events").hidden = !events.length;
}

if (token) {
  for (const event of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-event]"))) {
    event.querySelector("[data-organiser]")?.prepend(button(_("Hide"), () => askToHide(event), { style: "quiet" }));
  }
  // With a token that is out of date, the list is what everyone else sees.
  showHidden().catch((problem) => {
    if (!(problem instanceof Problem)) throw problem;
  });
}
