// The organiser's star on a game.
import { button } from "/static/web/actions.js";
import { api } from "/static/web/api.js";
import { _ } from "/static/web/i18n.js";

/**
 * @param {string} game
 * @param {boolean} starred
 * @param {string | null} token
 * @param {string} [label] Without one, it is a picture alone.
 */
export function starButton(game, starred, token, label = "") {
  const toggle = async () => {
    await api(`/api/games/${game}/star`, { method: starred ? "DELETE" : "PUT", token });
    starred = !starred;
    star.setAttribute("aria-pressed", String(starred));
  };
  const title = label ? undefined : _("Star this game");
  const star = button(label, toggle, { style: "star", picture: "star", key: "star", title });
  star.setAttribute("aria-pressed", String(starred));
  return star;
}
