// Controls that the editor's tools share.

import { h, icon, withFormValues } from "/static/js/dom.js";
import { formDraft } from "/static/js/forms/form-draft.js";
import { sceneSelect, sendChange, state, update } from "./state.js";

/**
 * Draw a button that sets one of a tool's options.
 * @template Options
 * @template {keyof Options} Key
 * @param {Options} options
 * @param {Key} key
 * @param {Options[Key]} value
 * @param {Child[]} label
 */
export function optionButton(options, key, value, ...label) {
  function onclick() {
    options[key] = value;
    update({ anchor: null, panning: false });
  }
  return h("button", { "aria-pressed": options[key] === value && !state.panning, onclick }, label);
}

/** @type {(title: string, ...children: Child[]) => VirtualElement} */
export const group = (title, ...children) => h("fieldset", h("legend", title), children);

/** @type {(label: string, props: Props<HTMLInputElement>) => VirtualElement} */
export const field = (label, props) => h("label.field", label, h("input", props));

/** @type {(label: string, checked: boolean, changed: (checked: boolean) => unknown) => VirtualElement} */
export const checkbox = (label, checked, changed) =>
  h("label.check", h("input", { type: "checkbox", checked, onchange: ({ target }) => changed(target.checked) }), label);

/** @type {(label: string, upload: (file: File) => Promise<unknown>) => VirtualElement} */
export function pictureButton(label, upload) {
  /** @param {EventOn<HTMLInputElement>} event */
  async function onchange({ target }) {
    const file = target.files?.[0];
    if (!file) return;
    await upload(file);
    target.value = "";
  }
  const accept = "image/png,image/jpeg,image/webp,image/gif,image/avif,image/heic,image/heif,.heic,.heif";
  return h("label.button.file", icon("picture"), label, h("input.unseen", { type: "file", accept, onchange }));
}

/**
 * Draw a form that sends one change, and keeps what was typed until then.
 * @param {string} name
 * @param {(values: Record<string, unknown>) => import("./state.js").Change} change
 * @param {Child[]} children
 */
export function changeForm(name, change, ...children) {
  const draft = formDraft(`${name} ${sceneSelect.dataset.scene}`, { untilSubmit: true });
  return h("form.stack", { onsubmit: withFormValues((values) => sendChange(change(values))) }, draft, children);
}

/** @param {Point} point */
export const squareCursor = ({ x, y }) =>
  h("rect.tool-cursor", { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1, rx: 0.08 });
