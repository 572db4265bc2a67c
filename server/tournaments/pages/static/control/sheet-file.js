// Reads a scoresheet's file into a text box. The server tells its encoding, as it does for every sheet.
import { field } from "/static/hall/forms.js";
import { api, explain, Problem } from "/static/web/api.js";
import { fillWith, h } from "/static/web/dom.js";
import { encodingField } from "/static/web/encodings.js";
import { _ } from "/static/web/i18n.js";

/**
 * @param {HTMLTextAreaElement} area
 * @returns {HTMLElement[]}
 */
export function sheetFileFields(area) {
  const picker = /** @type {HTMLInputElement} */ (h("input", { type: "file", onchange: () => read("") }));
  const [encodings, trouble] = [h("div", {}), h("p", { class: "notice bad", role: "status" })];
  let latest = 0;

  /** @param {string} encoding */
  async function read(encoding) {
    const [file, turn] = [picker.files?.[0], ++latest];
    if (!file) return;
    fillWith(encodings, encodingField(encoding, read));
    try {
      const { text, fault } = await api(`/api/scoresheets${encoding && `?encoding=${encoding}`}`, { body: file });
      if (turn !== latest) return;
      area.value = text ?? area.value;
      trouble.textContent = text === null ? `${fault.cause} ${fault.fix}` : "";
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      trouble.textContent = explain(problem);
    }
  }

  // Reading the file again would undo the edit.
  area.addEventListener("input", () => fillWith(encodings));
  return [field(_("Or choose a file"), picker), encodings, trouble];
}
