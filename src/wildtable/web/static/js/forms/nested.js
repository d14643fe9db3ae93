// A form whose fields may be groups, lists and maps of other fields. It lays them out, and inputs.js draws each input.
//
// All that the user has done is in the form's draft, which is plain JSON. A draft is like the value that it stands for,
// except in two ways. An input that is shown but empty is null. A map is a list of pairs, since a half-typed name may
// be the same as another.

import { h, icon, patch } from "../dom.js";
import { iconButton } from "../icon-buttons.js";
import { choiceLabels, drawInput } from "./inputs.js";
import { pictureInput } from "./picture-input.js";

/** @typedef {Server.FormField} Field */
/** @typedef {Record<string, unknown>} Group */
/** @typedef {[name: unknown, item: unknown]} Pair */

const MOST_ALWAYS_SHOWN = 4; // a group with more fields than this shows only those that it needs or has

/** @param {Field} field */
const isNested = ({ kind }) => kind === "group" || kind === "list" || kind === "map";

/** @param {Field} field */
const nameOf = ({ name = "" }) => name;

/** @param {Field} field A list or a map. */
const itemOf = ({ item }) => /** @type {Field} */ (item);

/**
 * Return the draft for a value. Without a value, it is an empty one that has the fields and items that are required.
 * @param {Field} field
 * @param {unknown} [value]
 * @returns {unknown}
 */
function toDraft(field, value) {
  if (field.kind === "list") {
    const items = /** @type {unknown[]} */ (value ?? Array.from({ length: field.min_length ?? 0 }));
    return items.map((item) => toDraft(itemOf(field), item));
  }
  if (field.kind === "map")
    return Object.entries(value ?? {}).map(([name, item]) => [name, toDraft(itemOf(field), item)]);
  if (field.kind !== "group") return value ?? null;
  const group = { .../** @type {Group} */ (value) };
  for (const each of field.fields ?? []) {
    if (each.required || nameOf(each) in group) group[nameOf(each)] = toDraft(each, group[nameOf(each)]);
  }
  return group;
}

/**
 * Return the value that a draft stands for. Empty inputs are left out, so that their fields keep their defaults.
 * @param {Field | undefined} field
 * @param {unknown} draft
 * @returns {unknown}
 */
function toValue(field, draft) {
  if (field?.kind === "list") return /** @type {unknown[]} */ (draft).map((item) => toValue(itemOf(field), item));
  if (field?.kind !== "map" && field?.kind !== "group") return draft;
  const pairs = field.kind === "map" ? /** @type {Pair[]} */ (draft) : Object.entries(/** @type {Group} */ (draft));
  /** @param {unknown} name */
  const fieldFor = (name) => field.item ?? field.fields?.find((each) => each.name === name);
  const filled = pairs.filter(([, item]) => item !== null);
  return Object.fromEntries(filled.map(([name, item]) => [name, toValue(fieldFor(name), item)]));
}

/**
 * Return the draft of an optional field that the user has just asked for: one item to fill in, or a switch turned over.
 * @param {Field} field
 */
function addedDraft(field) {
  if (field.kind === "list") return itemOf(field).kind === "choice" ? [] : [toDraft(itemOf(field))];
  if (field.kind === "map") return [["", toDraft(itemOf(field))]];
  return field.kind === "checkbox" ? !field.default : toDraft(field);
}

export class NestedForm {
  /**
   * Draw a form for a copy of `value` inside `root`.
   * @param {HTMLElement} root
   * @param {Field[]} fields
   * @param {Group} value
   * @param {string} picturesUrl Where a picture field uploads its file, and gets it back from.
   */
  constructor(root, fields, value, picturesUrl) {
    this.root = root;
    this.picturesUrl = picturesUrl;
    /** @type {Field} */
    this.field = { kind: "group", label: "", fields };
    this.draft = /** @type {Group} */ (toDraft(this.field, value));
    this.#redraw();
  }

  get value() {
    return /** @type {Group} */ (toValue(this.field, this.draft));
  }

  /** Return the draft, for form-draft.js to keep. */
  read() {
    return this.draft;
  }

  /** @param {unknown} draft One that `read` returned. */
  write(draft) {
    this.draft = /** @type {Group} */ (draft);
    patch(this.root); // every input is made anew, since one that was typed in keeps its text through a redraw
    this.#redraw();
  }

  #redraw() {
    patch(this.root, this.#group(this.field, this.draft, "form"));
  }

