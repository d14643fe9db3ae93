// A form for any JSON Schema that the books' shapes give. What is left empty is left out, so it keeps its default.

import { h, icon, patch } from "/static/js/dom.js";
import { ask } from "/static/js/notices.js";
import { iconButton, refusalOf, worded } from "./frame.js";

const LONG_TEXT = 500;

const isList = ({ type }) => type === "array";
const isTable = ({ properties }) => Boolean(properties);
const isMap = (schema) => schema.type === "object" && !isTable(schema);
const isNumber = ({ type }) => type === "integer" || type === "number";
const isLong = ({ maxLength }) => maxLength > LONG_TEXT;
const isFlag = ({ type }) => type === "boolean";
const isGroup = (schema) => isList(schema) || schema.type === "object";

/** A new value to fill in. A list that needs items has them. */
export function blank(schema) {
  if (isList(schema)) return Array.from({ length: schema.minItems ?? 0 }, () => blank(schema.items));
  if (schema.type !== "object") return undefined;
  return Object.fromEntries((schema.required ?? []).map((key) => [key, blank(schema.properties[key])]));
}

/** The control for one number, word or choice. `set` gets the new value, or undefined for an empty one. */
export function control(schema, value, set, { on = "oninput", ...props } = {}) {
  if (isFlag(schema)) return h("input", { ...props, required: false, type: "checkbox", checked: value ?? schema.default, onchange: ({ target }) => set(target.checked) });
  if (schema.enum) {
    const { enum: choices, default: usual } = schema;
    return h("select", { ...props, value: String(value ?? usual ?? ""), onchange: ({ target }) => set(choices.find((choice) => String(choice) === target.value)) },
      usual === undefined && h("option", { value: "" }, props.required ? "Choose…" : "None"),
      choices.map((choice) => h("option", { value: choice }, worded(String(choice)))));
  }
  const numeric = (text) => isNumber(schema) || (schema.anyOf?.some(isNumber) && /^-?\d+(\.\d+)?$/.test(text));
  const typed = ({ target: { value: text } }) => set(text === "" ? undefined : numeric(text) ? Number(text) : text);
  const shared = { placeholder: schema.default ?? (schema.examples && `like ${schema.examples[0]}`), ...props, value, [on]: typed };
  if (isNumber(schema)) return h("input", { ...shared, type: "number", min: schema.minimum, max: schema.maximum, step: schema.type === "number" ? "any" : 1 });
  return h(isLong(schema) ? "textarea" : "input", { ...shared, rows: 2, maxlength: schema.maxLength, autocomplete: "off" });
}

class Form {
  memory = new WeakMap(); // for a table, the keys that it shows; for a map, its pairs

  constructor(schema, value, suggestions) {
    Object.assign(this, { schema, value, suggestions });
  }

  draw() {
    patch(document.getElementById("form"),
      this.table(this.schema, this.value, true),
      Object.entries(this.suggestions).map(([kind, names]) => h("datalist", { id: `names-${kind}` }, names.map((value) => h("option", { value })))));
  }

  /** A handler that makes a change to the form's shape. */
  redrawing(change) {
    return (...given) => {
      change(...given);
      this.draw();
    };
  }

  /** The outermost table shows every field. Nested ones show what they need or have, and offer the rest. */
  table({ properties, required }, value, whole = false) {
    const opened = this.remembered(value, () => new Set(Object.keys(value)));
    const few = Object.keys(properties).length <= 4;
    const shows = (key) => required.includes(key) || opened.has(key) || ((whole || few) && !isGroup(properties[key]));
    const rank = (key) => (isLong(properties[key]) ? 3 : isGroup(properties[key]) ? 2 : isFlag(properties[key]) ? 1 : 0);
    const keys = Object.keys(properties);
    const band = (style, ...ranks) => {
      const some = keys.filter((key) => shows(key) && ranks.includes(rank(key)));
      return some.length > 0 && h(style, { key: style }, some.map((key) => this.field(key, properties[key], value, required.includes(key), opened)));
    };
    const offer = (key) => h("button.small.ghost", { type: "button", key, "aria-label": `More: ${worded(key)}`, title: properties[key].description, onclick: this.redrawing(() => this.open(key, properties[key], value, opened)) }, icon("plus"), worded(key));
    const offered = keys.filter((key) => !shows(key));
    const [fields, prose] = [band(".fields", 0), band(".stack.prose", 3)];
    return [
      fields || prose, band(".fields.flags", 1), band(".stack.groups", 2),
      offered.length > 0 && h(".row.tight.offers", { key: "offers" }, h("span.hint", "More:"), offered.map(offer)),
      fields && prose,
    ];
  }

