// The form's controls. Each is tied to a spot in a file, and shows the mistakes that are found there.

import { button, h, icon, iconButton, redraw } from "../dom.js";
import { sentence, spaced } from "../words.js";
import { plain } from "./cursor.js";

const placed = new Set();

/** Call before each drawing. A mistake shows once, at the first field or part that holds it. */
export const forgetPlaces = () => placed.clear();

/** The file's words for keys are in backticks. */
export const worded = (message) => message.split("`").map((part, index) => (index % 2 ? h("code", part) : part));

export function mistakesAt(spot, wanted = () => true) {
  const here = spot.paper.shown.mistakes.filter((mistake) =>
    !placed.has(mistake) && wanted(mistake) && spot.keys.every((key, depth) => key === mistake.keys?.[depth]));
  for (const mistake of here) placed.add(mistake);
  return said(spot, here.map(({ message }) => message));
}

const said = (spot, messages) =>
  messages.length > 0 && h("p.problem.mistake", { id: `${spot.id}:mistake` }, icon("warn"), h("span", worded(messages.join("\n"))));

/** `size` is "n" for a number, then "s", "m", "l" and "full". A `bare` field has its label for screen readers only. */
function labelled(spot, label, { size = "m", bare }, control, mistake = mistakesAt(spot)) {
  const attributes = { id: spot.id, "aria-label": bare ? label : null, "aria-invalid": mistake ? true : null, "aria-describedby": mistake ? `${spot.id}:mistake` : null };
  return [h("label.field", { class: size }, !bare && h("small", label), control(attributes)), mistake];
}

/** Once emptied and left, its key is taken out, with `prune` levels of groups that then hold nothing; unless it is to `stay`. */
export function text(spot, label, options = {}) {
  const { hint, long, suggest, stay, prune, bare, size = long ? "full" : "m", shown = spot.text } = options;
  return labelled(spot, label, { size, bare }, (attributes) => h(long ? "textarea" : "input", {
    ...attributes, ".value": shown, placeholder: hint, list: suggest, autocomplete: "off", rows: long && 2, class: size === "n" && "n",
    oninput: ({ target }) => spot.paper.edit([spot.setting(target.value)], spot.id),
    onchange: ({ target }) => stay || target.value.trim() || spot.paper.edit([spot.removal(prune)], spot.id),
  }));
}

export const number = (spot, label, hint, options) => text(spot, label, { size: "n", hint, ...options });

export const select = (attributes, options, chosen, choose) =>
  h("span.pick", h("select", { ...attributes, onchange: ({ target }) => {
    const { value } = target;
    target.value = chosen; // What is chosen shows once it has been accepted.
    return choose(value);
  } }, options.map(([value, label]) => h("option", { key: value, value, ".selected": String(value) === String(chosen) }, label))));

/** `options` are values or [value, label] pairs. The first is what holds when the key is left out. */
export function pick(spot, label, options, { choose, chosen = spot.text, ...how } = {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, sentence(spaced(option))]));
  const known = chosen ? pairs.find(([value]) => plain(value) === plain(chosen)) : pairs[0];
  const set = (value) => (value ? spot.set(value) : spot.apply(spot.removal()));
  return labelled(spot, label, how, (attributes) =>
    select(attributes, known ? pairs : [...pairs, [chosen, chosen]], known?.[0] ?? chosen, choose ?? set));
}

export const tick = (label, on, change, attributes) =>
  h("label.tick", h("input", { type: "checkbox", ".checked": on, onchange: ({ target }) => change(target.checked), ...attributes }), label);

export const toggle = (spot, label, usual = false) => [
  tick(label, spot.text ? /^(true|yes|on|y)$/i.test(spot.text) : usual, (on) => spot.apply(on === usual ? spot.removal() : spot.setting(on))),
  mistakesAt(spot),
];

/** The key itself, such as a row's numbers. It changes when the field is left; `also` gives edits that go with it. */
export function keyField(spot, label, { also, ...options } = {}) {
  const { refused, expanded } = spot.paper;
  const id = `${spot.id}:key`;
  function rename({ target }) {
    const to = target.value.trim();
    const taken = spot.parent.children.some(({ key }) => key !== spot.key && plain(key) === plain(to));
    refused.delete(id);
    if (!to || taken) refused.set(id, to ? `There is a “${to}” here already.` : "This cannot be empty.");
    else if (to !== spot.key) {
      if (expanded.delete(spot.id)) expanded.add(spot.parent.at(to).id);
      spot.apply(...(also?.(to) ?? []), spot.renaming(to));
    }
    redraw();
  }
  return labelled({ id }, label, options, (attributes) =>
    h("input", { ...attributes, ".value": spot.key, autocomplete: "off", class: options.size === "n" && "n", onchange: rename }),
  said({ id }, refused.has(id) ? [refused.get(id)] : []));
}

export const line = (...fields) => h(".fields", fields);

/** One entry of a list. It shows the mistakes that none of its fields did. */
export const entry = (spot, label, ...body) => h(".entry", { role: "group", "aria-label": label }, body, mistakesAt(spot));

export const part = (title, action, ...body) => h("section.prep-part", h("header.row.spread", h("h2", title), action), body);

export const adder = (label, add) => button([icon("plus"), label], add, { class: "quiet" });

export function expand(spot, on = true) {
  spot.paper.expanded[on ? "add" : "delete"](spot.id);
  redraw();
}

export const more = (spot, what) =>
  iconButton("more", `More about ${what}`, () => expand(spot, !spot.expanded), { "aria-expanded": spot.expanded });

/** Fields behind `more`, each as [spot, draw]. One that the file fills in always shows. */
export function further(spot, fields, ...actions) {
  const shown = fields.map(([each, draw]) => (spot.expanded || each?.value != null) && draw(each));
  return shown.some(Boolean) && h(".fields.further", shown, spot.expanded && h(".row.end.actions", actions));
}

/** Entries are known by their place, so what was open or refused no longer applies once they shift. */
function shift(spot, edit) {
  spot.paper.refused.clear();
  for (const { id } of spot.parent.children) spot.paper.expanded.delete(id);
  spot.apply(edit);
}

export const remover = (spot, what, prune) => iconButton("no", `Remove ${what}`, () => shift(spot, spot.removal(prune)));

export const removeButton = (spot, label) => button([icon("no"), label], () => shift(spot, spot.removal()), { class: "quiet" });

export const movers = (spot) => [[-1, "up", "Earlier"], [1, "down", "Later"]].map(([by, mark, label]) =>
  button([icon(mark), label], () => shift(spot, spot.edit("move", { to: spot.key + by })),
    { class: "quiet", disabled: spot.parent.at(spot.key + by).value === undefined }));

export function focusOn(spot, suffix = "") {
  const field = document.getElementById(spot.id + suffix);
  field?.focus();
  field?.select?.();
  field?.closest(".entry")?.scrollIntoView({ block: "nearest" });
}
