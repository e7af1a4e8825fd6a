// The form's controls. Each is tied to a cursor in a file, and shows the mistakes that are found there.

import { button, h, icon, iconButton, redraw } from "../dom.js";
import { sentence, spaced } from "../words.js";
import { plain } from "./cursor.js";

const placed = new Set();

/** Call before each drawing. A mistake shows once, at the first field or part that holds it. */
export const forgetPlaces = () => placed.clear();

/** The file's words for keys are in backticks. */
export const worded = (message) => message.split("`").map((part, index) => (index % 2 ? h("code", part) : part));

export function mistakesAt(cursor, wanted = () => true) {
  const here = cursor.file.shown.mistakes.filter((mistake) =>
    !placed.has(mistake) && wanted(mistake) && cursor.keys.every((key, depth) => key === mistake.keys?.[depth]));
  for (const mistake of here) placed.add(mistake);
  return said(cursor, here.map(({ message }) => message));
}

const said = (cursor, messages) =>
  messages.length > 0 && h("p.problem.mistake", { id: `${cursor.id}:mistake` }, icon("warn"), h("span", worded(messages.join("\n"))));

/**
 * `size` is "n" for a number, then "s", "m", "l" and "full". A `bare` field has its label for screen readers only.
 * Fields that come and go need a `key`, in a flat list, so that a box never passes from one to another.
 */
function labelled(cursor, label, { size = "m", bare, key }, control, mistake = mistakesAt(cursor)) {
  const attributes = { id: cursor.id, "aria-label": bare ? label : null, "aria-invalid": mistake ? true : null, "aria-describedby": mistake ? `${cursor.id}:mistake` : null };
  return [h("label.field", { class: size, key }, !bare && h("small", label), control(attributes)), mistake];
}

/** Once emptied and left, its key is taken out, with `prune` levels of groups that then hold nothing; unless it is to `stay`. */
export function text(cursor, label, options = {}) {
  const { hint, long, suggest, stay, prune, bare, key, size = long ? "full" : "m", shown = cursor.text } = options;
  return labelled(cursor, label, { size, bare, key }, (attributes) => h(long ? "textarea" : "input", {
    ...attributes, ".value": shown, placeholder: hint, list: suggest, autocomplete: "off", rows: long && 2, class: size === "n" && "n",
    oninput: ({ target }) => cursor.file.edit([cursor.setting(target.value)], cursor.id),
    onchange: ({ target }) => stay || target.value.trim() || cursor.file.edit([cursor.removal(prune)], cursor.id),
  }));
}

export const number = (cursor, label, hint, options) => text(cursor, label, { size: "n", hint, ...options });

export const select = (attributes, options, chosen, choose) =>
  h("span.pick", h("select", { ...attributes, onchange: ({ target }) => {
    const { value } = target;
    target.value = chosen; // What is chosen shows once it has been accepted.
    return choose(value);
  } }, options.map(([value, label]) => h("option", { key: value, value, ".selected": String(value) === String(chosen) }, label))));

/** `options` are values or [value, label] pairs. The first is what holds when the key is left out. */
export function pick(cursor, label, options, { choose, chosen = cursor.text, ...how } = {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, sentence(spaced(option))]));
  const known = chosen ? pairs.find(([value]) => plain(value) === plain(chosen)) : pairs[0];
  const set = (value) => (value ? cursor.set(value) : cursor.apply(cursor.removal()));
  return labelled(cursor, label, how, (attributes) =>
    select(attributes, known ? pairs : [...pairs, [chosen, chosen]], known?.[0] ?? chosen, choose ?? set));
}

export const tick = (label, on, change, attributes) =>
  h("label.tick", h("input", { type: "checkbox", ".checked": on, onchange: ({ target }) => change(target.checked), ...attributes }), label);

export const toggle = (cursor, label, usual = false) => [
  tick(label, cursor.text ? /^(true|yes|on|y)$/i.test(cursor.text) : usual, (on) => cursor.apply(on === usual ? cursor.removal() : cursor.setting(on))),
  mistakesAt(cursor),
];

/** The key itself, such as a row's numbers. It changes when the field is left; `also` gives edits that go with it. */
export function keyField(cursor, label, { also, ...options } = {}) {
  const { refused, expanded } = cursor.file;
  const id = `${cursor.id}:key`;
  function rename({ target }) {
    const to = target.value.trim();
    const taken = cursor.parent.children.some(({ key }) => key !== cursor.key && plain(key) === plain(to));
    refused.delete(id);
    if (!to || taken) refused.set(id, to ? `There is a “${to}” here already.` : "This cannot be empty.");
    else if (to !== cursor.key) {
      if (expanded.delete(cursor.id)) expanded.add(cursor.parent.at(to).id);
      cursor.apply(...(also?.(to) ?? []), cursor.renaming(to));
    }
    redraw();
  }
  return labelled({ id }, label, options, (attributes) =>
    h("input", { ...attributes, ".value": cursor.key, autocomplete: "off", class: options.size === "n" && "n", onchange: rename }),
  said({ id }, refused.has(id) ? [refused.get(id)] : []));
}

/** The `usual` keys of a group in their own order, and then the rest, so that typing in one moves none. */
export const keysOf = (group, usual) => [...new Set([...usual, ...group.children.map(({ key }) => key)])];

export const line = (...fields) => h(".fields", fields);

/** One entry of a list. It shows the mistakes that none of its fields did. */
export const entry = (cursor, label, ...body) => h(".entry", { role: "group", "aria-label": label }, body, mistakesAt(cursor));

export const part = (title, action, ...body) => h("section.prep-part", h("header.row.spread", h("h2", title), action), body);

export const adder = (label, add) => button([icon("plus"), label], add, { class: "quiet" });

export function expand(cursor, on = true) {
  cursor.file.expanded[on ? "add" : "delete"](cursor.id);
  redraw();
}

export const more = (cursor, what) =>
  iconButton("more", `More about ${what}`, () => expand(cursor, !cursor.expanded), { "aria-expanded": cursor.expanded });

/** Fields behind `more`, each as [cursor, draw]. One that the file fills in always shows. */
export function further(cursor, fields, ...actions) {
  const shown = fields.map(([each, draw]) => (cursor.expanded || each?.value != null) && draw(each));
  return shown.some(Boolean) && h(".fields.further", shown, cursor.expanded && h(".row.end.actions", actions));
}

/** Entries are known by their place, so what was open or refused no longer applies once they shift. */
function shift(cursor, edit) {
  cursor.file.refused.clear();
  cursor.file.setAside.clear();
  for (const { id } of cursor.parent.children) cursor.file.expanded.delete(id);
  cursor.apply(edit);
}

export const remover = (cursor, what, prune) => iconButton("no", `Remove ${what}`, () => shift(cursor, cursor.removal(prune)));

export const removeButton = (cursor, label) => button([icon("no"), label], () => shift(cursor, cursor.removal()), { class: "quiet" });

export const movers = (cursor) => [[-1, "up", "Earlier"], [1, "down", "Later"]].map(([by, mark, label]) =>
  button([icon(mark), label], () => shift(cursor, cursor.edit("move", { to: cursor.key + by })),
    { class: "quiet", disabled: cursor.parent.at(cursor.key + by).value === undefined }));

export function focusOn(cursor, suffix = "") {
  const field = document.getElementById(cursor.id + suffix);
  field?.focus();
  field?.select?.();
  field?.closest(".entry")?.scrollIntoView({ block: "nearest" });
}
