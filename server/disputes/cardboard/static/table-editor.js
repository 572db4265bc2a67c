// The board that is tapped, and the buttons for the tile that is picked.
import {
  SEATS, SIDES, addTile, freePlaces, holds, removeTile, same, setWall, tileAt, toggleGolem, togglePiece, viewOf,
} from "/static/cardboard/position.js";
import { placed } from "/static/web/board-parts.js";
import { Board } from "/static/web/board.js";
import { seatMark } from "/static/web/cards.js";
import { $, art, fillWith, h, icon, svg } from "/static/web/dom.js";
import { _, nameOf } from "/static/web/i18n.js";

const ARROWS = { N: "↑", E: "→", S: "↓", W: "←" };

export class TableEditor {
  /** `edit(change)` makes a change to the position and draws everything again. */
  constructor(edit, maxTiles) {
    this.edit = edit;
    this.maxTiles = maxTiles;
    this.picked = null;
    this.board = new Board($("#board"));
    this.board.element.setAttribute("role", "group");
  }

  draw(position) {
    this.position = position;
    if (!tileAt(position, this.picked)) this.picked = position.tiles[0].at;
    const free = position.tiles.length < this.maxTiles ? freePlaces(position) : [];
    this.board.draw(viewOf(position), free);
    const tiles = position.tiles.map(({ at }) => this.tileSpot(at));
    fillWith(this.board.overlay, free.map((at) => this.freeSpot(at)), tiles);
    fillWith($("#inspector"), this.contents(), this.walls(), this.facings(), this.removal());
  }

  tileSpot(at) {
    const pick = () => {
      this.picked = at;
      this.draw(this.position);
    };
    const name = svg("text", { x: 46, y: -31, class: "coordinates" }, at.join(", "));
    const attributes = { "aria-label": _("Tile {at}", { at: at.join(", ") }), "aria-pressed": same(at, this.picked) };
    return spot(at, { class: "spot", ...attributes }, pick, name);
  }

  freeSpot(at) {
    const add = () => {
      this.picked = at;
      this.edit(() => addTile(this.position, at));
    };
    const attributes = { class: "spot free", "aria-label": _("Add a tile at {at}", { at: at.join(", ") }) };
    return spot(at, attributes, add, svg("path", { d: "M-14 0h28M0-14v28" }));
  }

  toggle(key, pressed, change, attributes, ...face) {
    const onclick = () => this.edit(change);
    return h("button", { "data-key": key, "aria-pressed": pressed, onclick, ...attributes }, face);
  }

  contents() {
    const { position, picked } = this;
    const tile = tileAt(position, picked);
    const golems = SEATS.map((seat) => {
      const { at, golem } = position.seats[seat - 1];
      const attributes = { class: `seat-${seat}`, "aria-label": _("Golem {seat}", { seat }) };
      const change = () => toggleGolem(position, picked, seat);
      return this.toggle(`golem-${seat}`, same(at, picked), change, attributes, art(golem), seatMark(seat));
    });
    const thing = (kind, pressed, change) =>
      this.toggle(kind, pressed, change, { class: "named" }, art(kind), nameOf("token", kind));
    const pieces = ["knight", "barrel", "logic"].map((kind) =>
      thing(kind, holds(position, picked, kind), () => togglePiece(position, picked, kind)),
    );
    const chest = thing("chest", tile.chest, () => (tile.chest = !tile.chest));
    return group(_("On tile {at}", { at: picked.join(", ") }), [golems, pieces, chest]);
  }

  walls() {
    const { position, picked } = this;
    const buttons = Object.keys(SIDES).map((side) => {
      const walled = !tileAt(position, picked).exits.includes(side);
      const change = () => setWall(position, picked, side, !walled);
      const picture = h("span", { class: `wall wall-${side}` });
      return this.toggle(`wall-${side}`, walled, change, { class: "named" }, picture, nameOf("direction", side));
    });
    return group(_("Walls"), buttons);
  }

  facings() {
    const golem = this.position.seats.find(({ at }) => same(at, this.picked));
    if (!golem) return null;
    const buttons = Object.entries(ARROWS).map(([side, arrow]) => {
      const attributes = { class: "arrow", "aria-label": nameOf("direction", side) };
      return this.toggle(`facing-${side}`, golem.facing === side, () => (golem.facing = side), attributes, arrow);
    });
    return group(_("The Golem faces"), buttons);
  }

  removal() {
    const onclick = () => this.edit(() => removeTile(this.position, this.picked));
    const attributes = { class: "quiet", "data-key": "remove", disabled: this.position.tiles.length === 1, onclick };
    return h("button", attributes, icon("trash"), _("Remove the tile"));
  }
}

function spot(at, attributes, act, mark) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    act();
  };
  const control = { role: "button", tabindex: 0, "data-key": `spot-${at}`, onclick: act, onkeydown };
  return placed(at, { ...control, ...attributes }, svg("rect", { x: -47, y: -47, width: 94, height: 94, rx: 8 }), mark);
}

function group(name, buttons) {
  return h("fieldset", {}, h("legend", {}, name), h("div", { class: "toggles" }, buttons));
}
