// The keyboard. Keys go by their place, so that they work in the Russian layout too.
import { SPEEDS } from "/static/viewer/playhead.js";
import { showDialog } from "/static/web/dialog.js";
import { $, h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const HELP = [
  [[_("Space")], _("Play or pause")],
  [["←", "→"], _("One event")],
  [["↑", "↓"], _("One line")],
  [["Page Up", "Page Down"], _("One round")],
  [["Home", "End"], _("The start, the end")],
  [["−", "+"], _("Slower, faster")],
  [["V"], _("Whose view")],
];

export function showKeys() {
  const rows = HELP.map(([keys, meaning]) =>
    h(
      "tr",
      {},
      h(
        "td",
        {},
        keys.map((key) => h("kbd", {}, key)),
      ),
      h("td", {}, meaning),
    ),
  );
  showDialog(_("Keyboard"), h("table", { class: "key-help" }, h("tbody", {}, rows)));
}

function changeSpeed(playhead, by) {
  playhead.set({ speed: SPEEDS[SPEEDS.indexOf(playhead.speed) + by] ?? playhead.speed });
}

function nextPerspective(playhead) {
  const { perspectives } = playhead.reel;
  playhead.set({ perspective: perspectives[(perspectives.indexOf(playhead.perspective) + 1) % perspectives.length] });
}

const ACTIONS = {
  Space: (playhead) => playhead.toggle(),
  ArrowLeft: (playhead) => playhead.step("event", -1),
  ArrowRight: (playhead) => playhead.step("event", 1),
  ArrowUp: (playhead) => playhead.step("line", -1),
  ArrowDown: (playhead) => playhead.step("line", 1),
  PageUp: (playhead) => playhead.step("round", -1),
  PageDown: (playhead) => playhead.step("round", 1),
  Home: (playhead) => playhead.seek(1),
  End: (playhead) => playhead.seek(Infinity),
  Minus: (playhead) => changeSpeed(playhead, -1),
  NumpadSubtract: (playhead) => changeSpeed(playhead, -1),
  Equal: (playhead) => changeSpeed(playhead, 1),
  NumpadAdd: (playhead) => changeSpeed(playhead, 1),
  KeyV: nextPerspective,
  Slash: showKeys,
};

function belongsElsewhere({ target, code, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || $("dialog[open]")) return true;
  if (target.matches("textarea, input:not([type=range])")) return true;
  if (target.matches("select")) return !["ArrowLeft", "ArrowRight"].includes(code);
  return code === "Space" && target.matches("button:not(.sentence), summary");
}

export function listenToKeys(playhead) {
  addEventListener("keydown", (event) => {
    if (!ACTIONS[event.code] || belongsElsewhere(event)) return;
    event.preventDefault();
    ACTIONS[event.code](playhead);
  });
}
