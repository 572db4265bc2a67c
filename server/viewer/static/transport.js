// The buttons that move the playhead, and the choices of what it shows.
import { showKeys } from "/static/viewer/keys.js";
import { SPEEDS } from "/static/viewer/playhead.js";
import { timeline } from "/static/viewer/timeline.js";
import { $, copyText, fillWith, h, icon } from "/static/web/dom.js";
import { _, language } from "/static/web/i18n.js";
import { recall, remember } from "/static/web/storage.js";

const RULE_IDS = "viewer.rule-ids";
const UNITS = { round: _("round"), line: _("line"), event: _("event") };
const BACK = [
  ["round", "first", _("Previous round")],
  ["line", "rewind", _("Previous line")],
  ["event", "previous", _("Previous event")],
];
const FORWARD = [
  ["event", "next", _("Next event")],
  ["line", "forward", _("Next line")],
  ["round", "last", _("Next round")],
];

const named = (label) => ({ "aria-label": label, title: label });

function stepButton(playhead, direction, [unit, picture, label]) {
  const onclick = () => playhead.step(unit, direction);
  const button = h("button", { ...named(label), onclick }, icon(picture), h("small", {}, UNITS[unit]));
  // A button that is really disabled would drop the keyboard's focus.
  playhead.watch(() => button.setAttribute("aria-disabled", direction > 0 ? playhead.atEnd : playhead.seq === 1));
  return button;
}

function playButton(playhead) {
  const [play, pause] = [h("span", {}, icon("play")), h("span", {}, icon("pause"))];
  const button = h("button", { class: "primary play", onclick: () => playhead.toggle() }, play, pause);
  playhead.watch(() => {
    button.title = playhead.playing ? _("Pause") : _("Play");
    button.setAttribute("aria-label", button.title);
    play.hidden = playhead.playing;
    pause.hidden = !playhead.playing;
  });
  return button;
}

export function showTransport(container, playhead) {
  const buttons = [
    BACK.map((step) => stepButton(playhead, -1, step)),
    playButton(playhead),
    FORWARD.map((step) => stepButton(playhead, 1, step)),
  ];
  container.replaceChildren(timeline(playhead), h("div", { class: "steps" }, buttons));
}

function perspectiveName(perspective, view) {
  if (perspective === "all") return _("Open view");
  if (perspective === "spectator") return _("As a spectator saw it");
  return _("As {name} saw it", { name: view.players[perspective - 1].name });
}

function perspectiveChoice(playhead) {
  const onchange = () => playhead.set({ perspective: select.value });
  const select = h("select", { class: "perspective", ...named(_("Whose view")), onchange });
  playhead.watch(() => {
    const { perspectives } = playhead.reel;
    if (select.length !== perspectives.length) {
      fillWith(
        select,
        perspectives.map((value) => h("option", { value }, perspectiveName(value, playhead.moment.view))),
      );
    }
    select.value = playhead.perspective;
    select.disabled = perspectives.length === 1;
  });
  return select;
}

function speedChoice(playhead) {
  const options = SPEEDS.map((speed) => h("option", { value: speed }, `${speed.toLocaleString(language)}×`));
  const onchange = () => playhead.set({ speed: Number(select.value) });
  const select = h("select", { ...named(_("Speed")), onchange }, options);
  playhead.watch(() => (select.value = playhead.speed));
  return select;
}

function everyRecordChoice(playhead) {
  const onclick = () => playhead.set({ everyRecord: !playhead.everyRecord });
  const button = h("button", { ...named(_("Show every record")), onclick }, icon("book"));
  playhead.watch(() => button.setAttribute("aria-pressed", playhead.everyRecord));
  return button;
}

function ruleIdsChoice() {
  const button = h("button", { ...named(_("Show the rules' ids")), onclick: () => show(!recall(RULE_IDS)) }, "§");
  function show(wanted) {
    remember(RULE_IDS, wanted || null);
    button.setAttribute("aria-pressed", wanted);
    $("main").classList.toggle("rule-ids", wanted);
  }
  show(recall(RULE_IDS, false));
  return button;
}

/** `linkOf()` gives the address of the present moment. */
export function showChoices(container, playhead, linkOf) {
  container.replaceChildren(
    perspectiveChoice(playhead),
    speedChoice(playhead),
    ruleIdsChoice(),
    everyRecordChoice(playhead),
    h("button", { ...named(_("Copy a link to this moment")), onclick: () => copyText(linkOf()) }, icon("link")),
    h("button", { class: "keys", ...named(_("Keyboard")), onclick: showKeys }, icon("help")),
  );
}
