// Marks the tiles that a sentence of an explanation names, when the reader points at it or opens it.

/** @param {Element} board */
function inSight(board) {
  const { top, bottom, left, right } = board.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight && left >= 0 && right <= innerWidth;
}

/**
 * @param {Element} root
 * @param {Element | null | undefined} words A sentence, or a whole explanation.
 * @returns {boolean} Whether it names any tile.
 */
function mark(root, words) {
  const tiles = [...root.querySelectorAll("[data-tile]")];
  const named = tiles.filter((tile) => words?.textContent?.includes(tile.getAttribute("data-tile") ?? ""));
  if (!named.length) return false;
  for (const tile of tiles) tile.classList.toggle("marked", named.includes(tile));
  for (const sentence of root.querySelectorAll(".pointed")) sentence.classList.remove("pointed");
  words?.classList.add("pointed");
  return true;
}

/**
 * On a phone the boards may be a screen away, so a copy comes to the explanation.
 * @param {Element} root
 * @param {Element} why
 */
function bringBoard(root, why) {
  const boards = [...root.querySelectorAll(".marked-board")];
  if (why.querySelector(".marked-board") || boards.some(inSight)) return;
  const original = boards.find((board) => !board.closest(".why"));
  if (original) why.querySelector(".causes")?.after(original.cloneNode(true));
}

/** @param {Element} root It may be filled again later. */
export function markNamedTiles(root) {
  /** @param {Event} event */
  const wordsAt = ({ target }) => {
    const element = /** @type {Element} */ (target);
    return element.closest(".why > summary")?.parentElement ?? element.closest(".why .sentence");
  };
  root.addEventListener("pointerover", (event) => mark(root, wordsAt(event)));
  root.addEventListener("click", (event) => {
    const words = wordsAt(event);
    const why = words?.closest(".why");
    if (why && mark(root, words)) bringBoard(root, why);
  });
}
