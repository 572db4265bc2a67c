// What this device remembers. Its tokens are read and written by tokens.js alone.
const PREFIX = "parobots.";
// Stands in when the browser refuses storage, so that the page works until it is closed.
const unsaved = new Map();

export function recall(name, fallback = null) {
  if (unsaved.has(name)) return unsaved.get(name) ?? fallback;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? fallback;
  } catch {
    return fallback;
  }
}

/** Remembering null forgets. */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

/** Takes `#name=value` out of the address, so that it is neither on show nor copied along with the link. */
export function tokenFromFragment(name = "token") {
  const fields = new URLSearchParams(location.hash.slice(1));
  const token = fields.get(name);
  // A bare `#name` is a tab.
  if (!token) return null;
  fields.delete(name);
  const rest = fields.toString();
  history.replaceState(history.state, "", location.pathname + location.search + (rest && `#${rest}`));
  return token;
}
