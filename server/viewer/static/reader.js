// Asks the server for the viewer's parts in the reader's language, and for the organiser with real names.
import { api } from "/static/web/api.js";
import { h, icon, pageData } from "/static/web/dom.js";
import { _, language } from "/static/web/i18n.js";
import { recall, remember } from "/static/web/storage.js";
import { isBeingShared, organiserToken } from "/static/web/tokens.js";

const CHOICE = "viewer.nicknames";
const { path, inEvent } = pageData();

let token = inEvent && !isBeingShared(path) ? organiserToken() : null;

export const showsRealNames = () => Boolean(token) && !recall(CHOICE);

/**
 * @param {string} address
 * @param {Record<string, string>} [fields]
 * @returns {Promise<any>}
 */
export async function read(address, fields = {}) {
  const asked = `${address}?${new URLSearchParams({ ...fields, lang: language })}`;
  if (!showsRealNames()) return api(asked);
  try {
    return await api(`${asked}&real_names=true`, /** @type {{}} */ ({ token }));
  } catch (problem) {
    // A token that has been replaced must not keep its holder from what anyone may watch.
    if (![401, 403].includes(/** @type {{status: number}} */ (problem).status)) throw problem;
    token = null;
    return api(asked);
  }
}

/** The organiser's laptop is often on a projector. Null for anyone else. */
export function namesSwitch() {
  const real = showsRealNames();
  function onclick() {
    remember(CHOICE, real || null);
    location.reload();
  }
  return token && h("button", { class: "quiet", onclick }, icon("eye"), real ? _("Nicknames") : _("Real names"));
}
