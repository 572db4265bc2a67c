// The organiser's laptop is often on a projector, so real names can be turned off.
import { h, icon } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { recall, remember } from "/static/web/storage.js";

const CHOICE = "viewer.nicknames";

export const wantsRealNames = () => !recall(CHOICE);

export function switchOfNames() {
  const real = wantsRealNames();
  function onclick() {
    remember(CHOICE, real || null);
    location.reload();
  }
  return h("button", { type: "button", class: "quiet", onclick }, icon("eye"), real ? _("Nicknames") : _("Real names"));
}
