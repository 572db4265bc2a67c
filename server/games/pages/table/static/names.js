// The names that players type. The server keeps them out of the log.
import { api, explain } from "/static/web/api.js";
import { $, fillWith, h, toast } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { recall, remember } from "/static/web/storage.js";

const MAX_NAME_LENGTH = 64;

function rename(game, { seat, token }, name) {
  return api(`/api/games/${game}/seats/${seat}/name`, { method: "PUT", token, body: { name } });
}

/** A guest comes under the name that they last used, or else keeps the seat's nickname. */
export async function bringName(game, held) {
  if (recall("name")) await rename(game, held, recall("name")).catch(() => {});
}

export function askForNames(game, seats, view) {
  const inputs = seats.held.map(({ seat }) =>
    h("input", {
      value: view.players[seat - 1].name,
      required: true,
      maxlength: MAX_NAME_LENGTH,
      pattern: ".*\\S.*",
    }),
  );
  fillWith(
    $("#names"),
    seats.held.map(({ seat }, index) =>
      h("label", { class: "field" }, _("Seat {seat}", { seat }), inputs[index]),
    ),
  );
  $("#cancel-rename").onclick = () => $("#rename").close();
  $("#rename form").onsubmit = async (event) => {
    event.preventDefault();
    $("#rename").close();
    const names = inputs.map((input) => input.value.trim());
    if (!seats.shared) remember("name", names[0]);
    await Promise.all(seats.held.map((held, index) => rename(game, held, names[index]))).catch((problem) =>
      toast(explain(problem), "bad"),
    );
  };
  $("#rename").showModal();
}
