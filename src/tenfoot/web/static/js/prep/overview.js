// What is true of the whole level: its story, its goals and its setting.

import { h } from "../dom.js";
import { sentence } from "../words.js";
import { adder, entry, focusOn, line, part, pick, remover, text, toggle } from "./fields.js";
import { keyed } from "./key.js";
import { addLevel, otherLevels } from "./levels.js";
import { place } from "./results.js";

/** @import { Cursor } from "./cursor.js" */

const goals = place.at("goals");

export const overviewPage = () => [
  line(
    text(place.at("about"), "What is this place?", { long: true }),
    text(place.at("secret"), "Notes for you alone", { long: true }),
  ),
  part(
    "Goals",
    adder("Add a goal", () => focusOn(goals.append({ name: "A new goal" }).at("name"))),
    goals.children.map(goal),
  ),
  part(
    "Setting",
    keyed().length > 0 && adder("Add a level below", addLevel),
    line(
      pick(place.at("light"), "Usual light", ["dark", "dim", "bright"]),
      text(place.at("starts_at"), "The clock starts at", { hint: "9 am" }),
      text(place.at("map"), "Map file"),
    ),
    line(text(place.at("credit"), "Credit")),
    line(toggle(place.at("go_anywhere"), "The party can be sent to any room, with an exit or without")),
  ),
];

/** @param {Cursor} cursor */
function goal(cursor) {
  const stages = cursor.at("steps");
  const what = `goal ${Number(cursor.key) + 1}`;
  const isText = typeof stages.value === "string";
  return entry(
    cursor,
    sentence(what),
    line(
      text(cursor.at("name"), "Goal", { size: "l", stay: true, bare: true, also: following(cursor.at("name")) }),
      !isText && adder("Add a stage", () => focusOn(stages.append(""))),
      remover(cursor, what),
    ),
    h(
      ".fields.further",
      isText
        ? text(stages, "Stages, or how many")
        : stages.children.map((stage) =>
            text(stage, `Stage ${Number(stage.key) + 1}`, {
              hint: "Empty it to remove it",
              prune: 1,
              also: following(stage),
            }),
          ),
    ),
  );
}

/** The rooms and treasure that advance a goal go on doing so as it is reworded. @param {Cursor} name */
function following(name) {
  return (/** @type {string} */ typed) => {
    const key = `${name.id}:was`;
    const was = name.text.trim() ? name.text : name.file.setAside.get(key);
    if (was) name.file.setAside.set(key, was);
    if (!was || !typed.trim()) return [];
    const things = place.at("rooms").children.flatMap((room) => [room, ...room.at("treasure").children]);
    return things
      .map((thing) => thing.at("goal"))
      .filter((each) => each.text === was)
      .map((each) => each.setting(typed));
  };
}

/** Any level's goal or stage. @param {Cursor} cursor */
export function goalField(cursor) {
  const own = goals.children.flatMap((each) => [each.at("name"), ...each.at("steps").children].map(({ text }) => text));
  const names = new Set([...own, ...otherLevels().flatMap((level) => level.goals)].filter(Boolean));
  return pick(cursor, "Advances the goal", [["", "None"], ...[...names].map((name) => [name, name])]);
}
