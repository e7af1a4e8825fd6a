// One room, laid out as it is in play, with everything open to change.

import { choices, dialog, form } from "../dialog.js";
import { dmOnly, h, iconButton } from "../dom.js";
import { occupant, treasure } from "./contents.js";
import { exits } from "./exits.js";
import { focusOn, line, mistakesAt, number, pick, text } from "./fields.js";
import { hazard } from "./hazards.js";
import { hazardsIn, headingOf, keyed, labelOf, removeRoom, renumber } from "./key.js";
import { isMeasured } from "./levels.js";
import { goalField } from "./overview.js";
import { paragraphs } from "./paragraphs.js";
import { word } from "./results.js";
import { showRoom } from "./view.js";

/** @import { Cursor } from "./cursor.js" */

/** @param {Cursor} room */
export function roomPage(room) {
  /** @param {string} title @param {string} key @param {string} what @param {object} fresh @param {any[]} entries */
  const listing = (title, key, what, fresh, entries) => [
    h("dt", title),
    h(
      "dd.listing",
      h(".col.grow", entries.length ? entries : h("span.soft.none", "None"), mistakesAt(room.at(key))),
      iconButton("plus", `Add ${what}`, () => focusOn(room.at(key).append(fresh).at(Object.keys(fresh)[0]))),
    ),
  ];
  const traps = [...room.at("traps").children, ...hazardsIn(room)];
  return [
    h(
      "header.row",
      h(
        "button.num",
        { type: "button", "aria-label": `Number ${room.at("number").text}: renumber`, onclick: () => askNumber(room) },
        room.at("number").text,
      ),
      text(room.at("name"), "Name", { bare: true, size: "title", hint: "Name this room" }),
      text(room.at("size"), "Size", {
        bare: true,
        size: "size",
        hint: isMeasured(room.at("number").text) ? "As mapped" : "20 x 20 ft",
      }),
      pick(room.at("light"), "Light", [["", "Usual light"], "dark", "dim", "bright"], { bare: true, size: "size" }),
      iconButton("more", "Renumber, move or remove this room", () => manage(room)),
    ),
    h(
      "section.aloud-text",
      h(
        ".row.spread",
        h("h3.cap.amber", "Read aloud"),
        h(".row.inline.known", text(room.at("known_as"), "Name for players", { hint: "None" })),
      ),
      h(".read", paragraphs(room, "say")),
    ),
    h(
      "section.key",
      dmOnly(),
      h(
        "dl",
        h("dt", "Notes"),
        h("dd", paragraphs(room, "note")),
        listing(
          "Here",
          "occupants",
          "an occupant",
          { creature: "creature" },
          room.at("occupants").children.map(occupant),
        ),
        listing("Treasure", "treasure", "treasure", { name: "Treasure" }, room.at("treasure").children.map(treasure)),
        listing(
          "Traps",
          "traps",
          "a trap",
          { name: "Trap" },
          traps.map((each) => hazard(each, true)),
        ),
        (room.expanded || room.has("goal", "threat")) && [
          h("dt", "Coming in"),
          h(
            "dd",
            line(
              goalField(room.at("goal")),
              number(room.at("threat"), `Change of ${word("threat")}`, "+0", { size: "s" }),
            ),
          ),
        ],
      ),
    ),
    exits(room),
  ];
}

/** @param {Cursor} room */
function askNumber(room) {
  form(
    "Renumber",
    [{ name: "number", label: "Number", value: room.at("number").text, hint: "12a", required: true }],
    (/** @type {Record<string, string>} */ { number }) => number && renumber(room, number),
    { about: "Its exits, traps, stairs and place on the map follow it." },
  );
}

/** @param {Cursor} room */
function manage(room) {
  const [index, last] = [Number(room.key), keyed().length - 1];
  /** @param {number} to */
  const moveTo = (to) => () => {
    room.file.expanded.clear();
    room.step("moving the room", room.edit("move", { to }));
    showRoom(to);
  };
  dialog(labelOf(headingOf(room)), () =>
    choices([
      ["Renumber…", () => askNumber(room)],
      index > 0 && ["Start here", moveTo(0), "Makes it the first room"],
      index > 0 && ["Move up", moveTo(index - 1)],
      index < last && ["Move down", moveTo(index + 1)],
      [
        "When they come in…",
        () => {
          room.file.expanded.add(room.id);
          showRoom(index);
        },
        `A goal, or more ${word("threat")}`,
      ],
      [
        "Remove the room",
        () => {
          removeRoom(room);
          showRoom(Math.min(index, last - 1));
        },
        "With its exits and traps",
      ],
    ]),
  );
}
