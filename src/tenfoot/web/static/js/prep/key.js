// The open level's rooms, and the changes that reach beyond one room.
// These read the tree itself, since a cursor for each of 2,000 rooms would be felt at every key.

import { Refusal } from "../api.js";
import { plain } from "./cursor.js";
import { place } from "./results.js";
import { childOf, listOf, textOf } from "./tree.js";

/** @import { Cursor } from "./cursor.js" */
/** @typedef {{number: string, name: string}} Keyed */

export const rooms = place.at("rooms");

/** @returns {Keyed[]} */
export const keyed = () =>
  listOf(place.value, "rooms").map((room) => ({ number: textOf(room, "number"), name: textOf(room, "name") }));

/** @param {Keyed} room */
export const labelOf = ({ number, name }) => (name ? `${number} ${name}` : `Room ${number}`);

/** @param {Cursor} room @returns {Keyed} */
export const headingOf = (room) => ({ number: room.at("number").text, name: room.at("name").text });

/** `Room #3` is 3. @param {string} number */
export const bare = (number) =>
  number
    .trim()
    .toLowerCase()
    .replace(/^(?:room|area)? ?#? ?(?=[a-z]{0,2}\d)/, "");

/** By its number, or else its name. @param {string} called */
export function indexOf(called) {
  const [all, wanted] = [keyed(), bare(called)];
  const index = all.findIndex(({ number }) => bare(number) === wanted);
  return index < 0 && wanted ? all.findIndex(({ name }) => name.toLowerCase() === wanted) : index;
}

/** @param {Cursor} room @returns {(called: string) => boolean} */
function means(room) {
  const { number, name } = headingOf(room);
  const own = bare(number);
  const byName = name && indexOf(name) === room.key ? name.toLowerCase() : null;
  return (called) => bare(called) === own || called.toLowerCase() === byName;
}

/** The exits of this level's other rooms that lead here. @param {Cursor} room */
export function waysInto(room) {
  const isHere = means(room);
  return listOf(place.value, "rooms").flatMap((other, index) =>
    listOf(other, "exits").flatMap((way, at) =>
      index !== room.key && !textOf(way, "location") && isHere(textOf(way, "to")) ? [rooms.at(index, "exits", at)] : [],
    ),
  );
}

/** Those of the location's `hazards` that are in this room. @param {Cursor} room */
export function hazardsIn(room) {
  const [isHere, hazards] = [means(room), childOf(place.value, "hazards")];
  if (!(hazards instanceof Map || Array.isArray(hazards))) return [];
  return [...hazards.entries()].flatMap(([key, hazard]) =>
    isHere(textOf(hazard, "where")) ? [place.at("hazards", key)] : [],
  );
}

/** @param {Cursor} room */
const checksOf = (room) =>
  listOf(place.value, "to_check").flatMap((check, index) =>
    bare(textOf(check, "room")) === bare(room.at("number").text) ? [place.at("to_check", index)] : [],
  );

/** The one after the last room's: 12 gives 13, and B4 gives B5. */
export function nextNumber() {
  const all = keyed();
  const taken = new Set(all.map(({ number }) => bare(number)));
  const [, stem = "", last = "0"] = /^(.*?)(\d+)\D*$/.exec(all.at(-1)?.number ?? "") ?? [];
  let number = Number(last) + 1;
  while (taken.has(bare(stem + number))) number++;
  return stem + number;
}

/** @param {object} room */
export const adding = (room) => rooms.at(keyed().length).edit("insert", { value: room });

/**
 * Its exits, traps and checks follow it, and the server has its map and other levels do so.
 * @param {Cursor} room @param {string} number
 */
export function renumber(room, number) {
  const twin = keyed().find((each, index) => index !== room.key && plain(bare(each.number)) === plain(bare(number)));
  if (twin) throw new Refusal(`${labelOf(twin)} has that number. Give this room another.`);
  const old = room.at("number").text;
  const offers = place
    .at("to_check")
    .children.flatMap((check) => [check.at("exit", "to"), check.at("hazard", "where")]);
  const mentions = [
    ...waysInto(room).map((way) => way.at("to")),
    ...hazardsIn(room).map((hazard) => hazard.at("where")),
    ...checksOf(room).map((check) => check.at("room")),
    ...offers.filter(({ text }) => text === old),
  ];
  const edits = [...mentions, room.at("number")].map((each) => each.setting(number));
  place.file.edit(edits, { label: "the new number", renumbered: old ? [{ old, new: number }] : [] });
}

/**
 * With all that leads to it or lies in it. Later entries go first, so that earlier ones keep their places.
 * @param {Cursor} room
 */
export function removeRoom(room) {
  const number = room.at("number").text;
  const checks = place
    .at("to_check")
    .children.filter((check) => [check.at("room").text, check.at("exit", "to").text].includes(number));
  const gone = [...waysInto(room), ...hazardsIn(room), ...checks].reverse();
  place.file.expanded.clear();
  place.step("removing the room", ...[...gone, room].map((each) => each.removal()));
}
