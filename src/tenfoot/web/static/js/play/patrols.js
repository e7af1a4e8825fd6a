// Talking to a patrol, changing one, and adding one.

import { choices, dialog, form, section } from "../dialog.js";
import { h } from "../dom.js";
import { sentence, withArticle } from "../words.js";
import { dcField, distanceField, groupField, inFeet, skills, whoField } from "./controls.js";
import { game, send } from "./game.js";
import { placingPatrol, useTool } from "./map/editing.js";

/** @type {(patrol: number | "all", fields: object) => Promise<void>} */
const change = (patrol, fields) => send({ type: "change-patrol", patrol, ...fields });

/** @param {number} id */
const numbered = (id) => game.view.patrols.find((each) => each.id === id);

/** @param {number} id */
export function talk(id) {
  const them = numbered(id);
  const whom = { patrol: id, with_company: !them?.calm };
  /** @param {boolean} convinced */
  const settle = (convinced) => () => send({ type: "talk", ...whom, convinced });
  const outcomes = () =>
    choices([
      ["They are convinced", settle(true)],
      ["They attack", settle(false)],
    ]);
  const { talk: skill } = game.view.game;
  if (!skill)
    return dialog(`Talk to ${them?.text}`, () => [h("p.soft", `It is your call. ${them?.reaction}`), outcomes()]);
  form(
    `Talk to ${them?.text}`,
    [
      whoField("Who speaks", "Whoever is best at it", them?.group),
      {
        name: "skill",
        label: "Skill",
        kind: "select",
        options: skills(),
        value: skill,
      },
      dcField("dc", "DC", "The location’s"),
    ],
    (values) => send({ type: "talk", ...whom, ...values }),
    {
      verb: "Roll",
      about: "On a success they let the party be. On a failure they attack.",
      more: () => section("Or with no roll", outcomes()),
    },
  );
}

/** @param {number} id */
export function showPatrol(id) {
  const [{ words, play }, patrol] = [game.view, numbered(id)];
  if (!patrol) return;
  const far = distanceField("far", "How far", patrol.feet);
  form(
    `${sentence(words.patrol)} ${id}`,
    [
      { name: "count", label: "Still standing", kind: "number", value: patrol.count },
      far,
      { name: "direction", label: "Direction", value: patrol.direction },
      { name: "held", label: "Held where they are", kind: "check", value: patrol.held },
      { name: "seen", label: "Players know of them", kind: "check", value: patrol.seen },
      { name: "fleeing", label: "Fleeing", kind: "check", value: patrol.fleeing },
    ],
    ({ far: units, ...fields }) => change(id, { ...fields, feet: units === far.value ? undefined : inFeet(units) }),
    {
      about: [patrol.name, patrol.reaction, patrol.stats, patrol.note].filter(Boolean).join(" · "),
      more: () =>
        choices([
          [game.view.game.dcs ? "Hide, with another DC or group…" : "Hide, with another group…", () => hide(id)],
          play.mapped && ["Move them on the map…", () => useTool(placingPatrol(patrol))],
        ]),
    },
  );
}

/** @param {number} patrol */
function hide(patrol) {
  form(
    "Hide",
    [dcField("dc", "DC", "The location’s"), groupField()],
    (values) => send({ type: "hide", patrol, ...values }),
    { verb: "Roll" },
  );
}

export function showPatrols() {
  const { words, patrols, patrol_kinds } = game.view;
  const add = () =>
    form(
      `Add ${withArticle(words.patrol)}`,
      [
        { name: "kind", label: "Kind, or any creature", suggest: patrol_kinds, hint: "As usual" },
        { name: "number", label: "How many", hint: "As usual, or 3, or 2d4" },
        distanceField("far", "How far", null, "As usual"),
        { name: "direction", label: "Direction", hint: "At random" },
        groupField(),
      ],
      ({ far, ...fields }) => send({ type: "add-patrol", ...fields, feet: inFeet(far) }),
      { verb: "Add" },
    );
  if (!patrols.length) return add();
  dialog(`Every ${words.patrol}`, () =>
    choices([
      ["Add one…", add],
      ["Hold all", () => change("all", { held: true })],
      ["Release all", () => change("all", { held: false })],
      ["Reveal all", () => change("all", { seen: true })],
      ["Dismiss all", () => send({ type: "dismiss-patrol", patrol: "all" })],
    ]),
  );
}
