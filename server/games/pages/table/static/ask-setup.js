// Laying tiles and placing pieces. The places on offer are the view's legal answers.
import { ANGLES, golemElement, placed, tileElement, use } from "/static/web/board-parts.js";
import { art, fillWith, h, icon, svg } from "/static/web/dom.js";
import { _, nameOf } from "/static/web/i18n.js";

const distinct = (values) => [...new Set(values)];
const DIRECTION_LABELS = { N: _("Face up"), E: _("Face right"), S: _("Face down"), W: _("Face left") };

/** Makes each place in `answers` a button on the board, showing `pictureOf` its first answer. */
function offerPlaces({ board, view }, answers, pictureOf, onPick) {
  const places = distinct(answers.map(({ at }) => String(at)));
  const firsts = places.map((place) => answers.find(({ at }) => String(at) === place));
  board.draw(
    view,
    firsts.map(({ at }) => at),
  );
  const [left, top] = [0, 1].map((axis) => Math.min(...[...firsts, ...view.tiles].map(({ at }) => at[axis])));
  firsts.sort((one, other) => one.at[1] - other.at[1] || one.at[0] - other.at[0]);
  const targets = firsts.map((answer) => {
    const label = _("Column {column}, row {row}", {
      column: answer.at[0] - left + 1,
      row: answer.at[1] - top + 1,
    });
    return target(answer.at, label, pictureOf(answer), () => onPick(answer));
  });
  board.element.setAttribute("role", "group");
  fillWith(board.overlay, targets);
}

function target(at, label, picture, onclick) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onclick();
  };
  const attributes = {
    class: "target",
    role: "button",
    tabindex: 0,
    "aria-label": label,
    "data-key": String(at),
  };
  const reach = svg("path", { d: "M-50-50H50V50H-50z", fill: "transparent" });
  const frame = svg("rect", { x: -40, y: -40, width: 80, height: 80, rx: 14 });
  return placed(at, { ...attributes, onclick, onkeydown }, reach, frame, picture);
}

const faint = (picture, transform) => svg("g", { class: "ghost", transform }, picture);

function choice(key, chosen, onclick, ...content) {
  return h("button", { class: "choice", "data-key": key, "aria-pressed": chosen, onclick }, content);
}

export function askTile(prompt, turned = false) {
  const { view } = prompt;
  const tile = (lay) =>
    svg("g", { transform: lay.turned && "rotate(180)" }, tileElement({ ...view.drawn_tile, at: [0, 0] }));
  const ways = distinct(view.legal.map((lay) => lay.turned));
  const way = ways.includes(turned) ? turned : ways[0];
  offerPlaces(
    prompt,
    view.legal.filter((lay) => lay.turned === way),
    (lay) => faint(tile(lay), "scale(.72)"),
    prompt.answer,
  );
  const chest = view.drawn_tile.chest && use("chest");
  const sample = svg(
    "svg",
    { class: "drawn-tile", viewBox: "-51 -51 102 102", "aria-hidden": true },
    tile({ turned: way }),
    chest,
  );
  const turn = h(
    "button",
    { "data-key": "turn", onclick: () => askTile(prompt, !way) },
    icon("again"),
    _("Turn it round"),
  );
  prompt.show(
    _("Lay this tile"),
    _("Tap a glowing place."),
    h("div", { class: "row centre" }, sample, ways.length > 1 && turn),
  );
}

export function askKnight(prompt) {
  offerPlaces(prompt, prompt.view.legal, () => faint(use("knight")), prompt.answer);
  const hint = _("Tap a glowing place. Knights attack whoever walks in on them.");
  prompt.show(_("Place a Knight"), hint, h("div", { class: "row centre sample" }, art("knight")));
}

export function askToken(prompt, wanted) {
  const { legal } = prompt.view;
  const kinds = distinct(legal.map(({ token }) => token).filter(Boolean));
  const kind = wanted ?? kinds[0];
  offerPlaces(
    prompt,
    legal.filter(({ token }) => token === kind),
    () => faint(use(kind)),
    prompt.answer,
  );
  const choices = kinds.map((each) =>
    choice(each, each === kind, () => askToken(prompt, each), art(each), nameOf("token", each)),
  );
  const pass = h(
    "button",
    { class: "choice", onclick: () => prompt.answer({ type: "pass" }) },
    art("none"),
    _("Nothing"),
  );
  prompt.show(
    _("Add an obstacle"),
    _("Choose one, then tap a glowing place."),
    h("div", { class: "choices" }, choices, pass),
  );
}

export function askGolem(prompt, chosen = { golem: prompt.view.legal[0].golem }) {
  const { view, seat } = prompt;
  const change = (fields) => askGolem(prompt, { ...chosen, ...fields });
  const doorway = (at) => view.tiles.find((tile) => String(tile.at) === String(at)).exits[0] ?? "N";
  const standsAt = ({ at }) => String(at) === String(chosen.at);
  const pictureOf = (answer) => standsAt(answer) && golemElement({ ...chosen, seat, at: [0, 0] });
  offerPlaces(prompt, view.legal, pictureOf, ({ at }) => change({ at, facing: doorway(at) }));

  const kinds = distinct(view.legal.map(({ golem }) => golem)).map((golem) =>
    choice(
      golem,
      golem === chosen.golem,
      () => change({ golem }),
      art(golem),
      golemFacts(golem, view.golems[golem]),
    ),
  );
  const ready = h(
    "button",
    { class: "primary", onclick: () => prompt.answer({ type: "place_golem", ...chosen }) },
    _("Ready"),
  );
  prompt.show(
    _("Place your Golem"),
    chosen.at ? _("Choose which way it looks.") : _("Choose one, then tap a glowing place."),
    h("div", { class: `choices seat-${seat}` }, kinds),
    h("div", { class: chosen.at ? "facings" : "facings unused" }, facingButtons(chosen, change), ready),
  );
}

function golemFacts(kind, { lines, strike, reach }) {
  const facts = [
    _("lines: {lines}", { lines }),
    _("strike: {strike}", { strike }),
    _("reach: {reach}", { reach }),
  ].join("\n");
  return [h("span", { class: "visually-hidden" }, nameOf("golem", kind)), h("small", {}, facts)];
}

function facingButtons(chosen, change) {
  return Object.keys(ANGLES).map((facing) => {
    const attributes = {
      class: `facing-${facing}`,
      "data-key": facing,
      "aria-label": DIRECTION_LABELS[facing],
    };
    return h(
      "button",
      { ...attributes, "aria-pressed": facing === chosen.facing, onclick: () => change({ facing }) },
      art("forward"),
    );
  });
}
