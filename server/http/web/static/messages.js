// Messages that stay until they are read. For one that may be missed, there is `toast`.
import { h } from "/static/web/dom.js";
import { inFront } from "/static/web/front.js";
import { _ } from "/static/web/i18n.js";

const messages = h("div", { class: "table-messages" });

/**
 * @param {unknown} content Whatever `h` takes as children.
 * @param {() => void} [onRead]
 * @returns {HTMLElement}
 */
export function showMessage(content, onRead) {
  const onclick = () => {
    message.remove();
    onRead?.();
  };
  const ok = h("button", { type: "button", onclick }, _("OK"));
  const message = h("div", { class: "notice" }, h("span", {}, content), ok);
  messages.append(message);
  if (!messages.isConnected) inFront().prepend(messages);
  return message;
}
