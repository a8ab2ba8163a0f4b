/**
 * Screens are functions from state to a tree of `h(...)`; this brings the document in line with
 * that tree, keeping focus and scroll. A string only ever becomes a text node, never markup.
 */

/** @typedef {Record<string, any>} Props */
/** @typedef {{tag: string, props: Props, children: (Tree | string)[]}} Tree */
/** @typedef {Tree | string | number | false | null | undefined | Contents} Content */
/** @typedef {Content[]} Contents */

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = new Set(["value", "checked"]);

/** @type {WeakMap<Node, Tree>} */
const drawn = new WeakMap();
let draw = () => {};
let report = (/** @type {unknown} */ _error) => {};
let due = false;

/**
 * @param {string} selector A tag and its classes, like `button.primary`.
 * @param {Props} [props] Attributes and `on…` handlers; also `key`, and `mounted(element)`.
 * @param {Content[]} content
 * @returns {Tree}
 */
export function h(selector, props = {}, ...content) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, props.class].flat().filter(Boolean).join(" ");
  return { tag, props: { ...props, class: names || undefined }, children: flatten(content) };
}

/**
 * @param {Element} root
 * @param {() => Content} view
 * @param {(error: unknown) => void} onError Told of whatever an action throws.
 */
export function mount(root, view, onError) {
  draw = () => patchChildren(root, flatten([view()]));
  report = onError;
  draw();
}

export function repaint() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

/**
 * Runs an action, and repaints as it starts and as it ends. Every handler goes through here.
 * @param {() => unknown} action
 */
export async function act(action) {
  try {
    const running = action();
    repaint();
    await running;
  } catch (error) {
    report(error);
  }
  repaint();
}

/**
 * @param {Content[]} content
 * @returns {(Tree | string)[]}
 */
function flatten(content) {
  return content.flatMap((item) => {
    if (Array.isArray(item)) return flatten(item);
    if (typeof item === "number") return [String(item)];
    return item ? [item] : [];
  });
}

/** @param {Tree | string | undefined} tree */
function identity(tree) {
  return typeof tree === "object" ? `${tree.tag} ${tree.props.key ?? ""}` : "";
}

/**
 * @param {Element} parent
 * @param {(Tree | string)[]} children
 */
function patchChildren(parent, children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const id = node instanceof Text ? "" : identity(drawn.get(node)) || "foreign";
    spare.set(id, [...(spare.get(id) ?? []), node]);
  }
  const nodes = children.map((child) => spare.get(identity(child))?.shift());
  for (const node of [...spare.values()].flat()) node.remove();
  children.forEach((child, index) => {
    const node = nodes[index] ?? create(child, parent);
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index]);
    if (typeof child !== "string") patch(/** @type {Element} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
  });
}

/**
 * @param {Tree | string} child
 * @param {Element} parent
 */
function create(child, parent) {
  if (typeof child === "string") return document.createTextNode(child);
  return child.tag === "svg" || parent.namespaceURI === SVG
    ? document.createElementNS(SVG, child.tag)
    : document.createElement(child.tag);
}

/**
 * @param {Element} element
 * @param {Tree} tree
 */
function patch(element, tree) {
  const old = drawn.get(element);
  drawn.set(element, tree);
  patchChildren(element, tree.children);
  for (const name of Object.keys({ ...old?.props, ...tree.props })) {
    if (tree.props[name] !== old?.props[name]) setProp(element, name, tree.props[name]);
  }
  if (!old) tree.props.mounted?.(element);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {any} value
 */
function setProp(element, name, value) {
  if (name === "key" || name === "mounted") return;
  if (name.startsWith("on")) {
    Reflect.set(element, name, value && ((/** @type {Event} */ e) => void act(() => value(e))));
  } else if (LIVE_PROPERTIES.has(name)) {
    Reflect.set(element, name, value ?? "");
  } else if (value === undefined || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, String(value));
  }
}
