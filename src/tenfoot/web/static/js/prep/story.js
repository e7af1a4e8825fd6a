// The tabs for what the party meets: goals and cues, and hazards.

import { button, h } from "../dom.js";
import { sentence } from "../words.js";
import { adder, entry, expand, focusOn, further, keyField, line, more, number, part, pick, remover, removeButton, text } from "./fields.js";
import { place, word } from "./results.js";
import { plain } from "./cursor.js";

const HAZARDS_AT_FIRST = 60;

export const storyTab = () => [
  line(text(place.at("about"), "What is this place?", { long: true }), text(place.at("secret"), "A secret, for you alone", { long: true }),
    pick(place.at("threat", "show"), `What players see of ${word("threat")}`,
      [["named", "The dice, and what they mean"], ["unexplained", "The dice, with no word of why"], ["hidden", "Nothing"]]),
    text(place.at("credit"), "Credit")),
  part("Goals", adder("Add a goal", () => focusOn(place.at("goals").append({ name: "A new goal" }).at("name"))), place.at("goals").children.map(goal)),
  part("Cues to read out", adder("Add a cue", addCue), place.at("cues").children.map(cue)),
];

function goal(cursor) {
  const stages = cursor.at("steps");
  const what = `goal ${cursor.key + 1}`;
  const isText = typeof stages.value === "string";
  return entry(cursor, sentence(what),
    line(text(cursor.at("name"), "Goal", { size: "l", stay: true, bare: true }),
      !isText && adder("Add a stage", () => focusOn(stages.append(""))), remover(cursor, what)),
    h(".fields.further", isText ? text(stages, "Stages, or how many") : stages.children.map((stage) =>
      text(stage, `Stage ${stage.key + 1}`, { hint: "Empty it to remove it", prune: 1 }))));
}

function addCue() {
  const cues = place.at("cues");
  const added = cues.at(String(Math.max(0, ...cues.children.map(({ key }) => Number(key) || 0)) + 3));
  added.set("");
  focusOn(added);
}

const cue = (cursor) => entry(cursor, `Cue at ${cursor.key}`,
  line(h("span.soft.unit", `At ${word("threat")}`), keyField(cursor, sentence(word("threat")), { size: "n", bare: true }),
    text(cursor, "Read aloud", { size: "l", bare: true, stay: true }), remover(cursor, `the cue at ${cursor.key}`)));

export function hazardsTab() {
  const hazards = place.at("hazards");
  const shown = hazards.children.slice(0, hazards.expanded ? Infinity : HAZARDS_AT_FIRST);
  return part("Traps, locks and other hazards", adder("Add a hazard", () => addHazard(hazards)),
    h("p.soft.hint", "None springs by itself, unless it lies a set distance along the way. At the table, you say when the party reaches one."),
    shown.map(hazard),
    shown.length < hazards.children.length && button(`Show all ${hazards.children.length}`, () => expand(hazards)));
}

function addHazard(hazards) {
  expand(hazards);
  if (Array.isArray(hazards.value)) return focusOn(hazards.append({ name: "New hazard", kind: "trap" }).at("name"));
  const added = hazards.at(hazards.free("New hazard"));
  added.set({ kind: "trap" });
  focusOn(added, ":key");
}

function hazard(cursor) {
  const named = typeof cursor.key === "number" || cursor.has("name");
  const name = named ? cursor.at("name").text : cursor.key;
  const kind = plain(cursor.at("kind").text) || "trap";
  /** A field that only some kinds use. It still shows if the file fills it in. */
  const of = (kinds, key, draw) => [cursor.at(key), (each) => (kinds.includes(kind) || each.value != null) && draw(each)];
  const dc = (label) => (each) => text(each, label, { size: "s", hint: cursor.at("dc").text || "15" });
  const springs = ["trap", "ambush", "unseen"];
  return h(".step", entry(cursor, name,
    line(named ? text(cursor.at("name"), "Name", { stay: true }) : keyField(cursor, "Name"),
      pick(cursor.at("kind"), "Kind", ["trap", "ambush", "secret-door", "lock", "stuck-door", "landmark", "unseen"], { size: "who" }),
      text(cursor.at("where"), "Where", { size: "who" }), number(cursor.at("dc"), "DC", kind === "landmark" ? "" : "15"), more(cursor, name)),
    cursor.expanded && further(cursor, [
      of(springs, "say", (each) => text(each, "Read aloud when sprung", { size: "l" })),
      of(springs, "threat", (each) => number(each, sentence(word("threat")), "+0")),
      [null, () => text(cursor.at("note"), "Note for you", { size: "full" })],
      of(["trap", "unseen"], "avoid_dc", dc("DC to avoid")),
      of(["trap"], "disable_dc", dc("DC to disable")),
      of(["lock", "stuck-door"], "force_dc", dc("DC to force")),
      of(["trap"], "on", (each) => pick(each, "Set on", [["path", "The path"], ["door", "A door"], ["lid", "A lid"]])),
      of(["trap"], "on_search", (each) => pick(each, "A quick search", [["dexterity", "Needs Dexterity"], ["springs", "Springs it"], ["safe", "Is safe"]])),
      of(["ambush"], "creature", (each) => text(each, "Creature")),
      of(["ambush"], "number", (each) => text(each, "How many", { size: "s", hint: "1" })),
      [null, () => text(cursor.at("at_feet"), "How far along the way", { hint: "Anywhere" })],
    ], removeButton(cursor, "Remove the hazard"))));
}
