// Lets the reader name the encoding of a file whose letters came out wrong.
import { h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

/**
 * @param {string} chosen The encoding, or "" to let the server tell.
 * @param {(encoding: string) => void} choose
 * @returns {HTMLElement}
 */
export function encodingField(chosen, choose) {
  const labels = {
    "": _("Recognise it automatically"),
    "utf-8": "UTF-8",
    "cp1251": _("Cyrillic ({name})", { name: "Windows-1251" }),
    "cp866": _("Cyrillic ({name})", { name: "DOS 866" }),
    "koi8-r": _("Cyrillic ({name})", { name: "KOI8-R" }),
    "mac-cyrillic": _("Cyrillic ({name})", { name: "Mac" }),
    "cp1252": _("Western ({name})", { name: "Windows-1252" }),
    "mac-roman": _("Western ({name})", { name: "Mac" }),
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32-le": "UTF-32 LE",
    "utf-32-be": "UTF-32 BE",
  };
  const options = Object.entries(labels).map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  const select = h("select", { "data-key": "encoding", onchange: () => choose(select.value) }, options);
  return h("label", { class: "field" }, h("span", {}, _("Wrong letters? Choose the file's encoding")), select);
}
