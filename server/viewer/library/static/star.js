// The organiser's star on a game.
import { button } from "/static/web/actions.js";
import { api } from "/static/web/api.js";
import { _ } from "/static/web/i18n.js";

/**
 * @param {string} game
 * @param {boolean} starred
 * @param {string | null} token
 */
export function starButton(game, starred, token) {
  const toggle = async () => {
    await api(`/api/games/${game}/star`, { method: starred ? "DELETE" : "PUT", token });
    starred = !starred;
    star.setAttribute("aria-pressed", String(starred));
  };
  const star = button("", toggle, { style: "star", picture: "star", key: "star", title: _("Star this game") });
  star.title = _("Star this game");
  star.setAttribute("aria-pressed", String(starred));
  return star;
}
