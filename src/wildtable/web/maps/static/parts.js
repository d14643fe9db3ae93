// Controls and geometry that the editor's tools share.

import { h, icon } from "/static/js/dom.js";
import { set, state } from "./state.js";

/** A button that makes `value` the `key` of a tool's `options`. */
export const option = (options, key, value, ...label) =>
  h("button", {
    "aria-pressed": options[key] === value && !state.panning,
    onclick() {
      options[key] = value;
      set({ anchor: null, panning: false });
    },
  }, label);

export const group = (title, ...children) => h("fieldset", h("legend", title), children);

export const field = (label, props) => h("label.field", label, h("input", props));

export const check = (label, checked, changed) =>
  h("label.check", h("input", { type: "checkbox", checked, onchange: ({ target }) => changed(target.checked) }), label);

/** A form's `onsubmit`, which hands on its fields as numbers. */
export const numbers = (use) => (event) => {
  event.preventDefault();
  use(Object.fromEntries([...new FormData(event.target)].map(([name, value]) => [name, Number(value)])));
};

export function pictureButton(label, use) {
  const accept = "image/png,image/jpeg,image/webp,image/gif";
  const onchange = ({ target }) => target.files[0] && use(target.files[0]).then(() => (target.value = ""));
  return h("label.button.file", icon("picture"), label, h("input.unseen", { type: "file", accept, onchange }));
}

export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

/** Points along a pointer's move, close enough together that a quick one skips nothing. */
export function trail(from, to) {
  const steps = Math.ceil(apart(from, to) * 4) || 1;
  return Array.from({ length: steps }, (_, index) => between(from, to, (index + 1) / steps));
}

/** The keyboard's cursor, for a tool that works on squares. */
export const bySquares = ({ x, y }, across, down) => ({ x: Math.floor(x) + across + 0.5, y: Math.floor(y) + down + 0.5 });

export const squareCursor = ({ x, y }) => h("rect.nib", { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1, rx: 0.08 });
