// A small page builder. `h` describes elements, and `patch` changes only what differs, so that focus,
// half-typed text and scroll positions survive an update. Text is only ever set as text.

/** @typedef {Described | string | number | boolean | null | undefined | Child[]} Child */

/**
 * @typedef {{
 *   [name: string]: unknown,
 *   onclick?: (event: MouseEvent & { currentTarget: HTMLElement }) => unknown,
 *   oninput?: (event: Event & { target: HTMLInputElement }) => unknown,
 *   onchange?: (event: Event & { target: HTMLInputElement }) => unknown,
 *   onsubmit?: (event: SubmitEvent & { target: HTMLFormElement }) => unknown,
 * }} Attributes
 */

/**
 * One child as last drawn: its key, its description, its node, and the slots inside it.
 * @typedef {{ key: string | number, child: any, node: any, inside: Slot[] }} Slot
 */

const SVG = "http://www.w3.org/2000/svg";
/** @type {Attributes} */
const NONE = {};
/** @type {Slot[]} */
const NO_SLOTS = [];
const drawn = new WeakMap();
const selectors = new Map();

export const pageData = JSON.parse(document.getElementById("data")?.textContent ?? "null");

/**
 * h("button.btn.quiet", {onclick, key, style: {"--v": "7%"}}, ...children). The attributes can be left out.
 * @param {string} selector
 * @param {(Child | Attributes)[]} given
 */
export function h(selector, ...given) {
  const children = /** @type {Child[]} */ (given);
  if (!selectors.has(selector)) {
    const [tag, ...classes] = selector.split(".");
    selectors.set(selector, { tag: tag || "div", plain: { class: classes.join(" ") || null } });
  }
  const { tag, plain } = selectors.get(selector);
  if (children[0]?.constructor !== Object) return new Described(tag, plain, children);
  const own = /** @type {Attributes} */ (given.shift());
  const classes = plain.class && own.class ? `${plain.class} ${own.class}` : (plain.class ?? (own.class || null));
  return new Described(tag, { ...own, class: classes }, children);
}

class Described {
  /**
   * @param {string} tag
   * @param {Attributes} attributes
   * @param {Child[]} children
   */
  constructor(tag, attributes, children) {
    this.tag = tag;
    this.attributes = attributes;
    this.children = children;
  }
}

/** @type {(name: string, tone?: string | false | null) => Described} */
export const icon = (name, tone) => h("svg.i", { class: tone, "aria-hidden": true }, h("use", { href: `#${name}` }));

/** @type {(share: number, kind?: string | false | null) => Described} */
export const bar = (share, kind) =>
  h("span.bar", { class: kind }, h("i", { style: { "--v": `${Math.min(1, share) * 100}%` } }));

export const dmOnly = (text = "DM only") => h("span.tag.dm", icon("hide"), text);

/** @type {(label: Child, onclick: Attributes["onclick"], attributes?: Attributes) => Described} */
export const button = (label, onclick, attributes) =>
  h("button.btn", { type: "button", onclick, ...attributes }, label);

/** @type {(name: string, label: string, onclick: Attributes["onclick"], attributes?: Attributes) => Described} */
export const iconButton = (name, label, onclick, attributes) =>
  button(icon(name), onclick, { class: "quiet", "aria-label": label, title: label, ...attributes });

/** @type {(label: Child, on: boolean, change: (on: boolean) => unknown) => Described} */
export const tick = (label, on, change) =>
  h(
    "label.tick",
    h("input", { type: "checkbox", ".checked": on, onchange: ({ target }) => change(target.checked) }),
    label,
  );

/**
 * One of a few. `options` holds [value, label] pairs.
 * @type {<T>(label: string, options: [T, Child][], chosen: T, choose: (value: T) => unknown) => Described}
 */
export const segments = (label, options, chosen, choose) =>
  h(
    ".seg",
    { role: "group", "aria-label": label },
    options.map(([value, text]) =>
      h("button", { type: "button", "aria-pressed": value === chosen, onclick: () => choose(value) }, text),
    ),
  );

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, ...children) {
  if (!drawn.has(parent)) parent.replaceChildren();
  drawn.set(parent, reconcile(parent, drawn.get(parent) ?? [], children));
}

/**
 * @param {Element} parent
 * @param {Slot[]} before
 * @param {Child[]} children
 */
