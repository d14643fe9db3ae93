// The dialog in which a content entry, or a scene's details, are edited.

import { element, h } from "/static/js/dom.js";
import { FormDraft } from "/static/js/forms/form-draft.js";
import { NestedForm } from "/static/js/forms/nested.js";
import { ask } from "/static/js/notices.js";

const PICTURES = "/api/prep/content/picture";

/**
 * Edit a copy of `value`. The dialog stays open until it is saved without a refusal, or cancelled.
 * @param {string} title
 * @param {string} draftName It tells this form's draft from the others on the page.
 * @param {Server.FormField[]} fields
 * @param {Record<string, unknown>} value
 * @param {(edited: Record<string, unknown>) => Promise<string | undefined>} save It resolves to the refusal, if any.
 */
export function editInDialog(title, draftName, fields, value, save) {
  const body = h(".stack.form", { id: "form", foreign: true });
  ask(title, body, { accept: "Save", wide: true, draftName, submit: () => save(form.value) });
  const form = new NestedForm(element("#form"), fields, value, PICTURES);
  element("form-draft", FormDraft, form.root.closest("form") ?? undefined).follow(form);
  /** @type {HTMLElement | null} */ (form.root.querySelector("input, textarea"))?.focus();
}
