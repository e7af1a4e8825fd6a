// The house rules tab: levers, the location's own time and words, and the numbers of the rules.

import { form } from "../dialog.js";
import { h, pageData, tick } from "../dom.js";
import { duration, LEVERS, sentence, spaced } from "../words.js";
import { plain } from "./cursor.js";
import { adder, entry, line, mistakesAt, part, remover, text, toggle } from "./fields.js";
import { place, word } from "./results.js";

/** @import { Cursor } from "./cursor.js" */

const usual = pageData.rules;
const rules = place.at("rules");

/** What holds while a field is empty: a pulled lever's number, or else the rule as written. @param {string[]} keys */
function unlessTyped(...keys) {
  const layers = [...rules.at("levers").children.map((each) => pageData.levers[plain(each.text)]), usual];
  return layers.map((layer) => keys.reduce((above, key) => above?.[key], layer)).find((value) => value != null);
}

/** @param {string[]} keys @param {string} label @param {(value: any) => string} shown */
const rule = (keys, label, shown = String) =>
  text(rules.at(...keys), label, { hint: shown(unlessTyped(...keys)), prune: keys.length });

/** @param {number} seconds */
const time = (seconds) => (seconds ? duration(seconds) : "");
/** @param {number} value */
const feet = (value) => (value == null ? "" : `${value} ft`);
/** @param {number} value */
const share = (value) => `${Math.round(100 * value)}%`;
/** @param {(value: any) => string} shown */
const off = (shown) => (/** @type {unknown} */ value) => (value ? shown(value) : "off");

export const rulesTab = () => [
  part(
    "Levers",
    h("small", "As written, threat only grows. These hold it back."),
    h(".levers", Object.entries(LEVERS).map(lever)),
    mistakesAt(rules.at("levers")),
    line(
      rule(["garrison"], "Garrison of", off(String)),
      rule(["cooling", "in_safe_place"], "Safe: 1 less every", off(time)),
      rule(["cooling", "after_encounter"], "Less after a fight", off(String)),
      rule(["long_task_step_every"], "Long task: step every", off(time)),
    ),
    h("small.hint", "A number typed here wins over its lever."),
  ),
  part(
    "Time and words",
    null,
    line(text(place.either("round", "round_seconds"), "A round lasts", { hint: "1 minute" })),
    line(
      [
        ["round", "A round is called"],
        ["threat", "Threat is called"],
        ["patrol", "A patrol is called"],
      ].map(([key, label]) => text(place.at("words", key), label, { hint: word(key), prune: 1 })),
      text(place.at("words", "distance"), "Distance in", { size: "s", hint: "ft", prune: 1 }),
      text(place.at("words", "feet_per_unit"), "Feet in each", { size: "s", hint: "1", prune: 1 }),
    ),
  ),
  part(
    "Moving and acting",
    null,
    line(
      rule(["movement", "free_moves"], "Free moves"),
      rule(["movement", "cautious_moves"], "Cautious up to"),
      rule(["movement", "running_moves"], "Running from"),
      rule(["movement", "max_moves"], "Most moves"),
    ),
    line(
      rule(["free_actions"], "Free actions"),
      rule(["max_actions"], "Most actions"),
      rule(["haste_threat"], "Each extra one adds"),
      rule(["movement", "stride"], "A move is speed ×"),
    ),
    line(
      rule(["movement", "difficult"], "Difficult terrain leaves", share),
      rule(["dim", "cautious"], "Dim light leaves", share),
      rule(["dark", "cautious"], "Darkness leaves", share),
      rule(["springs_on_miss_by"], "Springs on a miss by"),
    ),
    line(toggle(rules.at("lock_retries"), "A lock can be tried again", usual.lock_retries)),
  ),
  part(
    "Lights",
    adder("Add a light", addLight),
    named("lights").map(light),
    line(rule(["warn_at"], "Warn with this much left", time)),
  ),
  part(
    "Tasks",
    adder("Add a task", addTask),
    line(
      named("tasks")
        .filter((cursor) => cursor.value != null || unlessTyped("tasks", plain(cursor.key), "seconds") > 6)
        .flatMap(task),
    ),
  ),
];

/** @param {[string, string[]]} lever */
function lever([name, [label, about]]) {
  const levers = rules.at("levers");
  const pulled = levers.children.find((each) => plain(each.text) === name);
  return tick(h("span", label, h("small", about)), Boolean(pulled), (on) =>
    on ? levers.append(name) : levers.apply(...(pulled ? [pulled.removal(2)] : [])),
  );
}

/** The usual lights or tasks, as the file spells them, and then its own. @param {string} group */
function named(group) {
  const own = rules.at(group).children;
  const known = Object.keys(usual[group]).map(
    (name) => own.find(({ key }) => plain(key) === name) ?? rules.at(group, name),
  );
  return [...known, ...own.filter(({ key }) => !Object.hasOwn(usual[group], plain(key)))];
}

/** @param {Cursor} cursor */
function light(cursor) {
  const written = usual.lights[plain(cursor.key)];
  const name = sentence(written?.label ?? spaced(String(cursor.key)));
  /** @param {string} key @param {string} label @param {(value: any) => string} shown */
  const field = (key, label, shown) =>
    text(cursor.at(key), label, { hint: shown(written?.[key]), prune: written ? 3 : 0 });
  return entry(
    cursor,
    name,
    line(
      h("span.lead", name),
      field("bright", "Bright to", feet),
      field("dim", "Dim to", feet),
      field("lasts", "Lasts", time),
      written ? h("span.slot") : remover(cursor, name, 2),
    ),
  );
}

/** @param {Cursor} cursor */
function task(cursor) {
  return text(cursor.either("takes", "seconds"), sentence(spaced(String(cursor.key))), {
    hint: time(unlessTyped("tasks", plain(cursor.key), "seconds")),
    prune: 3,
    key: plain(cursor.key),
  });
}

/** @param {string} title @param {string} group @param {string[][]} fields */
function addRule(title, group, fields) {
  const asked = fields.map(([name, label, value]) => ({ name, label, value, required: true }));
  form(
    title,
    [{ name: "name", label: "Name", required: true }, ...asked],
    (/** @type {Record<string, string>} */ { name = "new", ...values }) =>
      rules.at(group, rules.at(group).free(name)).set(values),
    { verb: "Add" },
  );
}

const addLight = () =>
  addRule("A new light", "lights", [
    ["lasts", "Lasts", "1 hour"],
    ["bright", "Bright to", "5 ft"],
    ["dim", "Dim to", "10 ft"],
  ]);

const addTask = () => addRule("A new task", "tasks", [["takes", "Takes", "5 minutes"]]);
