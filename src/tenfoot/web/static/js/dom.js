// A small page builder. `h` describes elements, and `patch` changes only what differs, so that focus,
// half-typed text and scroll positions survive an update. Text is only ever set as text.

const SVG = "http://www.w3.org/2000/svg";
const drawn = new WeakMap();

export const pageData = JSON.parse(document.getElementById("data").textContent);

/** h("button.btn.quiet", {onclick, key, style: {"--v": "7%"}}, ...children). The attributes can be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const attributes = children[0]?.constructor === Object ? { ...children.shift() } : {};
  attributes.class = [...classes, attributes.class].filter(Boolean).join(" ") || null;
  return new Described(tag || "div", attributes, children);
}

class Described {
  constructor(tag, attributes, children) {
    Object.assign(this, { tag, attributes, children });
  }
}

export const icon = (name, tone) =>
  h("svg.i", { class: tone, "aria-hidden": true }, h("use", { href: `#${name}` }));

export const bar = (share, kind) =>
  h("span.bar", { class: kind }, h("i", { style: { "--v": `${Math.min(1, share) * 100}%` } }));

export const dmOnly = (text = "DM only") => h("span.tag.dm", icon("hide"), text);

export const button = (label, onclick, attributes) =>
  h("button.btn", { type: "button", onclick, ...attributes }, label);

export const iconButton = (name, label, onclick, attributes) =>
  button(icon(name), onclick, { class: "quiet", "aria-label": label, title: label, ...attributes });

/** One of a few. `options` holds [value, label] pairs. */
export const segments = (label, options, chosen, choose) =>
  h(".seg", { role: "group", "aria-label": label }, options.map(([value, text]) =>
    h("button", { type: "button", "aria-pressed": value === chosen, onclick: () => choose(value) }, text)));

export function patch(parent, ...children) {
  const before = drawn.get(parent) ?? new Map();
  const after = new Map();
  if (!drawn.has(parent)) parent.replaceChildren();
  collect(children, "", after);
  for (const [key, old] of before) if (!after.has(key)) old.node.remove();
  let next = parent.firstChild;
  for (const [key, entry] of after) {
    const old = before.get(key);
    entry.node = old?.node ?? create(parent, entry.child);
    update(entry.node, old?.child, entry.child);
    if (entry.node === next) next = next.nextSibling;
    else parent.insertBefore(entry.node, next);
  }
  drawn.set(parent, after);
}

// A child is known by its key, or else by its place. One that is left out still holds its place.
function collect(children, path, into) {
  children.forEach((child, index) => {
    if (Array.isArray(child)) collect(child, `${path}${index}.`, into);
    else if (child instanceof Described) into.set(`${path}${child.tag}:${child.attributes.key ?? `#${index}`}`, { child });
    else if (child || child === 0) into.set(`${path}${index}`, { child: String(child) });
  });
}

function create(parent, child) {
  if (typeof child === "string") return document.createTextNode("");
  const inSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return inSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

function update(node, old, child) {
  if (old === child) return;
  if (typeof child === "string") {
    node.data = child;
    return;
  }
  for (const name in { ...old?.attributes, ...child.attributes }) {
    const [was, value] = [old?.attributes[name], child.attributes[name]];
    if (was !== value && name !== "key") set(node, name, value, was);
  }
  if (child.children.length || old?.children.length) patch(node, ...child.children);
}

// `value` and `checked` are set as attributes, which a browser ignores once the user has typed.
// A name that starts with a dot, such as ".value", sets the property instead.
function set(node, name, value, was) {
  if (name.startsWith("on")) node[name] = value;
  else if (name.startsWith(".")) node[name.slice(1)] = value;
  else if (name === "style") {
    for (const property in { ...was, ...value }) node.style.setProperty(property, value?.[property] ?? "");
  } else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
}

const painters = new Set();

/** Draw `describe()` into `parent` now, and again at each `redraw`. Returns a function that stops it. */
export function mount(parent, describe) {
  const paint = () => patch(parent, describe());
  painters.add(paint);
  paint();
  return () => painters.delete(paint);
}

export function redraw() {
  for (const paint of painters) paint();
}

// The second half of a double click is dropped: it would pass two minutes, or land on whatever the first
// half put under the pointer. A control that is meant to be tapped quickly has `data-repeat`.
const DOUBLE_CLICK_MS = 400;
let lastClick = -Infinity;
addEventListener("click", (event) => {
  const doubled = event.detail > 1 && event.timeStamp - lastClick < DOUBLE_CLICK_MS;
  if (doubled && event.target.closest("button:not([data-repeat])")) {
    event.stopPropagation();
    event.preventDefault();
  } else lastClick = event.timeStamp;
}, true);
