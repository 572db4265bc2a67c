// What was typed or chosen in a form and not yet sent. It outlives each redrawing of the page.

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

/** @type {Map<string | undefined, Map<string, string>>} By the address that the form is sent to. */
const drafts = new Map();

/** @param {HTMLFormElement} form */
const fieldsOf = (form) => /** @type {Field[]} */ ([...form.querySelectorAll("input, textarea, select")]);

/**
 * @param {HTMLFormElement} form
 * @param {Field} field
 */
const keyOf = (form, field) => field.name || String(fieldsOf(form).filter(({ name }) => !name).indexOf(field));

/** @param {Field} field */
export function noteDraft(field) {
  const { form } = field;
  if (!form?.dataset.post) return;
  const draft = drafts.get(form.dataset.post) ?? new Map();
  drafts.set(form.dataset.post, draft.set(keyOf(form, field), field.value));
}

/**
 * @param {Field} field
 * @param {string} text
 */
export function type(field, text) {
  field.value = text;
  noteDraft(field);
}

/** @param {string | undefined} address */
export function dropDraft(address) {
  drafts.delete(address);
}

/** @param {Element} root */
export function restoreDrafts(root) {
  for (const form of root.querySelectorAll("form")) {
    const draft = drafts.get(form.dataset.post);
    if (!draft) continue;
    form.closest("details")?.setAttribute("open", "");
    for (const field of fieldsOf(form)) {
      const value = draft.get(keyOf(form, field));
      if (value === undefined || field.disabled) continue;
      if (!(field instanceof HTMLInputElement && field.type === "radio")) field.value = value;
      else if (field.value === value) field.checked = true;
    }
  }
}
