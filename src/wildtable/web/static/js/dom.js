// Virtual elements, and patching the page to match them in place, so that typing, focus and presses survive a redraw.

/** @typedef {VirtualElement | string | number} VirtualNode */

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = new Set(["value", "checked"]);

/** @type {WeakMap<Node, VirtualElement>} What each element was last patched to. */
const lastPatched = new WeakMap();

/** @type {Map<string, [tag: string, classes: string | null]>} */
const parsedSelectors = new Map();

/** An element as it should be, which `patch` turns into a real one. */
export class VirtualElement {
  /**
   * @param {string} tag
   * @param {Props} props
   * @param {VirtualNode[]} children
   */
  constructor(tag, props, children) {
    this.tag = tag;
    this.props = props;
    this.children = children;
    this.identity = `${tag} ${props.key ?? props.id ?? ""}`;
  }
}

/**
 * Make a virtual element: `h("button.primary", { onclick: go }, "Go")`. Text is never read as HTML.
 * The props may be left out. `value` and `checked` are set only when they change.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {[props?: Props<ElementFor<Selector>> | Child, ...children: Child[]]} content
 */
export function h(selector, ...content) {
  const [tag, classes] = parsedSelectors.get(selector) ?? parseSelector(selector);
  const given = /** @type {Props} */ (content[0]?.constructor === Object ? content.shift() : {});
  const props = { ...given, class: given.class ? flatten([classes, given.class]).join(" ") || null : classes };
  return new VirtualElement(tag, props, flatten(/** @type {Child[]} */ (content)));
}

/** @param {string} selector */
function parseSelector(selector) {
  const [tag, ...classes] = selector.split(".");
  /** @type {[string, string | null]} */
  const parsed = [tag || "div", classes.join(" ") || null];
  parsedSelectors.set(selector, parsed);
  return parsed;
}

/**
 * @param {readonly Child[]} children
 * @param {VirtualNode[]} flat
 */
function flatten(children, flat = []) {
  for (const child of children) {
    if (Array.isArray(child)) flatten(child, flat);
    else if (child != null && child !== "" && typeof child !== "boolean") flat.push(/** @type {VirtualNode} */ (child));
  }
  return flat;
}

/** @param {string} name The name of a symbol in icons.svg. */
export const icon = (name) => h("svg.icon", { "aria-hidden": true }, h("use", { href: `#icon-${name}` }));

/**
 * Return the element that matches a selector, and throw if there is none of that class.
 * @template {Element} [Kind=HTMLElement]
 * @param {string} selector
 * @param {new () => Kind} [kind]
 * @param {ParentNode} [root]
 */
export function element(selector, kind, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page has no ${selector}`);
  return /** @type {Kind} */ (found);
}

/**
 * Return the element that an event happened on, or null if it happened on the window or the document.
 * @param {Event} event
 */
export const targetOf = ({ target }) => (target instanceof Element ? target : null);

/**
 * Return virtual elements for a piece of HTML that the server rendered.
 * @param {string} html
 */
export function fromHtml(html) {
  /** @type {(node: Node) => Child} */
  const convert = (node) => {
    if (!(node instanceof Element)) return node instanceof Text && node.data;
    const attributes = [...node.attributes].map(({ name, value }) => [name, name === "checked" || value]);
    return h(node.localName, Object.fromEntries(attributes), [...node.childNodes].map(convert));
  };
  return [...Object.assign(document.createElement("template"), { innerHTML: html }).content.childNodes].map(convert);
}

/**
 * Make `parent`'s children match. A virtual element that is the same object as last time is skipped.
 * @param {Element} parent
 * @param {Child[]} children
 */
export const patch = (parent, ...children) => patchChildren(parent, flatten(children));

/** @param {Node} node */
const identityOfNode = (node) => (node.nodeType === Node.TEXT_NODE ? "text" : lastPatched.get(node)?.identity);

/** @param {VirtualNode} child */
const identityOfChild = (child) => (typeof child === "object" ? child.identity : "text");

/**
 * @param {Element} parent
 * @param {VirtualNode[]} children
 */
function patchChildren(parent, children) {
  let next = parent.firstChild;
  let kept = 0;
  while (next && kept < children.length && identityOfNode(next) === identityOfChild(children[kept])) {
    update(next, children[kept++]);
    next = next.nextSibling;
  }
  if (next || kept < children.length) rearrange(parent, next, children.slice(kept));
}

/**
 * Replace the nodes from `first` on with `children`, reusing those of the same identity in whatever order.
 * @param {Element} parent
 * @param {ChildNode | null} first
 * @param {VirtualNode[]} children
 */
function rearrange(parent, first, children) {
  /** @type {Map<string | undefined, ChildNode[]>} */
  const spare = new Map();
  const lastKept = first ? first.previousSibling : parent.lastChild;
  for (let node = first; node; node = node.nextSibling) {
    if (!spare.get(identityOfNode(node))?.push(node)) spare.set(identityOfNode(node), [node]);
  }
  const reused = children.map((child) => spare.get(identityOfChild(child))?.shift());
  for (const nodes of spare.values()) for (const node of nodes) node.remove();
  let next = lastKept ? lastKept.nextSibling : parent.firstChild;
  children.forEach((child, index) => {
    const node = reused[index] ?? create(parent, child);
    update(node, child);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  });
}

/**
 * @param {Element} parent
 * @param {VirtualNode} child
 */
function create(parent, child) {
  if (typeof child !== "object") return new Text();
  const isSvg = child.tag === "svg" || (parent.namespaceURI === SVG && parent.localName !== "foreignObject");
  return isSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/**
 * @param {Node} node
 * @param {VirtualNode} child It has the same identity as the node.
 */
function update(node, child) {
  if (typeof child !== "object") {
    if (node.nodeValue !== String(child)) node.nodeValue = String(child);
    return;
  }
  const before = lastPatched.get(node);
  if (before === child) return;
  lastPatched.set(node, child);
  const target = /** @type {HTMLElement} */ (node);
  const old = before?.props ?? {};
  const { props } = child;
  if (!props.foreign) patchChildren(target, child.children);
  for (const name in old) if (!(name in props)) setProp(target, name, undefined, old[name]);
  for (const name in props) {
    if (props[name] !== old[name] && name !== "key" && name !== "foreign")
      setProp(target, name, props[name], old[name]);
  }
}

/**
 * @param {HTMLElement} node
 * @param {string} name
 * @param {unknown} value
 * @param {unknown} old
 */
function setProp(node, name, value, old) {
  if (name.startsWith("on")) Reflect.set(node, name, value || null);
  else if (name === "style") setStyle(node, /** @type {Props["style"]} */ (value), /** @type {Props["style"]} */ (old));
  else if (LIVE_PROPERTIES.has(name) && node.matches("input, select, textarea")) {
    const typing = node === document.activeElement && name === "value" && Reflect.get(node, name) !== String(old ?? "");
    if (!typing) Reflect.set(node, name, value ?? "");
  } else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
}

/**
 * @param {HTMLElement} node
 * @param {Props["style"]} style
 * @param {Props["style"]} old
 */
function setStyle(node, style, old) {
  for (const name in { ...old, ...style }) node.style.setProperty(name, String(style?.[name] ?? ""));
}

/**
 * Return a form's `onsubmit`, which keeps the browser on the page and hands the form's values to `use`.
 * @param {(values: Record<string, FormDataEntryValue>) => unknown} use
 * @returns {(event: EventOn<HTMLFormElement>) => void}
 */
export const withFormValues = (use) => (event) => {
  event.preventDefault();
  use(Object.fromEntries(new FormData(event.target)));
};
