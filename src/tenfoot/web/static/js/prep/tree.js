// A file as the form sees it: text, arrays and Maps. The server holds the same as YAML.

/** @typedef {any} Tree Its shape is whatever the DM typed. */
/** @typedef {string | number} Key */
/** @typedef {{do: string, keys: Key[], value?: unknown, to?: Key}} Edit */

/** The server's outline, with each group as a Map. @param {any} outline @returns {Tree} */
export function grown(outline) {
  if (Array.isArray(outline)) return outline.map(grown);
  /** @type {[string, unknown][] | undefined} */
  const pairs = outline?.pairs;
  return pairs ? new Map(pairs.map(([key, value]) => [key, grown(value)])) : outline;
}

/** An edit's value, as the server's outline will hold it. @param {any} value @returns {Tree} */
function held(value) {
  if (Array.isArray(value)) return value.map(held);
  if (value?.constructor === Object) return new Map(Object.entries(value).map(([key, each]) => [key, held(each)]));
  return value == null ? null : String(value);
}

/** A part of a tree, as an edit's value. @param {Tree} tree @returns {any} */
export function asValue(tree) {
  if (tree instanceof Map) return Object.fromEntries([...tree].map(([key, each]) => [key, asValue(each)]));
  return Array.isArray(tree) ? tree.map(asValue) : tree;
}

/** @param {Tree} parent @param {Key} key @returns {Tree} */
export const childOf = (parent, key) =>
  parent instanceof Map ? parent.get(key) : Array.isArray(parent) ? parent[Number(key)] : undefined;

/** @param {Tree} parent @param {Key} key @returns {string} */
export function textOf(parent, key) {
  const child = childOf(parent, key);
  return typeof child === "string" ? child : "";
}

/** @param {Tree} parent @param {Key} key @returns {Tree[]} */
export function listOf(parent, key) {
  const child = childOf(parent, key);
  return Array.isArray(child) ? child : [];
}

/** @param {Tree} parent @param {Key} key @param {Tree} value */
function put(parent, key, value) {
  if (parent instanceof Map) parent.set(key, value);
  else parent[key] = value;
  return value;
}

/** Do to the tree what the server is about to do to the text. @param {Tree} tree @param {Edit} edit */
export function foresee(tree, { do: action, keys, value, to }) {
  let parent = tree;
  for (const [depth, key] of keys.slice(0, -1).entries()) {
    const child = childOf(parent, key);
    if (child instanceof Object) parent = child;
    else if (action === "remove") return;
    else parent = put(parent, key, typeof keys[depth + 1] === "number" ? [] : new Map());
  }
  const key = keys[keys.length - 1];
  if (action === "set") return put(parent, key, held(value));
  const isGroup = parent instanceof Map;
  /** @type {Tree[]} */
  const entries = isGroup ? [...parent] : parent;
  const index = isGroup ? entries.findIndex(([each]) => each === key) : Number(key);
  if (index < 0) return;
  if (action === "insert") entries.splice(index, 0, held(value));
  if (action === "remove") entries.splice(index, 1);
  if (action === "move") entries.splice(Number(to), 0, ...entries.splice(index, 1));
  if (action === "unwrap") entries.splice(index, 1, ...(entries[index][1] ?? []));
  if (action === "rename") entries[index][0] = to;
  if (isGroup) {
    parent.clear();
    for (const entry of entries) parent.set(...entry);
  }
}

/**
 * A tree as text. JSON is YAML too, and an object would put numbered keys in an order of its own.
 * @param {Tree} tree @returns {string}
 */
export function written(tree, indent = "") {
  if (!(tree instanceof Map || Array.isArray(tree))) return JSON.stringify(tree ?? null);
  const [open, close] = tree instanceof Map ? "{}" : "[]";
  const lines = [...tree.entries()].map(
    ([key, value]) =>
      `\n${indent}  ${tree instanceof Map ? `${JSON.stringify(key)}: ` : ""}${written(value, `${indent}  `)}`,
  );
  return `${open}${lines.join(",")}\n${indent}${close}`;
}
