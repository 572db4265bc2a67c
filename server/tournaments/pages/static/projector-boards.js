// Live boards on the projector, as a spectator sees them.
import { nameIn } from "/static/hall/names.js";
import { named } from "/static/hall/parts.js";
import { Board } from "/static/web/board.js";
import { fillWith, h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";
import { GameSocket } from "/static/web/socket.js";

const watched = new Map();

function watch(game) {
  const [caption, stage] = [h("figcaption"), h("div", { class: "stage" })];
  const board = new Board(stage);
  const empty = h("p", {}, _("The dungeon is not laid yet"));
  stage.append(empty);
  const onUpdate = ({ view }) => {
    empty.hidden = view.tiles.length > 0;
    // An update holds a whole round, whose strikes would land where nobody stands any more.
    return board.play([], view);
  };
  const socket = new GameSocket(game, null, { onUpdate });
  return { socket, caption, element: h("figure", {}, caption, stage) };
}

/** Keeps a socket open for these tables' games, and for no others. */
export function showBoards(section, view, tables) {
  const games = tables.map((table) => table.running_game);
  for (const [game, { socket }] of watched) {
    if (games.includes(game)) continue;
    socket.close();
    watched.delete(game);
  }
  for (const { running_game: game, games: played, players, number } of tables) {
    if (!watched.has(game)) watched.set(game, watch(game));
    // A drawn knockout game is played again with the seats swapped.
    const seats = played.length % 2 ? players : [...players].reverse();
    const names = seats.map((player, index) =>
      h("span", { class: `seat-${index + 1}` }, named(nameIn(view, player))),
    );
    fillWith(watched.get(game).caption, h("strong", { class: "place" }, number), h("div", {}, names));
  }
  section.hidden = games.length === 0;
  section.dataset.count = games.length;
  section.replaceChildren(...games.map((game) => watched.get(game).element));
}
