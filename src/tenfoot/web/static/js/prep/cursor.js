// A place in an open file, which may hold nothing yet.

import { childOf } from "./tree.js";

/** @import { PrepFile } from "./document.js" */
/** @import { Edit, Key, Tree } from "./tree.js" */

export class Cursor {
  /** @param {PrepFile} file @param {Key[]} keys */
  constructor(file, keys = []) {
    this.file = file;
    this.keys = keys;
    this.key = keys.at(-1) ?? "";
    this.id = [file.kind, ...keys.map(encodeURIComponent)].join("/");
  }

  /** @param {Key[]} keys */
  at(...keys) {
    return new Cursor(this.file, [...this.keys, ...keys]);
  }

  get parent() {
    return new Cursor(this.file, this.keys.slice(0, -1));
  }

  /** @returns {Tree} */
  get value() {
    return this.keys.reduce(childOf, this.file.tree);
  }

  /** A list of words reads as one line, with commas. */
  get text() {
    const { value } = this;
    return Array.isArray(value) ? value.join(", ") : typeof value === "string" ? value : "";
  }

  get children() {
    const { value } = this;
    return value instanceof Map || Array.isArray(value) ? [...value.keys()].map((key) => this.at(key)) : [];
  }

  /** @param {string[]} keys */
  has(...keys) {
    return keys.some((key) => this.at(key).value !== undefined);
  }

  /** Of several keys that mean the same, the one that the file uses, or else the first. @param {string[]} keys */
  either(...keys) {
    return this.at(keys.find((key) => this.has(key)) ?? keys[0]);
  }

  /** Where some keys may stand either here or under `key`. @param {string} key */
  within(key) {
    return this.at(key).value instanceof Map ? this.at(key) : this;
  }

  get isOn() {
    return /^(true|yes|on|y)$/i.test(this.text);
  }

  get expanded() {
    return this.file.expanded.has(this.id);
  }

  /** @param {string} action @param {Partial<Edit>} [more] @returns {Edit} */
  edit(action, more) {
    return { do: action, keys: this.keys, ...more };
  }

  /** @param {unknown} value */
  setting(value) {
    return this.edit("set", { value });
  }

  /** @param {string} to */
  renaming(to) {
    return this.edit("rename", { to });
  }

  /** A group that holds nothing else goes too, as far as `levels` up. @returns {Edit} */
  removal(levels = 0) {
    const isAlone = this.value !== undefined && this.parent.children.length === 1;
    return levels && isAlone ? this.parent.removal(levels - 1) : this.edit("remove");
  }

  /** @param {Edit[]} edits */
  apply(...edits) {
    this.file.edit(edits);
  }

  /** With a name for Undo. @param {string} label @param {Edit[]} edits */
  step(label, ...edits) {
    this.file.edit(edits, { label });
  }

  /** @param {unknown} value */
  set(value) {
    this.apply(this.setting(value));
  }

  /** @param {unknown} value */
  append(value) {
    const added = this.at(this.children.length);
    this.apply(added.edit("insert", { value }));
    return added;
  }

  /** `name`, or `name 2` and so on if that is taken. @param {string} name */
  free(name) {
    const taken = new Set(this.children.map(({ key }) => plain(key)));
    let free = name;
    for (let number = 2; taken.has(plain(free)); number++) free = `${name} ${number}`;
    return free;
  }
}

/** Names match whatever their case and punctuation. @param {Key} name */
export const plain = (name) =>
  String(name)
    .toLowerCase()
    .replaceAll(/['’]/g, "")
    .replaceAll(/[^\p{L}\p{N}+]+/gu, "-")
    .replace(/^-|-$/g, "");
