// The place for toasts and messages. A modal dialog covers the whole page, so it moves into the topmost.

/** @type {HTMLElement | undefined} */
let place;
/** @type {Element[]} In the order of opening. */
let dialogs = [];

function moveToFront() {
  const open = [...document.querySelectorAll("dialog[open]")];
  dialogs = [...new Set([...dialogs.filter((dialog) => open.includes(dialog)), ...open])];
  const front = dialogs.at(-1) ?? document.body;
  if (place && place.parentNode !== front) front.append(place);
}

export function inFront() {
  if (!place) {
    place = /** @type {HTMLElement} */ (document.getElementById("toasts"));
    const observer = new MutationObserver(moveToFront);
    observer.observe(document.documentElement, { subtree: true, attributeFilter: ["open"] });
    observer.observe(document.body, { childList: true });
  }
  moveToFront();
  return place;
}
