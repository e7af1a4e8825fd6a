// A room's exits: its own, and the ways back of those that other rooms list.

import { button, h } from "../dom.js";
import { files } from "./document.js";
import { adder, entry, fitting, focusOn, further, more, pick, remover, text, toggle } from "./fields.js";
import { adding, headingOf, indexOf, keyed, labelOf, nextNumber, rooms, waysInto } from "./key.js";
import { feetOnMap, openLevel, otherLevels, waysFromLevels } from "./levels.js";

/** @import { Cursor } from "./cursor.js" */

const MOST_ROOMS_OFFERED = 300;
const NEW_ROOM = "+new";
const DOORS = [
  ["", "Open way"],
  ["shut", "Door"],
  ["locked", "Locked door"],
  ["stuck", "Stuck door"],
  ["secret", "Secret door"],
];

/** @param {Cursor} room */
export function exits(room) {
  const own = room.at("exits").children;
  const listed = new Set(own.filter((way) => !way.has("location")).map((way) => indexOf(way.at("to").text)));
  const back = waysInto(room).filter((way) => !listed.has(Number(way.keys[1])));
  return h(
    "section.ways",
    h(
      "header.row.spread",
      h("h3.cap", "Exits"),
      adder("Add an exit", () => addExit(room)),
    ),
    own.map((way, index) =>
      exit(
        way,
        `Exit ${index + 1}`,
        text(way.at("direction"), "Direction", { bare: true, size: "way", hint: "Way" }),
        destination(room, way),
      ),
    ),
    back.map((way) => {
      const from = labelOf(headingOf(rooms.at(way.keys[1])));
      return exit(
        way,
        `Exit from ${from}`,
        h("span.field.way.soft", way.at("one_way").isOn ? "Only in" : "Back to"),
        h("span.field.to.line", from),
      );
    }),
    waysFromLevels(Number(room.key)).map(fromAnotherLevel),
  );
}

/** It is in that level's file, so it is changed there. @param {ReturnType<typeof waysFromLevels>[number]} way */
function fromAnotherLevel({ level, room, one_way }) {
  const index = level.rooms.findIndex(([number]) => number === room);
  const from = `${level.title}: ${labelOf({ number: room, name: level.rooms[index][1] })}`;
  return h(
    ".entry",
    { role: "group", "aria-label": `Exit from ${from}` },
    h(
      ".fields",
      h("span.field.way.soft", one_way ? "Only in" : "Back to"),
      h("span.field.to.line", from),
      button("Change it there", () => openLevel(level, index), { class: "quiet amber" }),
    ),
  );
}

/** To the next room that it does not join yet, or else to a new one. @param {Cursor} room */
export function addExit(room) {
  const [all, list, here] = [keyed(), room.at("exits"), Number(room.key)];
  const joined = new Set([
    here,
    ...list.children.map((way) => indexOf(way.at("to").text)),
    ...waysInto(room).map(({ keys }) => keys[1]),
  ]);
  const next = all.map((_, step) => (here + step) % all.length).find((index) => !joined.has(index));
  const to = next === undefined ? nextNumber() : all[next].number;
  const added = list.at(list.children.length);
  room.step(
    "the new exit",
    ...(next === undefined ? [adding({ number: to })] : []),
    added.edit("insert", { value: { to } }),
  );
  focusOn(added.at("to"));
}

/** @param {Cursor} room @param {Cursor} way */
function destination(room, way) {
  const [to, level, all] = [way.at("to"), way.at("location"), keyed()];
  const elsewhere = otherLevels().flatMap(({ source, title, rooms }) => [
    [`${source.name}\n`, `${title}: its first room`],
    ...rooms
      .slice(0, MOST_ROOMS_OFFERED)
      .map(([number, name]) => [`${source.name}\n${number}`, `${title}: ${labelOf({ number, name })}`]),
  ]);
  if (all.length > MOST_ROOMS_OFFERED && !level.text)
    return text(to, "Leads to", { bare: true, size: "to", stay: true, hint: "A room’s number" });
  const here = all.flatMap((each, index) =>
    index === room.key || index > MOST_ROOMS_OFFERED ? [] : [[`\n${each.number}`, labelOf(each)]],
  );
  const chosen = level.text
    ? `${level.text.replace(/\.ya?ml$/, "")}\n${to.text}`
    : `\n${all[indexOf(to.text)]?.number ?? to.text}`;
  /** @param {string} value */
  function choose(value) {
    const [name, number] = value === NEW_ROOM ? ["", nextNumber()] : value.split("\n");
    files.location.edit([
      ...(value === NEW_ROOM ? [adding({ number })] : []),
      ...(name
        ? [level.setting(name), number ? to.setting(number) : to.removal()]
        : [to.setting(number), level.removal()]),
    ]);
  }
  return pick(to, "Leads to", [...here, [NEW_ROOM, "A new room"], ...elsewhere], {
    bare: true,
    size: "to",
    chosen,
    choose,
  });
}

/** @param {Cursor} way @param {string} label @param {any[]} lead */
function exit(way, label, ...lead) {
  const what = label.replace("Exit", "exit");
  const needsRoll = /locked|stuck|secret/i.test(way.at("door").text) || way.has("dc");
  const [length, unit] = way.has("miles") ? [way.at("miles"), "mi"] : [way.at("feet"), "ft"];
  const measured = !way.has("location") && feetOnMap(rooms.at(way.keys[1], "number").text, way.at("to").text);
  return entry(
    way,
    label,
    h(
      ".fields",
      lead,
      pick(way.at("door"), "Kind of exit", DOORS, { bare: true, size: "door" }),
      needsRoll && text(way.at("dc"), "DC", { bare: true, size: "dc", hint: "15", unit: "DC" }),
      text(length, "Distance", {
        bare: true,
        size: "feet",
        hint: String(Math.round(measured || 30)),
        unit: /[a-z'’]/i.test(length.text) ? "" : unit,
      }),
      more(way, what),
      remover(way, what, 1),
    ),
    way.expanded &&
      further(way, [
        [null, () => text(way.at("name"), "The door’s name")],
        [null, () => text(way.at("terrain"), "Terrain, on a journey")],
        [null, () => text(way.at("force_dc"), "DC to force", { size: "s" })],
        [null, () => fitting(way.at("trap"), "Trap")],
        [null, () => text(way.at("note"), "Note for you", { size: "full" })],
        [null, () => [toggle(way.at("one_way"), "One way"), toggle(way.at("difficult"), "Difficult ground")]],
      ]),
  );
}
