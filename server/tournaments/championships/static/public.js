// A championship's public page. It asks without a token, so it shows the organiser what everyone else sees.
import "/static/hall/companion.js";
import "/static/hall/list.js";
import { followSections, sizeText } from "/static/championships/following.js";
import { schoolsPanel } from "/static/championships/schools.js";
import { LEADERS, leaders, sectionCard } from "/static/championships/section-card.js";
import { linkButton } from "/static/hall/forms.js";
import { redraw } from "/static/hall/live.js";
import { $, pageData } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const MOST_LEADERS = 5;

/** @param {import("/static/championships/following.js").Screen} view */
function card(view) {
  const takesEntries = view.settings.sign_up && ["registration", "playing"].includes(view.phase);
  return sectionCard(view, leaders(view, MOST_LEADERS), [
    takesEntries && linkButton(_("Sign up"), `/tournaments/${view.id}/sign-up`, { style: "primary", picture: "plus" }),
    linkButton(_("Standings and games"), `/tournaments/${view.id}`, { picture: "trophy" }),
  ]);
}

followSections(pageData().id, {
  token: null,
  wantsSchools: () => true,
  lists: () => LEADERS,
  onRefused: () => location.reload(),
  onChange(championship) {
    $("#title").textContent = championship.title;
    $("#status").textContent = sizeText(championship);
    $("#archive").hidden = championship.sections.some(({ phase }) => phase !== "closed");
    redraw($("#sections"), () => championship.sections.map(card));
    redraw($("#schools"), () => Boolean(championship.schools?.length) && schoolsPanel(championship, null));
  },
});
