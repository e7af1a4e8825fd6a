// The party tab.

import { form } from "../dialog.js";
import { button, h, icon, pageData } from "../dom.js";
import { sentence, spaced } from "../words.js";
import { Cursor, plain } from "./cursor.js";
import { files } from "./document.js";
import {
  adder,
  entry,
  focusOn,
  further,
  keysOf,
  line,
  mistakesAt,
  more,
  movers,
  number,
  part,
  removeButton,
  text,
} from "./fields.js";
import { place } from "./results.js";
import { showShelf } from "./shelf.js";

const party = new Cursor(files.party);

export function partyTab() {
  const isList = Array.isArray(party.value);
  const characters = isList ? party : party.at("characters");
  const supplies = keysOf(party.at("supplies"), ["torches", "oil"]);
  const add = () => focusOn(characters.append({ name: `Character ${characters.children.length + 1}` }).at("name"));
  return [
    line(
      !isList && [
        text(party.at("name"), "Party", { size: "l" }),
        supplies.flatMap((key) => number(party.at("supplies", key), sentence(spaced(key)), "0", { prune: 1, key })),
      ],
      button([icon("menu"), "Parties"], () => showShelf("party")),
    ),
    part(
      "In marching order",
      adder("Add a character", add),
      characters.children.map(character),
      mistakesAt(characters),
    ),
  ];
}

/** The skills that matter to this location's odds come first. */
function mainSkills() {
  const checked = place.at("steps").children.map((step) => plain(step.at("group_check").text).replaceAll("-", "_"));
  return [...new Set([...checked.filter(Boolean), "stealth", "perception"])].slice(0, 2);
}

/** @param {Cursor} cursor */
function character(cursor) {
  const name = cursor.at("name").text || `character ${Number(cursor.key) + 1}`;
  const skills = cursor.at("skills");
  const main = mainSkills();
  const rest = keysOf(skills, ["perception", "dexterity", "strength", "thieves_tools"]).filter(
    (key) => !main.includes(key),
  );
  const bonus = (/** @type {string} */ key) =>
    text(skills.at(key), sentence(spaced(key)), { size: "s", hint: "+0", prune: 1, key });
  /** @param {string} key @returns {import("./fields.js").Further} */
  const list = (key) => [null, () => text(cursor.at(key), `${sentence(key)} in`)];
  return h(
    ".step",
    entry(
      cursor,
      name,
      line(
        text(cursor.at("name"), "Name", { stay: true }),
        text(cursor.at("calling"), "Calling"),
        number(cursor.at("speed"), "Speed", "30"),
        main.map(bonus),
        more(cursor, name),
      ),
      cursor.expanded &&
        further(
          cursor,
          [
            list("expertise"),
            list("advantage"),
            list("disadvantage"),
            [null, () => text(cursor.at("darkvision"), "Darkvision", { size: "s", hint: "0 ft" })],
            [null, () => rest.flatMap(bonus)],
            [
              null,
              () =>
                (place.has("game") || cursor.has("move", "chances")) && [
                  text(cursor.at("move"), "Move", { size: "s", hint: "120" }),
                  keysOf(cursor.at("chances"), [
                    "search",
                    "listen",
                    "force_door",
                    "open_locks",
                    "remove_traps",
                  ]).flatMap((key) =>
                    text(cursor.at("chances", key), `Chance to ${spaced(key)}`, {
                      hint: "2 in 6, or 15%",
                      prune: 1,
                      key,
                    }),
                  ),
                ],
            ],
          ],
          adder("Add a skill", () => addSkill(skills)),
          movers(cursor),
          removeButton(cursor, "Remove"),
        ),
    ),
  );
}

/** @param {Cursor} skills */
function addSkill(skills) {
  const suggest = pageData.skills.map(spaced);
  form(
    "Add a skill",
    [
      { name: "skill", label: "Skill", suggest, required: true },
      { name: "bonus", label: "The whole bonus", hint: "+3", required: true },
    ],
    (/** @type {Record<string, string>} */ { skill = "", bonus }) =>
      skills.at(plain(skill).replaceAll("-", "_") || "skill").set(bonus),
    { verb: "Add" },
  );
}
