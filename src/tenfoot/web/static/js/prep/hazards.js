// Traps, locks and other hazards, in a room or in the location's own list.

import { button, h } from "../dom.js";
import { sentence } from "../words.js";
import { plain } from "./cursor.js";
import {
  adder,
  entry,
  expand,
  focusOn,
  further,
  keyField,
  line,
  more,
  number,
  part,
  pick,
  remover,
  text,
} from "./fields.js";
import { place, word } from "./results.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { Further } from "./fields.js" */

const HAZARDS_AT_FIRST = 30;
const KINDS = ["trap", "ambush", "secret-door", "lock", "stuck-door", "landmark", "unseen"];

export function hazardsPart() {
  const hazards = place.at("hazards");
  const all = hazards.children;
  const shown = all.slice(0, hazards.expanded ? Infinity : HAZARDS_AT_FIRST);
  return part(
    "Traps, locks and other hazards",
    adder("Add a hazard", () => addHazard(hazards)),
    h("p.soft.hint", "One whose place is a room is met there. For any other, you say when the party reaches it."),
    shown.map((each) => h(".step", hazard(each, false))),
    shown.length < all.length && button(`Show all ${all.length}`, () => expand(hazards)),
  );
}

/** @param {Cursor} hazards */
function addHazard(hazards) {
  expand(hazards);
  if (Array.isArray(hazards.value)) return focusOn(hazards.append({ name: "New hazard", kind: "trap" }).at("name"));
  const added = hazards.at(hazards.free("New hazard"));
  added.set({ kind: "trap" });
  focusOn(added, ":key");
}

/** @param {Cursor} cursor @param {boolean} inRoom */
export function hazard(cursor, inRoom) {
  const named = typeof cursor.key === "number" || cursor.has("name");
  const name = named ? cursor.at("name").text || "this hazard" : String(cursor.key);
  const kind = plain(cursor.at("kind").text) || "trap";
  /**
   * A field that only some kinds use. It still shows if the file fills it in.
   * @param {string[]} kinds @param {string} key @param {Further[1]} draw @returns {Further}
   */
  const of = (kinds, key, draw) => [
    cursor.at(key),
    (each) => (kinds.includes(kind) || each.value != null) && draw(each),
  ];
  /** @param {string} label @returns {Further[1]} */
  const dc = (label) => (each) => text(each, label, { size: "s", hint: cursor.at("dc").text || "15" });
  const springs = ["trap", "ambush", "unseen"];
  const kindField = () => pick(cursor.at("kind"), "Kind", KINDS, { size: "who" });
  const noteField = () =>
    text(cursor.at("note"), "Note for you", inRoom ? { bare: true, size: "l", hint: "What it does" } : { long: true });
  const look = inRoom ? { bare: true, size: "what" } : {};
  const usualDc = kind === "landmark" ? "" : "15";
  return entry(
    cursor,
    name,
    line(
      named
        ? text(cursor.at("name"), inRoom ? "Trap" : "Name", { stay: true, ...look })
        : keyField(cursor, inRoom ? "Trap" : "Name", look),
      inRoom ? noteField() : [kindField(), text(cursor.at("where"), "Where", { size: "who" })],
      number(cursor.at("dc"), "DC", usualDc, inRoom ? { bare: true, size: "dc", unit: "DC" } : {}),
      more(cursor, name),
      remover(cursor, name, 1),
    ),
    cursor.expanded &&
      further(cursor, [
        [null, inRoom ? kindField : noteField],
        of(springs, "say", (each) => text(each, "Read aloud when sprung", { size: "l" })),
        of(springs, "threat", (each) => number(each, sentence(word("threat")), "+0")),
        [null, () => text(cursor.at("known_as"), "Name for players")],
        of(["trap", "unseen"], "avoid_dc", dc("DC to avoid")),
        of(["trap"], "disable_dc", dc("DC to disable")),
        of(["lock", "stuck-door"], "force_dc", dc("DC to force")),
        of(["trap"], "on", (each) =>
          pick(each, "Set on", [
            ["path", "The path"],
            ["door", "A door"],
            ["lid", "A lid"],
          ]),
        ),
        of(["trap"], "on_search", (each) =>
          pick(each, "A quick search", [
            ["dexterity", "Needs Dexterity"],
            ["springs", "Springs it"],
            ["safe", "Is safe"],
          ]),
        ),
        of(["ambush"], "creature", (each) => text(each, "Creature")),
        of(["ambush"], "number", (each) => text(each, "How many", { size: "s", hint: "1" })),
        of(["ambush"], "stats", (each) => text(each, "Stat line")),
        [null, () => !inRoom && text(cursor.at("at_feet"), "How far along the way", { hint: "Anywhere" })],
      ]),
  );
}
