// Traps, locks and other hazards: those at hand, the whole list, and making one up.

import { choices, dialog, form } from "../dialog.js";
import { button, dmOnly, h, iconButton } from "../dom.js";
import { game, send } from "../game.js";
import { addTask, roleOf } from "../orders.js";
import { sentence, spaced } from "../words.js";
import { groupField } from "./party.js";

const KINDS = ["trap", "ambush", "secret-door", "lock", "stuck-door", "landmark", "unseen"];
const STATUSES = ["set", "jammed", "wrecked", "sprung", "open", "passed"];
const MOST_LISTED = 200;
const TRIES = {
  lock: [["pick-lock", "Pick"], ["force-door", "Force"]],
  "stuck-door": [["force-door", "Force"]],
  trap: [["disable-trap", "Jam"], ["wreck-trap", "Wreck"], ["smash-trap", "Smash"]],
};

const named = (keys) => keys.map((key) => [key, sentence(spaced(key))]);

export const places = (view) => [...new Set(view.hazards.map((each) => each.hazard.where).filter(Boolean))];

function facts({ kind, status, known, hazard }) {
  const dcs = [["DC", hazard.dc], ["avoid", hazard.avoid_dc], ["disable", hazard.disable_dc], ["force", hazard.force_dc]];
  return [
    sentence(spaced(kind)), hazard.where, status !== "set" && status, known && "found",
    dcs.filter(([, dc]) => dc != null).map((pair) => pair.join(" ")).join(", "),
  ].filter(Boolean).join(" · ");
}

export const hazardCards = (view) =>
  view.hazards.filter((each) => each.here && ["set", "jammed"].includes(each.status)).map((each) =>
    h("section.panel.hazard.col", { key: each.key },
      h(".row",
        h(".grow", h("h2", each.name), h("small", !each.known && [dmOnly("Not found"), " "], facts(each))),
        iconButton("more", `Change ${each.name}`, () => overrule(each))),
      each.hazard.note && h("small", each.hazard.note),
      (each.known || each.kind !== "trap") && h(".row.acts",
        (each.status === "jammed" ? [["rearm-trap", "Re-arm"], TRIES.trap[1]] : TRIES[each.kind] ?? []).map(([task, label]) =>
          button(label, () => attempt(task, each))))));

/** The best at it come first. */
function attempt(task, { key, name }) {
  const { characters, rules } = game.view;
  const { skill, label } = rules.tasks[task];
  const bonus = (character) => character.sheet.skills?.[skill] ?? character.sheet.skills?.[rules.abilities[skill]] ?? 0;
  dialog(`${sentence(label)}: ${name}`, () => choices(characters.toSorted((a, b) => bonus(b) - bonus(a)).map((each) =>
    [each.name, () => addTask([each.name], { task, target: key }), `${spaced(skill)} ${bonus(each) < 0 ? "" : "+"}${bonus(each)}${roleOf(each.name) ? `, leaves the ${roleOf(each.name)} role` : ""}`])));
}

export function showHazards() {
  let wanted = "";
  const matches = (each) => `${each.name} ${each.hazard.where ?? ""}`.toLowerCase().includes(wanted);
  dialog("Hazards", (again) => [
    game.view.hazards.length > 8 && h("input", { type: "search", "aria-label": "Find a hazard", placeholder: "Find by name or place",
      oninput: (event) => { wanted = event.target.value.toLowerCase(); again(); } }),
    h("ul.listed", game.view.hazards.filter(matches).slice(0, MOST_LISTED).map((each) =>
      h("li.row", { key: each.key },
        h("p.grow", h("span.serif", each.name), h("small", facts(each))),
        each.kind !== "secret-door" && each.status === "set" && choices([["They reach it", () => reach(each)]]),
        iconButton("pen", `Change ${each.name}`, () => overrule(each))))),
    choices([["Make one up…", makeUp]]),
  ], "wide");
}

function reach({ key, name }) {
  const meet = (values) => send({ type: "meet-hazard", name: key, ...values });
  return game.view.groups.length > 1 ? form(`Who reaches ${name}?`, [groupField()], meet) : meet();
}

function overrule({ key, name, status, known, hazard }) {
  form(name, [
    { name: "status", label: "It is", kind: "select", options: named(STATUSES), value: status },
    { name: "known", label: "The party knows of it", kind: "check", value: known },
  ], (values) => send({ type: "set-hazard", name: key, ...values }), { about: [hazard.note, hazard.say && `“${hazard.say}”`].filter(Boolean).join(" ") });
}

function makeUp() {
  const { words } = game.view;
  form("Make up a hazard", [
    { name: "name", label: "Name", hint: "Tripwire", required: true },
    { name: "kind", label: "Kind", kind: "select", options: named(KINDS) },
    { name: "dc", label: "DC to notice or open", kind: "number", hint: "15" },
    { name: "avoid_dc", label: "DC to avoid springing", kind: "number", hint: "The same" },
    { name: "disable_dc", label: "DC to disable", kind: "number", hint: "The same" },
    { name: "on", label: "It is on", kind: "select", options: [["path", "The path"], ["door", "A door"], ["lid", "A lid"]] },
    { name: "ahead", label: `How far ahead (${words.distance})`, kind: "number", hint: "Right here" },
    { name: "where", label: "Or at a place", suggest: places(game.view) },
    { name: "creature", label: "In ambush: what", hint: "goblin" },
    { name: "number", label: "In ambush: how many", hint: "1d4" },
    { name: "say", label: "Read aloud when sprung" },
    { name: "threat", label: `${sentence(words.threat)} when sprung`, kind: "number", hint: "0" },
    groupField(),
  ], ({ ahead = 0, group, ...hazard }) => send({ type: "add-hazard", hazard, group, ahead: ahead * words.feet_per_unit }), { verb: "Add" });
}
