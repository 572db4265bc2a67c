// The audit page's check of a file of receipts, or of those that this device has kept.
import { receiptsText } from "/static/disputes/receipts.js";
import { api, explain } from "/static/web/api.js";
import { $, fillWith, h } from "/static/web/dom.js";
import { _ } from "/static/web/i18n.js";

async function check(form, receipts) {
  let finding;
  try {
    finding = await api(form.action, { body: { receipts, key: form.elements.key.value } });
  } catch (problem) {
    finding = { good: false, text: explain(problem), commands: [], unproven: [] };
  }
  const doubts = finding.unproven.map((text) => h("li", null, text));
  fillWith(
    $("#finding"),
    doubts.length > 0 && h("div", { class: "notice unproven" }, h("b", null, _("Not proven")), h("ul", null, doubts)),
    h("p", { class: !doubts.length && `notice ${finding.good ? "good" : "bad"}` }, finding.text),
    h(
      "ol",
      { class: "causes" },
      finding.commands.map((command) => h("li", null, command)),
    ),
  );
}

/** Notepad may have saved it as UTF-16. */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

export function offerReceiptCheck(form, game) {
  const [picker, own] = [$("[type=file]", form), $("[data-own-receipts]", form)];
  picker.addEventListener("change", async () => {
    if (picker.files.length) await check(form, await textOf(picker.files[0]));
    picker.value = "";
  });
  if (own && receiptsText(game)) {
    own.hidden = false;
    own.addEventListener("click", () => check(form, receiptsText(game)));
  }
}
