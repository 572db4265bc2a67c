// Typing in or correcting a table's result, and attaching its scoresheet.
import { call, change, desk, nameOfPlayer, send } from "/static/hall/control/desk.js";
import { sheetFileFields } from "/static/hall/control/sheet-file.js";
import { revisionDialog } from "/static/hall/control/revisions.js";
import { field, select, tickBox } from "/static/hall/forms.js";
import { hint } from "/static/hall/parts.js";
import { roundName, tableName, UNPLAYED } from "/static/hall/wording.js";
import { formDialog } from "/static/web/actions.js";
import { Problem } from "/static/web/api.js";
import { openDialog } from "/static/web/dialog.js";
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

const titleOf = (round, table) => `${roundName(round)} · ${tableName(table.number)}`;

export function resultDialog(round, table) {
  const { fields, read } = table.players.length === 2 ? outcomesOfTwo(table) : placesOfMany(table);
  if (desk.view.phase === "closed") {
    const changes = (values) => ({ results: [{ round, table: table.number, ...read(values) }] });
    return revisionDialog(titleOf(round, table), fields, changes);
  }
  const { format, settings } = desk.view;
  const paired = round < desk.view.rounds.length && format.open_field;
  const all = [
    format.settings.drawn_game &&
      settings.drawn_game === "replay" &&
      hint(_("A draw or a void game that you type in is not played again: the higher seed goes on.")),
    table.running_game && hint(_("The game on the phones ends, and this result counts.")),
    paired && hint(_("The standings will change. The rounds that are already paired stay as they are.")),
    fields,
    field(_("Reason (optional)"), h("input", { name: "note", maxlength: 1000 }), _("The players at this table can read it.")),
  ];
  const save = (values) =>
    send("enter_result", { round, table: table.number, note: values.note, ...read(values) });
  formDialog(titleOf(round, table), all, _("Save the result"), save);
}

function outcomesOfTwo({ players, result }) {
  const [first, second] = players.map((player) => ({ name: nameOfPlayer(player) }));
  const outcomes = [
    [_("{name} won", first), { places: [1, 2] }],
    [_("{name} won", second), { places: [2, 1] }],
    [_("A draw"), { places: [1, 1] }],
    [_("{name} did not come", first), { absent: [1] }],
    [_("{name} did not come", second), { absent: [2] }],
    [_("Neither came"), { absent: [1, 2] }],
    [UNPLAYED.void, { void: true }],
  ];
  const choice = ([label, outcome], value) => {
    const checked = Boolean(result) && JSON.stringify(outcome) === JSON.stringify(outcomeOf(result));
    return tickBox(label, { type: "radio", name: "outcome", required: true, value, checked });
  };
  const fields = h("fieldset", {}, h("legend", {}, _("Result")), outcomes.map(choice));
  return { fields, read: ({ outcome }) => outcomes[outcome][1] };
}

function outcomeOf({ void: isVoid, absent, places }) {
  if (isVoid) return { void: true };
  return absent.length ? { absent } : { places };
}

function placesOfMany({ players, result }) {
  const seats = players.map((_player, index) => index + 1);
  const choices = [
    ["", "–"],
    ...seats.map((n) => [n, _("Place {n}", { n })]),
    ["absent", UNPLAYED.forfeit_loss],
  ];
  const place = (seat) => {
    const chosen = result?.absent.includes(seat) ? "absent" : result?.places[seat - 1];
    return select({ name: seat, onchange: () => (voidBox.firstChild.checked = false) }, choices, chosen);
  };
  const places = seats.map(place);
  // A void game has no places, so each of the two clears the other.
  const onchange = ({ target }) => target.checked && places.forEach((each) => (each.value = ""));
  const voidBox = tickBox(UNPLAYED.void, { name: "void", checked: result?.void, onchange });
  const read = (values) => {
    if (values.void) return { void: true };
    if (seats.some((seat) => !values[seat])) throw new Problem({ code: "bad_result" });
    const absent = seats.filter((seat) => values[seat] === "absent");
    return { absent, places: seats.map((seat) => Number(values[seat]) || seats.length) };
  };
  return {
    fields: [places.map((each, index) => field(nameOfPlayer(players[index]), each)), voidBox],
    read,
  };
}

export async function scoresheetDialog(round, table) {
  const path = `/rounds/${round}/tables/${table.number}/scoresheet`;
  const { text = "" } = table.scoresheet ? await call(path) : {};
  const area = h(
    "textarea",
    { name: "text", rows: 10, required: true, maxlength: 50_000, class: "typed" },
    text,
  );
  const fields = [
    field(_("Scoresheet"), area),
    sheetFileFields(area),
    hint(
      h(
        "a",
        { href: "/cardboard", target: "_blank" },
        _("How to write a scoresheet, and check it by the rules"),
      ),
    ),
  ];
  const attach = async (body) => showCheck(await change(path, { method: "PUT", body }));
  formDialog(titleOf(round, table), fields, _("Attach"), attach);
}

function showCheck({ places, problem }) {
  const verdict = places
    ? _("By the rules, the sheet gives these places, seat by seat: {places}.", { places: places.join(", ") })
    : _("The sheet stops before the end of the game.");
  openDialog(_("The scoresheet is attached"), [
    h("p", { class: `notice typed ${problem ? "bad" : ""}` }, problem ?? verdict),
    hint(_("It changes no result: that is entered apart.")),
  ]);
}