  open(key, schema, value, opened) {
    opened.add(key);
    if (isList(schema)) value[key] = schema.items.enum ? [] : [blank(schema.items)];
    else if (isGroup(schema)) value[key] = isMap(schema) ? { "": blank(schema.additionalProperties) } : blank(schema);
    else if (isFlag(schema)) value[key] = !schema.default;
  }

  field(key, schema, table, required, opened) {
    const [label, hint] = [worded(key), schema.description && h("small.hint", schema.description)];
    const set = (value) => (table[key] = value);
    if (isGroup(schema)) {
      const close = this.redrawing(() => opened.delete(key) && delete table[key]);
      return h("fieldset.group", { key, "aria-label": label },
        h(".row.nowrap", h("span.grow", h("strong", label), " ", hint), !required && iconButton("close", `Leave out ${label}`, close)),
        this.part(key, schema, (table[key] ??= blank(schema)), set));
    }
    const input = control(schema, table[key], set, { required, list: this.listFor(key, schema), "aria-label": label });
    return isFlag(schema) ? h("label.check", { key }, input, h("span", label, hint)) : h("label.field", { key }, label, input, hint);
  }

  part(key, schema, value, set, described = schema) {
    if (isTable(schema)) return h(".stack.nested", this.table(schema, value));
    if (isList(schema)) return schema.items.enum ? this.choices(schema, value) : this.list(key, schema, value);
    if (isMap(schema)) return this.map(key, schema, value);
    return control(schema, value, set, { required: true, list: described && this.listFor(key, described), "aria-label": worded(key) });
  }

  choices({ items }, chosen) {
    const toggle = (choice) => (chosen.includes(choice) ? chosen.splice(chosen.indexOf(choice), 1) : chosen.push(choice));
    return h(".row.tight", items.enum.map((choice) =>
      h("button.small", { type: "button", "aria-pressed": chosen.includes(choice), onclick: this.redrawing(() => toggle(choice)) }, worded(String(choice)))));
  }

  list(key, schema, items) {
    const { items: each, minItems = 0, maxItems = Infinity } = schema;
    return h(isGroup(each) ? ".stack" : ".row", { key: items.length },
      items.map((item, index) => h(".item", { class: isGroup(each) && "well" },
        h(".grow", this.part(key, each, item, (value) => (items[index] = value), schema)),
        items.length > minItems && iconButton("trash", `Remove ${index + 1} of ${worded(key)}`, this.redrawing(() => items.splice(index, 1))))),
      items.length < maxItems && this.adder(key, () => items.push(blank(each))));
  }

  /** Values by names of the Designer's choosing. They are edited as pairs, since a half-typed name may be another's. */
  map(key, { propertyNames: names, additionalProperties: each }, value) {
    const pairs = this.remembered(value, () => Object.entries(value));
    const changing = (change) => (...given) => {
      change(...given);
      for (const name of Object.keys(value)) delete value[name];
      Object.assign(value, Object.fromEntries(pairs));
    };
    return h(".stack", { key: pairs.length },
      pairs.map((pair, index) => h(".item.pair", { class: isGroup(each) && "well" },
        control(names, pair[0], changing((name) => (pair[0] = name)), { required: true, placeholder: "Name", "aria-label": `Name in ${worded(key)}` }),
        h(".grow", this.part(key, each, pair[1], changing((item) => (pair[1] = item)), null)),
        iconButton("trash", `Remove ${index + 1} of ${worded(key)}`, this.redrawing(changing(() => pairs.splice(index, 1)))))),
      this.adder(key, () => pairs.push(["", blank(each)])));
  }

  remembered(value, first) {
    return this.memory.get(value) ?? this.memory.set(value, first()).get(value);
  }

  adder(key, add) {
    return h("div", h("button.small", { type: "button", "aria-label": `Add to ${worded(key)}`, onclick: this.redrawing(add) }, icon("plus"), "Add"));
  }

  /** Names to suggest: those of the kind that a field's key, or else its description, speaks of. */
  listFor(key, { description = "", type }) {
    const kindIn = (text) => Object.keys(this.suggestions).find((kind) => text.toLowerCase().includes(kind));
    const kind = !isNumber({ type }) && (kindIn(key) ?? kindIn(description));
    return kind ? `names-${kind}` : null;
  }
}

/** Edit a copy of `value` in a dialog, which stays open until `path` takes `body(edited)` or it is cancelled. */
export function edit(title, schema, value, path, body, suggestions = {}) {
  const form = new Form(schema, structuredClone(value), suggestions);
  const answer = ask(title, h(".stack.form", { id: "form", foreign: true }), { accept: "Save", wide: true, submit: () => refusalOf(path, body(form.value)) });
  form.draw();
  document.querySelector("#form :is(input, textarea)")?.focus();
  return answer;
}
