// The input for a form's field, and reading its value. Homebrew, house rules, the character builder and verbs all draw
// their inputs here, from the server's description of the field (core/forms.py).

import { h } from "../dom.js";

/** @typedef {string | number | boolean | null | (string | number | null)[]} InputValue An empty input's value is null. */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} InputElement */

/**
 * @typedef {object} InputOptions
 * @property {(value: InputValue, text: string) => unknown} [onValue] It gets each new value, and the text as typed.
 * @property {boolean} [whenDone] Text is reported when the user leaves the input, rather than at each key.
 * @property {boolean} [required] In place of the field's own.
 * @property {Props} [attributes] More attributes for the element.
 */

const LOOKS_LIKE_NUMBER = /^-?\d+(\.\d+)?$/;

/**
 * Draw the input for a field. One for a list is a line of text; nested.js draws lists item by item.
 * @param {Server.FormField} field
 * @param {unknown} value
 * @param {string} path Text that no other input on the page has as its path.
 * @param {InputOptions} [options]
 * @returns {Child}
 */
export function drawInput(field, value, path, options = {}) {
  const { onValue, whenDone = false, required = field.required ?? false, attributes } = options;
  /** @param {Event} event */
  const report = (event) => {
    const input = /** @type {InputElement} */ (event.target);
    onValue?.(readInput(field, input), input.value);
  };
  if (field.kind === "checkbox") {
    return h("input", { type: "checkbox", checked: value ?? field.default, onchange: report, ...attributes });
  }
  if (isMenu(field)) return menu(field, value, required, { onchange: report, ...attributes });
  const suggestions = field.choices ?? [];
  const list = suggestions.length > 0 && `suggestions-${path}`;
  const handler = whenDone ? { onchange: report } : { oninput: report };
  return [
    typedInput(field, {
      value: Array.isArray(value) ? value.join(", ") : value,
      required,
      list,
      ...handler,
      ...attributes,
    }),
    list &&
      h(
        "datalist",
        { id: list },
        suggestions.map((value) => h("option", { value })),
      ),
  ];
}

/**
 * Return the value in a field's input, as the type that the field has.
 * @param {Server.FormField} field
 * @param {InputElement} input
 * @returns {InputValue}
 */
function readInput(field, input) {
  const text = input.value;
  if (field.kind === "checkbox") return "checked" in input && input.checked;
  if (text === "") return null;
  return field.kind === "list" && field.item ? readList(field.item, text) : readText(field, text);
}

/**
 * Return the items in a line of text. Commas part them, and so do spaces if they are numbers.
 * @param {Server.FormField} item
 * @param {string} text
 */
const readList = (item, text) =>
  text
    .split(item.kind === "number" ? /[,\s]/ : ",")
    .filter((each) => each.trim())
    .map((each) => readText({ ...item, kind: "mixed", numeric: item.numeric || item.kind === "number" }, each.trim()));

/**
 * @param {Server.FormField} field
 * @param {string} text
 */
function readText(field, text) {
  if (isMenu(field)) return field.choices?.find((choice) => String(choice) === text) ?? null;
  return field.kind === "number" || (field.numeric && LOOKS_LIKE_NUMBER.test(text)) ? Number(text) : text;
}

/**
 * Return the text in each of a form's inputs, in their order.
 * @param {HTMLFormElement} form
 */
export function readTexts(form) {
  const inputs = /** @type {NodeListOf<InputElement>} */ (form.querySelectorAll("input, select, textarea"));
  return [...inputs].map((input) => input.value);
}

/** @param {Server.FormField} field */
const isMenu = ({ kind, choices }) => kind === "choice" || (kind === "creature" && Boolean(choices?.length));

/**
 * Return what to show for each of a field's choices.
 * @param {Server.FormField} field
 */
export const choiceLabels = ({ choices = [], choice_labels: labels }) =>
  labels ?? choices.map((choice) => String(choice).replaceAll("_", " "));

/**
 * Draw a drop-down menu. It has an empty choice unless the field has a default.
 * @param {Server.FormField} field
 * @param {unknown} value
 * @param {boolean} required
 * @param {Props} props
 */
function menu(field, value, required, props) {
  const labels = choiceLabels(field);
  const empty =
    field.default == null && h("option", { value: "" }, required ? "Choose…" : (field.placeholder ?? "None"));
  const options = field.choices?.map((choice, index) => h("option", { key: choice, value: choice }, labels[index]));
  return h("select", { value: String(value ?? field.default ?? ""), required, ...props }, empty, options);
}

/**
 * Draw an input for a number or for text.
 * @param {Server.FormField} field
 * @param {Props} props
 */
function typedInput(field, props) {
  const common = { placeholder: placeholder(field), autocomplete: "off", ...props };
  if (field.kind === "number") {
    return h("input", {
      type: "number",
      min: field.minimum,
      max: field.maximum,
      step: field.whole ? 1 : "any",
      ...common,
    });
  }
  const maxlength = field.kind !== "list" && field.max_length;
  if (field.kind === "long_text") return h("textarea", { rows: 2, maxlength, ...common });
  return h("input", { inputmode: field.keypad && "decimal", maxlength, ...common });
}

/** @param {Server.FormField} field */
function placeholder(field) {
  if (field.kind === "creature") return null; // its placeholder is for the empty choice of its menu
  return field.placeholder ?? field.default ?? (field.kind === "dice" ? "like 1d8" : null);
}
