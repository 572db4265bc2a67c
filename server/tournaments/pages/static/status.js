// One line on where a tournament stands, and what the clock will bring.
import { countdown } from "/static/hall/live.js";
import { badge } from "/static/hall/parts.js";
import { clockTime, progressText } from "/static/hall/wording.js";
import { h, icon } from "/static/web/dom.js";
import { _, language, ngettext } from "/static/web/i18n.js";

/** Takes a tournament's view or a card's. */
export function comingUp({ starts_at, appeals_until, phase, paused }) {
  if (paused) return badge(_("Paused"), "warn");
  if (starts_at) return badge([_("Next round in"), " ", countdown(starts_at)], "warn");
  return phase === "appeals" && badge([_("Appeals close in"), " ", countdown(appeals_until)], "warn");
}

export function statusLine(view) {
  const players = ngettext("{n} player", "{n} players", view.entrants);
  const ahead = view.entrants > 1 && view.estimated_finish > view.now;
  const finish = ahead && _("Ends at about {time}", { time: clockTime(view.estimated_finish) });
  return [
    badge(progressText(view), view.phase === "playing" ? "good" : ""),
    comingUp(view),
    h("span", { class: "muted size" }, `${view.format.title[language]} · ${players}`),
    finish && badge([icon("clock"), finish]),
  ];
}
