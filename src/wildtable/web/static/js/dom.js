// Describing elements, and patching the page to match in place, so that typing, focus and presses survive.

const SVG = "http://www.w3.org/2000/svg";
const LIVE = new Set(["value", "checked"]);
const shown = new WeakMap(); // element -> the description that it was last patched to

/**
 * Describe an element: `h("button.primary", { onclick: go }, "Go")`. Text is always text.
 *
 * Besides attributes, `props` takes `on...` handlers, `class` (text or a list), `style` (an object), `key` (its identity
 * among its siblings) and `foreign` (other code fills it). `value` and `checked` are set only when they change.
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const given = children[0]?.constructor === Object ? children.shift() : {};
  const props = { ...given, class: [classes, given.class].flat(2).filter(Boolean).join(" ") || null };
  return new Description(tag || "div", props, flatten(children));
}

class Description {
  constructor(tag, props, children) {
    Object.assign(this, { tag, props, children, identity: `${tag} ${props.key ?? props.id ?? ""}` });
  }
}

const flatten = (children) =>
  children.flat(Infinity).filter((child) => child != null && child !== "" && typeof child !== "boolean");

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
export function patch(parent, ...children) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const identity = node instanceof Text ? "text" : shown.get(node)?.identity;
    if (!spare.get(identity)?.push(node)) spare.set(identity, [node]);
  }
  const pairs = flatten(children).map((child) => [child, spare.get(child.identity ?? "text")?.shift()]);
  for (const nodes of spare.values()) for (const node of nodes) node.remove();
  let next = parent.firstChild;
  for (const [child, old] of pairs) {
    const node = old ?? create(parent, child);
    if (child instanceof Description) update(node, child);
    else if (node.data !== String(child)) node.data = child;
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
  const before = shown.get(node);
  if (before === description) return;
  shown.set(node, description);
  const [old, props] = [before?.props ?? {}, description.props];
  if (!props.foreign) patch(node, description.children);
  for (const name in { ...old, ...props }) {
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

/** `make`, answering with its last result for as long as its arguments are the same data. */
export function remembered(make) {
  let last, result;
  return (...parts) => {
    const now = JSON.stringify(parts);
    if (now !== last) [last, result] = [now, make(...parts)];
    return result;
  };
}
