// Starts a casual game, and sits down at it.
import { api, explain } from "/static/web/api.js";
import { toast } from "/static/web/dom.js";
import { _, language } from "/static/web/i18n.js";
import { keepInvitations, rememberSeats } from "/static/web/tokens.js";

/** `here` lists the seats that are played on this device. The other people's get invitations. */
export async function startGame(button, table, here) {
  button.disabled = true;
  try {
    const { id, seats } = await api("/api/tables", { body: { ...table, language } });
    const invited = seats.filter(({ seat }) => !here.includes(seat));
    rememberSeats(
      id,
      seats.filter(({ seat }) => here.includes(seat)),
    );
    keepInvitations(id, invited);
    // The Back button may bring this very page out of the browser's cache.
    addEventListener("pageshow", () => (button.disabled = false), { once: true });
    location.assign(`/play/${id}`);
  } catch (problem) {
    const turnedOff = _("The organiser has turned casual games off for now.");
    toast(problem.code === "forbidden" ? turnedOff : explain(problem), "bad");
    button.disabled = false;
  }
}
