// Toasts and dialogs.

import { element, h, icon, patch } from "./dom.js";
import { forgetDraft, formDraft } from "./forms/form-draft.js";

const ICONS = { good: "check", bad: "warning", warn: "warning", info: "info" };
let toastTimer = 0;

/**
 * Show a message for a few seconds.
 * @param {string} text
 * @param {Tone} [tone]
 */
export function toast(text, tone = "good") {
  const place = element("#toasts");
  patch(place, h(".toast", { class: tone, key: Math.random() }, icon(ICONS[tone]), h("span", text)));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => patch(place), 2500 + 55 * text.length);
}

/**
 * @typedef {object} DialogOptions
 * @property {string | null} [accept] The label of the button that accepts, or null for no such button.
 * @property {string | null} [cancel]
 * @property {boolean} [danger]
 * @property {boolean} [wide]
 * @property {string} [draftName] What the dialog's draft is kept under, if its title is not enough to tell it apart.
 * @property {(data: FormData) => unknown} [submit] It may return or resolve to a refusal's sentence, which is shown
 *   while the dialog stays open.
 */

/**
 * Show a form in a dialog. Resolves to its FormData once it is accepted, or to null if it is cancelled.
 * @param {string} title
 * @param {Child} body
 * @param {DialogOptions} [options]
 * @returns {Promise<FormData | null>}
 */
export function ask(title, body, options = {}) {
  const { accept = "OK", cancel = "Cancel", danger = false, wide = false, draftName = title, submit } = options;
  const dialog = Object.assign(document.createElement("dialog"), { ariaLabel: title, className: wide ? "wide" : "" });
  /** @type {FormData | null} */
  let answer = null;
  let busy = false;

  /** @param {EventOn<HTMLFormElement, SubmitEvent>} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    const data = new FormData(event.target, event.submitter);
    const refusal = await submit?.(data);
    busy = false;
    if (refusal) return draw(String(refusal));
    forgetDraft(dialog);
    answer = data;
    dialog.close();
  }

  function draw(refusal = "") {
    const buttons = [
      cancel && h("button.ghost", { type: "button", onclick: () => dialog.close() }, cancel),
      accept && h("button", { class: danger ? "danger" : "primary" }, accept),
    ];
    const content = [
      h("h2", title),
      formDraft(draftName),
      typeof body === "string" ? h("p", body) : h(".stack", body),
      h("p.notice.bad", { role: "alert" }, refusal),
      h(".row.end", buttons),
    ];
    patch(dialog, h("form.stack", { onsubmit }, content));
  }

  draw();
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(answer);
    };
  });
}
