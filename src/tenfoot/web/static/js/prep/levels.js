// The other levels of the open dungeon. Each is a file of its own, joined by stairs.

import { api, Refusal } from "../api.js";
import { form } from "../dialog.js";
import { redraw } from "../dom.js";
import { files, nameOf } from "./document.js";
import { bare, indexOf, keyed, labelOf, rooms } from "./key.js";
import { place } from "./results.js";
import { open } from "./shelf.js";
import { asValue, listOf, textOf } from "./tree.js";
import { showRoom, view } from "./view.js";

/** @import { Source } from "./document.js" */
/** @typedef {{room: string, to: string, one_way: boolean}} WayIn */
/** @typedef {{source: Source, title: string, rooms: [string, string][], goals: string[], ways_in: WayIn[]}} Level */
/** @typedef {[number: string, name: string, exits: [to: string, feet: number | null][], isMeasured: boolean]} Mapped */

/** `on_map` has the map's own rooms. @type {{levels: Level[], on_map: Mapped[]}} */
export const dungeon = { levels: [], on_map: [] };

/** @param {Level} level */
export const isOpen = ({ source }) => nameOf(source) === nameOf(files.location.source);

export const otherLevels = () => (dungeon.levels.some(isOpen) ? dungeon.levels.filter((level) => !isOpen(level)) : []);

/** The exits of other levels that end in this room. @param {number} index */
export const waysFromLevels = (index) =>
  otherLevels().flatMap((level) =>
    level.ways_in.filter(({ to }) => (to ? indexOf(to) : 0) === index).map((way) => ({ ...way, level })),
  );

/** The file of the level that a room's stairs lead to, whichever end lists them. @param {string} number */
export function levelBeyond(number) {
  const index = indexOf(number);
  const own = rooms.at(index, "exits").children.map((way) => way.at("location").text);
  return own.find(Boolean) ?? waysFromLevels(index)[0]?.level.source.name;
}

/** @param {string} number */
const mapped = (number) => dungeon.on_map.find(([each]) => bare(each) === bare(number));

/** Whether the map gives this room's size. @param {string} number */
export const isMeasured = (number) => Boolean(mapped(number)?.[3]);

/** @param {string} from @param {string} to */
export const feetOnMap = (from, to) => mapped(from)?.[2].find(([each]) => bare(each) === bare(to))?.[1];

let known = "";
let reading = Promise.resolve();

/** Read them again if the file, its stairs or its map have changed. */
export function watchLevels() {
  const { source, busy, tree, timesRenumbered } = files.location;
  if (busy || !source) return reading;
  const stairs = listOf(tree, "rooms").flatMap((room) => listOf(room, "exits").map((way) => textOf(way, "location")));
  // Tracing changes the map but not its name, so it is read again on leaving that tab.
  const map = textOf(tree, "map");
  const now = JSON.stringify([
    source,
    map,
    timesRenumbered,
    map && view.tab === "map",
    [...new Set(stairs)].filter(Boolean),
  ]);
  if (now === known) return reading;
  known = now;
  reading = api("/api/prep/dungeon", source).then(
    (/** @type {typeof dungeon} */ found) => {
      if (known === now) Object.assign(dungeon, found);
      redraw();
    },
    () => {
      known = "";
    },
  );
  return reading;
}

/** @param {Level} level */
export async function openLevel({ source }, room = 0) {
  await files.location.settled();
  await open("location", source);
  showRoom(room);
}

/**
 * Key by key, since an object would put a table's numbered rows in an order of its own.
 * @param {typeof place} part
 * @returns {import("./tree.js").Edit[]}
 */
function copyOf(part) {
  if (part.value instanceof Map) return part.children.flatMap(copyOf);
  return part.value == null ? [] : [part.setting(asValue(part.value))];
}

/** It is run as this one is, and starts with the same encounters. It can take this one's last rooms. */
export function addLevel() {
  const above = keyed();
  form(
    "A new level",
    [
      { name: "name", label: "What is it called?", hint: "The Undercroft", required: true, wide: true },
      above.length > 1 && {
        name: "first",
        label: "Rooms to move to it",
        kind: "select",
        wide: true,
        options: above.map((room, index) => [String(index), index ? `${labelOf(room)}, and all after it` : "None"]),
      },
      {
        name: "from",
        label: "Unless an exit leads there, stairs go down from",
        kind: "select",
        wide: true,
        value: String(Math.max(0, view.room)),
        options: above.map((room, index) => [String(index), labelOf(room)]),
      },
    ],
    async (/** @type {Record<string, string>} */ { name, from, first: index = "0" }) => {
      const upper = await files.location.own();
      const first = Number(index);
      const text = first
        ? await api("/api/prep/level-below", { text: files.location.text, first, other: upper.name })
        : "name: A new level\nrooms:\n  - number: 1\n";
      const lent = place.has("steps") ? upper.name : place.at("procedure").text;
      const keys = {
        name,
        procedure: lent,
        pacing: place.at("pacing").text,
        game: place.at("game").text,
        light: first > 0 && place.at("light").text,
        go_anywhere: true,
      };
      const edits = Object.entries(keys).map(([key, value]) =>
        value ? place.at(key).setting(value) : place.at(key).removal(),
      );
      edits.push(...["patrols", "tables", "rules", "stats_in"].flatMap((key) => copyOf(place.at(key))));
      const { file, unsaved } = await api("/api/prep/open", { kind: "location", text, edits });
      if (unsaved) throw new Refusal(unsaved);
      const [other, stairs] = [file.source.name, Number(from)];
      if (first) {
        await files.location.rewrite("the move", (text) =>
          api("/api/prep/level-above", { text, first, other, stairs }),
        );
      } else {
        const exits = rooms.at(stairs, "exits");
        // With no `to`, the stairs end in its first room, whatever that comes to be numbered.
        const value = { location: other, direction: "down" };
        place.step("the stairs", exits.at(exits.children.length).edit("insert", { value }));
      }
      await open("location", file.source);
      showRoom(0);
    },
    { verb: "Add" },
  );
}
