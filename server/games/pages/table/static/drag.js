// Dragging a card with a finger or a mouse. A press that hardly moves stays an ordinary click.
import { $ } from "/static/web/dom.js";

const DRAG_AFTER_PX = 10;

/** A pointerdown handler. `onDrop` gets the slot under the card, or null. `signal` calls a drag off. */
export function draggable(signal, onDrop) {
  return (press) => {
    if (!press.isPrimary || press.button !== 0) return;
    const source = press.currentTarget;
    const listening = new AbortController();
    let copy = null;

    function move(event) {
      if (!copy && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < DRAG_AFTER_PX)
        return;
      copy ??= lift(source);
      copy.style.left = `${event.clientX}px`;
      copy.style.top = `${event.clientY}px`;
    }

    function release(event) {
      listening.abort();
      copy?.remove();
      source.classList.remove("lifted");
      if (!copy || event.type !== "pointerup") return;
      // A finger that slipped a little on its card meant a tap.
      const under = document.elementFromPoint(event.clientX, event.clientY);
      if (source.contains(under)) source.click();
      else onDrop(under?.closest("[data-slot]")?.dataset.slot.split(",").map(Number) ?? null);
      swallowClick();
    }

    const options = { signal: listening.signal };
    addEventListener("pointermove", move, options);
    addEventListener("pointerup", release, options);
    addEventListener("pointercancel", release, options);
    signal.addEventListener("abort", release, options);
  };
}

/** After a short drag the browser may send a click of its own, which would lay a second card. */
function swallowClick() {
  const swallow = (event) => event.stopPropagation();
  const stop = () => removeEventListener("click", swallow, true);
  addEventListener("click", swallow, true);
  for (const next of ["pointerdown", "keydown"]) addEventListener(next, stop, { capture: true, once: true });
}

function lift(source) {
  const copy = $(".card", source).cloneNode(true);
  copy.classList.add("dragged");
  source.classList.add("lifted");
  document.body.append(copy);
  return copy;
}
