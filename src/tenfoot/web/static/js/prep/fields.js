// The form's controls. Each is tied to a cursor in a file, and shows the mistakes that are found there.

import { button, h, icon, iconButton, redraw, tick } from "../dom.js";
import { sentence, spaced } from "../words.js";
import { Cursor, plain } from "./cursor.js";
import { inHand, isShowing, placeOf, turnTo } from "./view.js";

/** @import { Mistake } from "./document.js" */
/** @import { Edit } from "./tree.js" */
/** @typedef {{size?: string, bare?: boolean, key?: string | number, unit?: string}} Look */
/**
 * @typedef {object} Typing
 * @property {string | number} [hint]
 * @property {boolean} [long]
 * @property {string} [suggest]
 * @property {boolean} [stay]
 * @property {number} [prune]
 * @property {(typed: string) => Edit[] | undefined} [left] edits to make once the field is left
 * @property {string} [shown]
 * @property {(typed: string) => Edit[]} [also] Edits that go with what is typed.
 */
/** @typedef {[Cursor | null, (each: Cursor) => any]} Further */
/** @typedef {{target: HTMLInputElement}} Typed */
/** @typedef {(string | number)[]} Option A value and its label. */

/** @type {Set<Mistake>} */
const placed = new Set();

/** Call before each drawing. A mistake shows once, at the first field or part that holds it. */
export const forgetPlaces = () => placed.clear();

/** The file's words for keys are in backticks. @param {string} message */
export const worded = (message) => message.split("`").map((part, index) => (index % 2 ? h("code", part) : part));

/** @param {Cursor} cursor */
export function mistakesAt(cursor, wanted = (/** @type {Mistake} */ _) => true) {
  const here = cursor.file.shown.mistakes.filter(
    (mistake) =>
      !placed.has(mistake) && wanted(mistake) && cursor.keys.every((key, depth) => key === mistake.keys?.[depth]),
  );
  for (const mistake of here) placed.add(mistake);
  return said(
    cursor,
    here.map(({ message }) => message),
  );
}

/** Call it once the fields are made. A mistake that none of them holds can only be mended in the text. */
export function strays() {
  const file = inHand();
  const left = mistakesAt(new Cursor(file), (mistake) => isShowing(placeOf(file, mistake)));
  const part = file.kind === "party" ? "party" : "threat";
  return (
    left &&
    h(
      ".row.strays",
      left,
      button("Mend it in the text", () => turnTo({ tab: "pacing", part, asText: true })),
    )
  );
}

/** @param {{id: string}} cursor @param {string[]} messages */
const said = (cursor, messages) =>
  messages.length > 0 &&
  h("p.problem.mistake", { id: `${cursor.id}:mistake` }, icon("warn"), h("span", worded(messages.join("\n"))));

/**
 * `size` is "n" for a number, then "s", "m", "l" and "full". A `bare` field has its label for screen readers only.
 * Fields that come and go need a `key`, in a flat list, so that a box never passes from one to another.
 * @param {{id: string}} cursor @param {string} label @param {Look} look
 * @param {(attributes: Record<string, any>) => any} control @param {any} mistake
 */
function labelled(cursor, label, { size = "m", bare, key, unit }, control, mistake) {
  const attributes = {
    id: cursor.id,
    "aria-label": bare ? label : null,
    "aria-invalid": mistake ? true : null,
    "aria-describedby": mistake ? `${cursor.id}:mistake` : null,
  };
  return [
    h(
      "label.field",
      { class: size, key },
      !bare && h("small", label),
      control(attributes),
      unit && h("span.measure", { "aria-hidden": true }, unit),
    ),
    mistake,
  ];
}

/**
 * Once emptied and left, its key is taken out, with `prune` levels of groups that then hold nothing; unless it is to
 * `stay`.
 * @param {Cursor} cursor @param {string} label @param {Look & Typing} options
 */
