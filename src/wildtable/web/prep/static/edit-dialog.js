// The dialog in which a content entry, or a scene's details, are edited.

import { element, h } from "/static/js/dom.js";
import { NestedForm } from "/static/js/forms/nested.js";
import { ask } from "/static/js/notices.js";

/**
 * Edit a copy of `value`. The dialog stays open until it is saved without a refusal, or cancelled.
 * @param {string} title
 * @param {Server.FormField[]} fields
 * @param {Record<string, unknown>} value
 * @param {(edited: Record<string, unknown>) => Promise<string | undefined>} save It resolves to the refusal, if any.
 */
export function editInDialog(title, fields, value, save) {
  const body = h(".stack.form", { id: "form", foreign: true });
  ask(title, body, { accept: "Save", wide: true, submit: () => save(form.value) });
  const form = new NestedForm(element("#form"), fields, value);
  /** @type {HTMLElement | null} */ (form.root.querySelector("input, textarea"))?.focus();
}
