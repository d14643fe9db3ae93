// Describing elements, and patching the page to match in place, so that typing, focus and presses survive.

const SVG = "http://www.w3.org/2000/svg";
const LIVE = new Set(["value", "checked"]);
const shown = new WeakMap(); // element -> the description that it was last patched to
const selectors = new Map(); // "a.b.c" -> its tag and classes

/**
 * Describe an element: `h("button.primary", { onclick: go }, "Go")`. Text is always text.
 *
 * Besides attributes, `props` takes `on...` handlers, `class` (text or a list), `style` (an object), `key` (its identity
 * among its siblings) and `foreign` (other code fills it). `value` and `checked` are set only when they change.
 */
export function h(selector, ...children) {
  const [tag, classes] = selectors.get(selector) ?? parse(selector);
  const given = children[0]?.constructor === Object ? children.shift() : {};
  const props = { ...given, class: given.class ? flatten([classes, given.class]).join(" ") || null : classes };
  return new Description(tag, props, flatten(children));
}

function parse(selector) {
  const [tag, ...classes] = selector.split(".");
  return selectors.set(selector, [tag || "div", classes.join(" ") || null]).get(selector);
}

class Description {
  constructor(tag, props, children) {
    this.tag = tag;
    this.props = props;
    this.children = children;
    this.identity = `${tag} ${props.key ?? props.id ?? ""}`;
  }
}

function flatten(children, flat = []) {
  for (const child of children) {
    if (Array.isArray(child)) flatten(child, flat);
    else if (child != null && child !== "" && typeof child !== "boolean") flat.push(child);
  }
  return flat;
}

export const icon = (name) => h("svg.icon", { "aria-hidden": true }, h("use", { href: `#icon-${name}` }));

/** Descriptions of a piece of HTML that the server rendered. */
export function fromHtml(html) {
  const describe = (node) =>
    node instanceof Element
      ? h(node.localName, Object.fromEntries([...node.attributes].map(attribute)), [...node.childNodes].map(describe))
      : node instanceof Text && node.data;
  const attribute = ({ name, value }) => [name, name === "checked" || value];
  return [...Object.assign(document.createElement("template"), { innerHTML: html }).content.childNodes].map(describe);
}

/** Make `parent`'s children match. A description that is the very one of last time is skipped. */
export const patch = (parent, ...children) => fill(parent, flatten(children));

const identityOf = (node) => (node.nodeType === Node.TEXT_NODE ? "text" : shown.get(node)?.identity);

function fill(parent, children) {
  let [next, kept] = [parent.firstChild, 0];
  for (; next && kept < children.length && identityOf(next) === (children[kept].identity ?? "text"); next = next.nextSibling) {
    update(next, children[kept++]);
  }
  if (next || kept < children.length) rearrange(parent, next, children.slice(kept));
}

/** From `first` on, nodes are reused by their identities, in whatever order. */
function rearrange(parent, first, children) {
  const [spare, last] = [new Map(), first ? first.previousSibling : parent.lastChild];
  for (let node = first; node; node = node.nextSibling) {
    if (!spare.get(identityOf(node))?.push(node)) spare.set(identityOf(node), [node]);
  }
  const pairs = children.map((child) => [child, spare.get(child.identity ?? "text")?.shift()]);
  for (const nodes of spare.values()) for (const node of nodes) node.remove();
  let next = last ? last.nextSibling : parent.firstChild;
  for (const [child, old] of pairs) {
    const node = old ?? create(parent, child);
    update(node, child);
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function create(parent, { tag }) {
  if (!tag) return new Text();
  const drawn = tag === "svg" || (parent.namespaceURI === SVG && parent.localName !== "foreignObject");
  return drawn ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function update(node, description) {
  if (!description.tag) {
    if (node.data !== String(description)) node.data = description;
    return;
  }
  const before = shown.get(node);
  if (before === description) return;
  shown.set(node, description);
  const [old, props] = [before?.props ?? {}, description.props];
  if (!props.foreign) fill(node, description.children);
  for (const name in old) if (!(name in props)) assign(node, name, undefined, old[name]);
  for (const name in props) {
    if (props[name] !== old[name] && name !== "key" && name !== "foreign") assign(node, name, props[name], old[name]);
  }
}

function assign(node, name, value, old) {
  if (name.startsWith("on")) node[name] = value || null;
  else if (name === "style") for (const key in { ...old, ...value }) node.style.setProperty(key, value?.[key] ?? "");
  else if (LIVE.has(name) && node.matches("input, select, textarea")) {
    const typing = node === document.activeElement && name === "value" && node.value !== String(old ?? "");
    if (!typing) node[name] = value ?? "";
  } else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
}

function same(a, b) {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || a.constructor !== b.constructor) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], b[key]));
}

/** `make`, answering with its last result for as long as its arguments are the same data. It must read nothing else. */
export function remembered(make) {
  let last, result;
  return (...parts) => {
    if (!same(parts, last)) result = make(...parts);
    last = parts;
    return result;
  };
}

/** The same for each of a list's items, which are given as `[key, ...arguments]`. Those that have gone are forgotten. */
export function rememberedEach(make) {
  let makers = new Map();
  return (items) => {
    makers = new Map(items.map(([key]) => [key, makers.get(key) ?? remembered(make)]));
    return items.map(([key, ...parts]) => makers.get(key)(...parts));
  };
}
