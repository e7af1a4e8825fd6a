// Who is in a room, and what can be taken from it.

import { sentence, spaced } from "../words.js";
import { entry, fitting, further, keysOf, line, more, number, pick, remover, text, toggle } from "./fields.js";
import { goalField } from "./overview.js";
import { place, word } from "./results.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { Further } from "./fields.js" */

/** The rarer keys of creatures, whether they wander or stay. @param {Cursor} kind @returns {Further[]} */
export const creatureFields = (kind) => [
  [
    kind.at("attitude"),
    (each) => pick(each, "Attitude", [["", "Roll for it"], "hostile", "wary", "friendly", "asleep"]),
  ],
  [kind.at("flees_at"), (each) => text(each, "Flees at losses of", { hint: "never" })],
  [kind.at("morale"), (each) => place.has("game") && text(each, "Morale", { size: "s" })],
  [kind.at("plural"), (each) => text(each, "Plural")],
  [kind.at("talk_dc"), (each) => text(each, "DC to talk", { size: "s", hint: "13" })],
  [kind.at("hide_dc"), (each) => text(each, "DC to hide", { size: "s", hint: "10" })],
  [kind.at("initiative"), (each) => number(each, "Initiative", "+0")],
  [kind.at("note"), (each) => text(each, "Note for you", { long: true })],
];

/** @param {Cursor} kind */
export function occupant(kind) {
  const name = kind.at("creature").text || "these creatures";
  /** "3 ghouls" is typed in one go, and its number belongs in the box before. @param {string} typed */
  function left(typed) {
    const [, count, creature] = typed.trim().match(/^(\d+|\d*d\d+(?:[-+]\d+)?) (.+)/) ?? [];
    return count ? [kind.at("number").setting(count), kind.at("creature").setting(creature)] : undefined;
  }
  return entry(
    kind,
    name,
    line(
      text(kind.at("number"), "How many", { bare: true, size: "n", hint: "1" }),
      text(kind.at("creature"), "Creature", { bare: true, stay: true, size: "what", left }),
      text(kind.at("stats"), "Stats", { bare: true, size: "l", hint: "Stats: AC, hp, attacks" }),
      more(kind, name),
      remover(kind, name, 1),
    ),
    kind.expanded &&
      further(kind, [
        [null, () => text(kind.at("name"), "Their own name")],
        [null, () => kind.has("asleep") && toggle(kind.at("asleep"), "Asleep")],
        ...creatureFields(kind),
      ]),
  );
}

/** @param {Cursor} piece */
export function treasure(piece) {
  const name = piece.at("name").text || "this treasure";
  const supplies = piece.at("supplies");
  return entry(
    piece,
    name,
    line(
      text(piece.at("name"), "Treasure", { bare: true, stay: true, size: "l" }),
      text(piece.at("dc"), "DC to find", { bare: true, size: "dc", hint: "–", unit: "DC" }),
      more(piece, name),
      remover(piece, name, 1),
    ),
    piece.expanded &&
      further(piece, [
        [null, () => text(piece.either("container", "in"), "Kept in", { hint: "Nothing" })],
        [null, () => fitting(piece.either("lock", "locked"), "Lock")],
        [null, () => fitting(piece.at("trap"), "Trap")],
        [
          null,
          () =>
            keysOf(supplies, ["torches", "oil"]).flatMap((key) =>
              text(supplies.at(key), sentence(spaced(key)), { size: "s", hint: "0", prune: 1, key }),
            ),
        ],
        [null, () => goalField(piece.at("goal"))],
        [null, () => text(piece.at("threat"), `Change of ${word("threat")}`, { size: "s", hint: "+0" })],
        [null, () => text(piece.at("note"), "Note for you", { long: true })],
        [null, () => toggle(piece.at("plain_sight"), "In plain sight")],
      ]),
  );
}
