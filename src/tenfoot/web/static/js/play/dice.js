// Checks, rolls and notes that the DM calls for.

import { form } from "../dialog.js";
import { dcField, names, skills, whoField } from "./controls.js";
import { game, send } from "./game.js";

export function callCheck() {
  form(
    "Call for a check",
    [
      { name: "skill", label: "Skill", suggest: skills().map(([, name]) => name), hint: skills()[0][1] },
      dcField("dc", "DC", "None"),
      { name: "who", label: "Who", kind: "several", options: names(), value: names() },
      game.view.game.roles && {
        name: "by",
        label: "They notice by",
        kind: "select",
        options: [
          ["", "Sight"],
          ["ear", "Ear"],
          ["touch", "Touch"],
        ],
      },
      { name: "bonus", label: "Extra bonus", kind: "number", hint: "+0" },
      game.view.game.dcs && { name: "advantage", label: "Advantage", kind: "check" },
      game.view.game.dcs && { name: "disadvantage", label: "Disadvantage", kind: "check" },
      { name: "group", label: "One group check", kind: "check" },
      { name: "secret", label: "For the DM alone", kind: "check" },
    ],
    ({ skill = skills()[0][0], ...values }) => send({ type: "check", skill, ...values }),
    { verb: "Roll" },
  );
}

export function rollDice() {
  form(
    "Roll dice",
    [
      { name: "dice", label: "Dice", hint: "2d6+3", required: true },
      { name: "about", label: "What for", hint: "falling damage" },
      whoField("Who rolls", "The DM"),
      { name: "public", label: "Players see it", kind: "check" },
    ],
    (values) => send({ type: "roll", ...values }),
    { verb: "Roll" },
  );
}

export function addNote() {
  form(
    "Write a note",
    [
      { name: "text", label: "A line for the log", required: true, wide: true },
      { name: "public", label: "Players see it", kind: "check" },
    ],
    (values) => send({ type: "note", ...values }),
    { verb: "Add" },
  );
}