export function text(cursor, label, options = {}) {
  const {
    hint,
    long,
    suggest,
    stay,
    prune,
    bare,
    key,
    unit,
    also,
    left,
    size = long ? "full" : "m",
    shown = cursor.text,
  } = options;
  return labelled(
    cursor,
    label,
    { size, bare, key, unit },
    (attributes) =>
      h(long ? "textarea" : "input", {
        ...attributes,
        ".value": shown,
        placeholder: hint,
        list: suggest,
        autocomplete: "off",
        rows: long && 2,
        class: size === "n" && "n",
        oninput: (/** @type {Typed} */ { target }) =>
          cursor.file.edit([...(also?.(target.value) ?? []), cursor.setting(target.value)], { field: cursor.id }),
        onchange: (/** @type {Typed} */ { target }) => {
          const edits = stay || target.value.trim() ? left?.(target.value) : [cursor.removal(prune)];
          if (edits) cursor.file.edit(edits, { field: cursor.id });
        },
      }),
    mistakesAt(cursor),
  );
}

/** @param {Cursor} cursor @param {string} label @param {string | number} [hint] @param {Look & Typing} [options] */
export const number = (cursor, label, hint, options) => text(cursor, label, { size: "n", hint, ...options });

/**
 * A lock or a trap on something: its DC or name alone, or those of one that is written in full.
 * @param {Cursor} cursor @param {string} label
 */
export const fitting = (cursor, label) =>
  cursor.value instanceof Map
    ? [
        text(cursor.at("name"), label, { prune: 1 }),
        text(cursor.at("dc"), `${label} DC`, { size: "s", hint: "15", prune: 1 }),
      ]
    : text(cursor, label, { hint: "None, or its DC" });

/**
 * @param {object} attributes @param {Option[]} options @param {string | number} chosen
 * @param {(value: string) => unknown} choose
 */
export const select = (attributes, options, chosen, choose) =>
  h(
    "span.pick",
    h(
      "select",
      {
        ...attributes,
        onchange: (/** @type {Typed} */ { target }) => {
          const { value } = target;
          target.value = String(chosen); // What is chosen shows once it has been accepted.
          return choose(value);
        },
      },
      options.map(([value, label]) =>
        h("option", { key: value, value, ".selected": String(value) === String(chosen) }, label),
      ),
    ),
  );

/**
 * `options` are values or [value, label] pairs. The first is what holds when the key is left out.
 * @param {Cursor} cursor @param {string} label @param {(string | Option)[]} options
 * @param {Look & {chosen?: string, choose?: (value: string) => unknown}} [how]
 */
export function pick(cursor, label, options, { choose, chosen = cursor.text, ...how } = {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, sentence(spaced(option))]));
  const known = chosen
    ? (pairs.find(([value]) => value === chosen) ?? pairs.find(([value]) => plain(value) === plain(chosen)))
    : pairs[0];
  const set = (/** @type {string} */ value) => (value ? cursor.set(value) : cursor.apply(cursor.removal()));
  return labelled(
    cursor,
    label,
    how,
    (attributes) =>
      select(attributes, known ? pairs : [...pairs, [chosen, chosen]], known?.[0] ?? chosen, choose ?? set),
    mistakesAt(cursor),
  );
}

/** @param {Cursor} cursor @param {string} label */
export const toggle = (cursor, label, usual = false) => [
  tick(label, cursor.text ? cursor.isOn : usual, (on) =>
    cursor.apply(on === usual ? cursor.removal() : cursor.setting(on)),
  ),
  mistakesAt(cursor),
];

/**
 * The key itself, such as a row's numbers. It changes when the field is left; `also` gives edits that go with it.
 * @param {Cursor} cursor @param {string} label @param {Look & Pick<Typing, "also">} [how]
 */
