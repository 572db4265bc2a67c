// Draws a view, and shows the way from one view to the next. It knows no rules.
import { TILE, pieceElements, tileElement, viewBoxOf } from "/static/web/board-parts.js";
import { animateChanges } from "/static/web/board-motion.js";
import { reducedMotion, svg } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

export class Board {
  constructor(container) {
    this.tiles = svg("g", { class: "tiles" });
    this.pieces = svg("g", { class: "pieces" });
    this.effects = svg("g", { class: "effects" });
    this.overlay = svg("g", { class: "overlay" });
    const layers = [this.tiles, this.pieces, this.overlay, this.effects];
    this.element = svg("svg", { class: "board", role: "img", "aria-label": _("The dungeon") }, layers);
    this.view = null;
    container.replaceChildren(this.element);
  }

  /** Shows `view` at once, cutting short any animation. The picture also makes room for `extraPlaces`. */
  draw(view, extraPlaces = []) {
    if (JSON.stringify(view.tiles) !== JSON.stringify(this.view?.tiles)) {
      this.tiles.replaceChildren(...view.tiles.map(tileElement));
    }
    this.view = view;
    this.frame([...view.tiles.map(({ at }) => at), ...extraPlaces]);
    this.pieces.replaceChildren(...pieceElements(view));
    this.effects.replaceChildren();
  }

  /** The stage learns the dungeon's size in tiles, so that its style can keep a tile at a sensible size. */
  frame(places) {
    this.element.setAttribute("viewBox", viewBoxOf(places));
    const { width, height } = this.element.viewBox.baseVal;
    const stage = this.element.closest(".stage");
    stage?.style.setProperty("--tiles-across", width / TILE);
    stage?.style.setProperty("--tiles-down", height / TILE);
  }

  /** Shows `view`, the one after `record` (or after several records), and resolves when all is still. */
  async play(record, view, speed = 1) {
    const before = this.view;
    this.draw(view);
    if (!before || reducedMotion()) return;
    const animations = animateChanges(this, before, [record].flat());
    for (const animation of animations) animation.playbackRate = speed;
    await Promise.allSettled(animations.map((animation) => animation.finished));
  }
}
