// Asks the server for the viewer's parts in the reader's language, and for the organiser with real names.
import { switchOfNames, wantsRealNames } from "/static/viewer/names-switch.js";
import { api } from "/static/web/api.js";
import { pageData } from "/static/web/dom.js";
import { language } from "/static/web/i18n.js";
import { optionalToken } from "/static/web/optional-token.js";
import { isBeingShared, organiserToken } from "/static/web/tokens.js";

const { path, inEvent } = pageData();

const stored = inEvent && !isBeingShared(path) ? organiserToken() : null;
const organiser = optionalToken(() => stored);

export const showsRealNames = () => Boolean(organiser.token()) && wantsRealNames();

/**
 * @param {string} address
 * @param {Record<string, string>} [fields]
 * @returns {Promise<any>}
 */
export async function read(address, fields = {}) {
  const asked = `${address}?${new URLSearchParams({ ...fields, lang: language })}`;
  if (!showsRealNames()) return api(asked);
  return organiser.ask(
    (token) => api(`${asked}&real_names=true`, /** @type {{}} */ ({ token })),
    () => api(asked),
  );
}

/** Null for anyone but the organiser. */
export function namesSwitch() {
  return organiser.token() && switchOfNames();
}
