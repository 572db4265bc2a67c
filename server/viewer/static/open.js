// The page that takes a replay file: chosen or dropped, it is sent at once.
import { $ } from "/static/web/dom.js";
import { encodingField } from "/static/web/encodings.js";

const form = $("#open-file");
const field = $("input", form);

function send() {
  const [file] = field.files;
  if (!file) return;
  if (file.size <= Number(form.dataset.limit)) return form.submit();
  Object.assign($("#trouble"), { hidden: false, textContent: form.dataset.tooLarge });
}

form.append(encodingField("", send));
$("select", form).name = "encoding";
field.addEventListener("change", send);
// After Back, choosing the same file again must count as a change.
addEventListener("pageshow", () => (field.value = ""));
addEventListener("dragleave", () => form.classList.remove("ready"));
addEventListener("dragover", (event) => {
  event.preventDefault();
  form.classList.add("ready");
});
addEventListener("drop", (event) => {
  event.preventDefault();
  form.classList.remove("ready");
  field.files = event.dataTransfer.files;
  send();
});