export function keyField(cursor, label, { also, ...options } = {}) {
  const { refused, expanded } = cursor.file;
  const id = `${cursor.id}:key`;
  function rename(/** @type {Typed} */ { target }) {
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
  return labelled(
    { id },
    label,
    options,
    (attributes) =>
      h("input", {
        ...attributes,
        ".value": cursor.key,
        autocomplete: "off",
        class: options.size === "n" && "n",
        onchange: rename,
      }),
    said({ id }, refused.has(id) ? [refused.get(id) ?? ""] : []),
  );
}

/**
 * The `usual` keys of a group in their own order, and then the rest, so that typing in one moves none.
 * @param {Cursor} group @param {string[]} usual
 */
export const keysOf = (group, usual) => [...new Set([...usual, ...group.children.map(({ key }) => String(key))])];

/** @param {any[]} fields */
export const line = (...fields) => h(".fields", fields);

/**
 * One entry of a list. It shows the mistakes that none of its fields did.
 * @param {Cursor} cursor @param {string} label @param {any[]} body
 */
export const entry = (cursor, label, ...body) =>
  h(".entry", { role: "group", "aria-label": label }, body, mistakesAt(cursor));

/** @param {string} title @param {any} action @param {any[]} body */
export const part = (title, action, ...body) =>
  h("section.prep-part", h("header.row.spread", h("h2", title), action), body);

/** @param {string} label @param {() => unknown} add */
export const adder = (label, add) => button([icon("plus"), label], add, { class: "quiet" });

/** @param {Cursor} cursor */
export function expand(cursor, on = true) {
  cursor.file.expanded[on ? "add" : "delete"](cursor.id);
  redraw();
}

/** @param {Cursor} cursor @param {string} what */
export const more = (cursor, what) =>
  iconButton("more", `More about ${what}`, () => expand(cursor, !cursor.expanded), {
    "aria-expanded": cursor.expanded,
  });

/**
 * Fields behind `more`, each as [cursor, draw]. One that the file fills in always shows.
 * @param {Cursor} cursor @param {Further[]} fields @param {any[]} actions
 */
export function further(cursor, fields, ...actions) {
  const shown = fields.map(([each, draw]) => (cursor.expanded || each?.value != null) && draw(each ?? cursor));
  return (
    shown.some(Boolean) &&
    h(".fields.further", shown, cursor.expanded && actions.length > 0 && h(".row.end.actions", actions))
  );
}

/**
 * Entries are known by their place, so what was open or refused no longer applies once they shift.
 * @param {Cursor} cursor @param {Edit} edit
 */
function shift(cursor, edit) {
  cursor.file.refused.clear();
  cursor.file.setAside.clear();
  for (const { id } of cursor.parent.children) cursor.file.expanded.delete(id);
  cursor.apply(edit);
}

/** @param {Cursor} cursor @param {string} what @param {number} [prune] */
export const remover = (cursor, what, prune) =>
  iconButton("no", `Remove ${what}`, () => shift(cursor, cursor.removal(prune)));

/** @param {Cursor} cursor @param {string} label */
export const removeButton = (cursor, label) =>
  button([icon("no"), label], () => shift(cursor, cursor.removal()), { class: "quiet" });

/** @param {Cursor} cursor */
export const movers = (cursor) =>
  [
    { by: -1, mark: "up", label: "Earlier" },
    { by: 1, mark: "down", label: "Later" },
  ].map(({ by, mark, label }) =>
    button([icon(mark), label], () => shift(cursor, cursor.edit("move", { to: Number(cursor.key) + by })), {
      class: "quiet",
      disabled: cursor.parent.at(Number(cursor.key) + by).value === undefined,
    }),
  );

/** @param {Cursor} cursor */
export function focusOn(cursor, suffix = "") {
  const field = document.getElementById(cursor.id + suffix);
  field?.focus();
  if (field instanceof HTMLInputElement) field.select();
  field?.closest(".entry")?.scrollIntoView({ block: "nearest" });
}
