// The one obvious thing for the teacher to do next.
import { cardsAddress, club, clubEvents, lacksCards, presentMembers } from "/static/club/club.js";
import { importDialog } from "/static/club/import.js";
import { nextEventDialog } from "/static/club/next-event.js";
import { seasonDialog } from "/static/club/seasons.js";
import { linkButton } from "/static/hall/forms.js";
import { row } from "/static/hall/parts.js";
import { button } from "/static/web/actions.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/** @typedef {import("/static/club/types.js").ClubEvent} ClubEvent */

const MAIN = "primary big";

/** @type {(title: string, text: string, ...buttons: unknown[]) => unknown[]} */
const step = (title, text, ...buttons) => [h("h2", {}, title), h("p", {}, text), row(buttons)];
/** @type {(style?: string) => HTMLElement} */
const nextEvent = (style) => button(_("Next event"), nextEventDialog, { style, picture: "play" });
/** @type {(event: ClubEvent, style?: string) => HTMLElement} */
const runIt = ({ id }, style) => linkButton(_("Run it"), `/tournaments/${id}/control`, { style, picture: "pencil" });

export function nextStep() {
  const waiting = clubEvents().filter(({ held_rulings: held }) => held > 0);
  return [waiting.map(rulingNotice), mainStep()];
}

/** @param {ClubEvent} event */
function rulingNotice(event) {
  const text = _("A ruling came after “{title}” was finished. The season does not count it until you decide.", event);
  return h("div", { class: "notice row spread" }, h("span", {}, text), linkButton(_("Decide"), `/tournaments/${event.id}/control`));
}

function mainStep() {
  const [last] = clubEvents();
  const [season] = club.view.seasons;
  if (!presentMembers().length)
    return step(
      _("Import the class once"),
      _("Each child gets one nickname and one card for the whole year. A single lesson or tournament needs none of this."),
      button(_("Import a class list"), importDialog, { style: MAIN, picture: "people" }),
    );
  if (lacksCards())
    return step(
      _("Give each member a card"),
      _("A card lasts the whole year, and always leads to the child's current game."),
      linkButton(_("Print the cards"), cardsAddress(), { style: MAIN, picture: "print", newTab: true }),
      nextEvent(),
    );
  if (last && last.phase !== "closed")
    return step(_("“{title}” is not finished", last), _("An event counts in the season and the ratings once it is finished."), runIt(last, MAIN), nextEvent());
  return step(
    _("Ready for the next meeting"),
    last ? _("The next event copies the settings of “{title}”. You only tick who came.", last) : _("Start an event, and tick who came."),
    nextEvent(MAIN),
    season ? linkButton(_("Season's table"), `/seasons/${season.id}`, { picture: "trophy" }) : button(_("New season"), seasonDialog, { picture: "plus" }),
  );
}
