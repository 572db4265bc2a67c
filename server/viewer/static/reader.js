// Asks the server for the viewer's parts in the reader's language, and for the organiser with real names.
import { switchOfNames, wantsRealNames } from "/static/viewer/names-switch.js";
import { api } from "/static/web/api.js";
import { pageData } from "/static/web/dom.js";
import { language } from "/static/web/i18n.js";
import { isBeingShared, organiserToken } from "/static/web/tokens.js";

const { path, inEvent } = pageData();

let token = inEvent && !isBeingShared(path) ? organiserToken() : null;

export const showsRealNames = () => Boolean(token) && wantsRealNames();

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

/** Null for anyone but the organiser. */
export function namesSwitch() {
  return token && switchOfNames();
}