function reconcile(parent, before, children) {
  const after = slotsFor(children, "", []);
  if (after.length === before.length && after.every((slot, index) => alike(slot, before[index]))) {
    for (let index = 0; index < after.length; index++) update(after[index], before[index]);
    return after;
  }
  const old = new Map(before.map((slot) => [slot.key, slot]));
  const matches = after.map((slot) => {
    const match = old.get(slot.key);
    return match && alike(slot, match) && old.delete(slot.key) ? match : undefined;
  });
  // What has gone is removed first, so that what stays is not moved, which would take its focus.
  const kept = new Set(matches);
  for (const slot of before) if (!kept.has(slot)) slot.node.remove();
  let next = parent.firstChild;
  after.forEach((slot, index) => {
    update(slot, matches[index] ?? { node: create(parent, slot.child), inside: [] });
    if (slot.node === next) next = slot.node.nextSibling;
    else parent.insertBefore(slot.node, next);
  });
  return after;
}

/** @type {(one: Slot, other: Slot) => boolean} */
const alike = (one, other) => one.key === other.key && one.child.tag === other.child.tag;

/**
 * A child is known by its key, or else by its place. One that is left out still holds its place.
 * @param {Child[]} children
 * @param {string} path
 * @param {Slot[]} slots
 */
function slotsFor(children, path, slots) {
  for (let index = 0; index < children.length; index++) {
    const child = children[index];
    if (Array.isArray(child)) slotsFor(child, `${path}${index}.`, slots);
    else if (child || child === 0) {
      const given = child instanceof Described ? child.attributes.key : null;
      const key = given != null ? `${path}:${given}` : path ? path + index : index;
      slots.push({ key, child: child instanceof Described ? child : String(child), node: null, inside: NO_SLOTS });
    }
  }
  return slots;
}

/**
 * @param {Element} parent
 * @param {Described | string} child
 */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode("");
  const inSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return inSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/**
 * @param {Slot} slot
 * @param {Pick<Slot, "node" | "inside"> & Partial<Slot>} before
 */
function update(slot, { child: old, node, inside }) {
  const { child } = slot;
  slot.node = node;
  slot.inside = inside;
  if (old === child) return;
  if (typeof child === "string") {
    node.data = child;
    return;
  }
  const was = old?.attributes ?? NONE;
  const now = child.attributes;
  for (const name in was) if (!(name in now) && name !== "key") set(node, name, null, was[name]);
  for (const name in now) if (now[name] !== was[name] && name !== "key") set(node, name, now[name], was[name]);
  if (child.children.length || inside.length) slot.inside = reconcile(node, inside, child.children);
}

/**
 * `value` and `checked` are set as attributes, which a browser ignores once the user has typed.
 * A name that starts with a dot, such as ".value", sets the property instead.
 * @param {any} node
 * @param {string} name
 * @param {any} value
 * @param {any} was
 */
function set(node, name, value, was) {
  if (name.startsWith("on")) node[name] = value;
  else if (name.startsWith(".")) node[name.slice(1)] = value;
  else if (name === "style") {
    for (const property in { ...was, ...value }) node.style.setProperty(property, value?.[property] ?? "");
  } else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
}

const painters = new Set();

/**
 * Draw `describe()` into `parent` now, and again at each `redraw`. Returns a function that stops it.
 * @param {Element} parent
 * @param {() => Child} describe
 */
export function mount(parent, describe) {
  const paint = () => patch(parent, describe());
  painters.add(paint);
  paint();
  return () => painters.delete(paint);
}

/** @type {{wanted: boolean} | null} */
let putOff = null;

export function redraw() {
  if (putOff) putOff.wanted = true;
  else for (const paint of painters) paint();
}

/**
 * However often `work` asks for a redraw, there is one, after it.
 * @param {() => void} work
 */
export function drawOnce(work) {
  const asked = { wanted: false };
  putOff = asked;
  try {
    work();
  } finally {
    putOff = null;
  }
  if (asked.wanted) redraw();
}

// The second half of a double click is dropped: it would pass two minutes, or land on whatever the first
// half put under the pointer. A control that is meant to be tapped quickly has `data-repeat`.
const DOUBLE_CLICK_MS = 350;
let lastClick = -Infinity;
addEventListener(
  "click",
  (event) => {
    const doubled = event.detail > 1 && event.timeStamp - lastClick < DOUBLE_CLICK_MS;
    if (doubled && /** @type {Element} */ (event.target).closest("button:not([data-repeat])")) {
      event.stopPropagation();
      event.preventDefault();
    } else if (event.detail) lastClick = event.timeStamp;
  },
  true,
);
// Two clicks with a key between them are each meant.
addEventListener("keydown", () => (lastClick = -Infinity), true);
