// Small controls that several of the table's panels use.

import { h, icon } from "../dom.js";
import { send } from "./requests.js";

/** @type {(title: string, ...content: Child[]) => VirtualElement} */
export const section = (title, ...content) =>
  h("section.stack.tight", { "aria-label": title }, h("h3.eyebrow", title), content);

/** @type {(symbol: string, label: string, onclick: () => unknown, props?: Props) => VirtualElement} */
export const smallButton = (symbol, label, onclick, props) =>
  h("button.small", { onclick, ...props }, icon(symbol), label);

/**
 * Draw a checkbox that posts `{ [name]: checked }` to `path` when it changes.
 * @type {(path: string, name: string, checked: boolean, label: string) => VirtualElement}
 */
export const settingCheckbox = (path, name, checked, label) =>
  h(
    "label.check",
    h("input", { type: "checkbox", checked, onchange: ({ target }) => send(path, { [name]: target.checked }) }),
    label,
  );