  /**
   * Return a handler that adds to the draft or removes from it, and then draws the form again.
   * @param {() => unknown} change
   */
  #reshaping(change) {
    return () => {
      change();
      this.#redraw();
    };
  }

  /**
   * Draw a group's short inputs, its checkboxes, its nested fields, buttons for the fields not shown, and long text.
   * @param {Field} group
   * @param {Group} draft
   * @param {string} path
   * @returns {Child}
   */
  #group(group, draft, path) {
    const fields = group.fields ?? [];
    const showsEveryInput = group === this.field || fields.length <= MOST_ALWAYS_SHOWN;
    const shown = fields.filter((field) => nameOf(field) in draft || (showsEveryInput && !isNested(field)));
    /** @type {(selector: string, belongs: (field: Field) => boolean) => Child} */
    const section = (selector, belongs) => {
      const drawn = shown.filter(belongs).map((field) => this.#labelled(field, draft, `${path}.${field.name}`));
      return drawn.length > 0 && h(selector, { key: selector }, drawn);
    };
    const short = section(".fields", (field) => !isNested(field) && !["checkbox", "long_text"].includes(field.kind));
    const long = section(".stack.prose", ({ kind }) => kind === "long_text");
    const more = fields.filter((field) => !shown.includes(field)).map((field) => this.#moreButton(field, draft));
    return [
      short || long,
      section(".fields.flags", ({ kind }) => kind === "checkbox"),
      section(".stack.groups", isNested),
      more.length > 0 && h(".row.tight.more-fields", { key: "more" }, h("span.hint", "More:"), more),
      short && long,
    ];
  }

  /**
   * @param {Field} field
   * @param {Group} group
   */
  #moreButton(field, group) {
    const onclick = this.#reshaping(() => {
      group[nameOf(field)] = addedDraft(field);
    });
    const props = { type: "button", key: field.name, "aria-label": `More: ${field.label}`, title: field.help, onclick };
    return h("button.small.ghost", props, icon("plus"), field.label);
  }

  /**
   * Draw one field of a group, with its label and help.
   * @param {Field} field
   * @param {Group} group
   * @param {string} path
   */
  #labelled(field, group, path) {
    const { label, required = false } = field;
    const key = nameOf(field);
    const help = field.help && h("small.hint", field.help);
    const content = this.#content(field, group, key, path, required);
    if (field.kind === "checkbox") return h("label.check", { key }, content, h("span", label, help));
    if (field.kind === "picture") return h(".field", { key }, label, content, help);
    if (!isNested(field)) return h("label.field", { key }, label, content, help);
    const leaveOut = this.#reshaping(() => delete group[key]);
    const heading = h("span.grow", h("strong", label), " ", help);
    const top = h(".row.nowrap", heading, !required && iconButton("close", `Leave out ${label}`, leaveOut));
    return h("fieldset.group", { key, "aria-label": label }, top, content);
  }

  /**
   * Draw the input or inputs for the part of the draft that is at `holder[key]`.
   * @param {Field} field
   * @param {Group | unknown[]} holder
   * @param {string | number} key
   * @param {string} path
   * @param {boolean} [required]
   * @param {Props} [attributes]
   * @returns {Child}
   */
  #content(field, holder, key, path, required = true, attributes = { "aria-label": field.label }) {
    const draft = Reflect.get(holder, key);
    if (field.kind === "group") return h(".stack.nested", this.#group(field, draft, path));
    if (field.kind === "map") return this.#map(field, draft, path);
    if (field.kind === "picture") {
      return pictureInput(field, draft, this.picturesUrl, (file) => {
        Reflect.set(holder, key, file);
        this.#redraw();
        this.root.dispatchEvent(new Event("change", { bubbles: true }));
      });
    }
    if (field.kind === "list") {
      return itemOf(field).kind === "choice" ? this.#toggles(itemOf(field), draft) : this.#list(field, draft, path);
    }
    return drawInput(field, draft, path, { required, attributes, onValue: (value) => Reflect.set(holder, key, value) });
  }

  /**
   * Draw a list of choices as a button for each.
   * @param {Field} item
   * @param {unknown[]} chosen
   */
  #toggles(item, chosen) {
    const labels = choiceLabels(item);
    const buttons = item.choices?.map((choice, index) => {
      const pressed = chosen.includes(choice);
      const onclick = this.#reshaping(() => (pressed ? chosen.splice(chosen.indexOf(choice), 1) : chosen.push(choice)));
      return h("button.small", { type: "button", "aria-pressed": pressed, onclick }, labels[index]);
    });
    return h(".row.tight", buttons);
  }

  /**
   * @param {Field} list
   * @param {unknown[]} items
   * @param {string} path
   */
  #list(list, items, path) {
    const item = itemOf(list);
    const rows = items.map((_, index) => {
      const content = h(".grow", this.#content(item, items, index, `${path}.${index}`));
      const remove = items.length > (list.min_length ?? 0) && this.#removeButton(list, items, index);
      return h(".item", { class: isNested(item) && "well" }, content, remove);
    });
    const add = items.length < (list.max_length ?? Infinity) && this.#addButton(list, () => items.push(toDraft(item)));
    return h(isNested(item) ? ".stack" : ".row", { key: items.length }, rows, add);
  }

  /**
   * @param {Field} map
   * @param {Pair[]} pairs
   * @param {string} path
   */
  #map(map, pairs, path) {
    const item = itemOf(map);
    const nameAttributes = { placeholder: "Name", "aria-label": `Name in ${map.label}` };
    const rows = pairs.map((pair, index) => {
      const name = this.#content(
        /** @type {Field} */ (map.key),
        pair,
        0,
        `${path}.${index}.name`,
        true,
        nameAttributes,
      );
      const content = h(".grow", this.#content(item, pair, 1, `${path}.${index}`));
      return h(".item.pair", { class: isNested(item) && "well" }, name, content, this.#removeButton(map, pairs, index));
    });
    const add = this.#addButton(map, () => pairs.push(["", toDraft(item)]));
    return h(".stack", { key: pairs.length }, rows, add);
  }

  /**
   * @param {Field} field
   * @param {() => unknown} add
   */
  #addButton({ label }, add) {
    const props = { type: "button", "aria-label": `Add to ${label}`, onclick: this.#reshaping(add) };
    return h("div", h("button.small", props, icon("plus"), "Add"));
  }

  /**
   * @param {Field} field
   * @param {unknown[]} items
   * @param {number} index
   */
  #removeButton({ label }, items, index) {
    const remove = this.#reshaping(() => items.splice(index, 1));
    return iconButton("trash", `Remove ${index + 1} of ${label}`, remove);
  }
}
