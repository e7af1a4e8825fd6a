// Patrol cards, and what the party can do about one.

import { choices, dialog, form, section } from "../dialog.js";
import { button, dmOnly, h, iconButton } from "../dom.js";
import { game, send } from "../game.js";
import { distance, sentence, withArticle } from "../words.js";
import { startFight } from "./fight.js";
import { groupField, skills, whoField } from "./party.js";

const change = (patrol, fields) => send({ type: "change-patrol", patrol, ...fields });
const dismiss = (patrol) => send({ type: "dismiss-patrol", patrol });

export const patrolCards = (view) => [
  ...view.patrols.toSorted((a, b) => a.feet - b.feet).map((patrol) => card(patrol, view)),
  view.help_from && h("section.panel.patrol.col", { key: "help" },
    h(".row.spread", h("h2", "They went for help"), dmOnly()),
    h(".row.acts",
      button(`Bring a new ${view.words.patrol}`, () => send({ type: "add-patrol" })),
      button("None comes", () => send({ type: "dismiss-patrol", help: true })))),
];

function card(patrol, { fight, words }) {
  const { id } = patrol;
  const doing = fight?.patrol === id ? "In the fight." : patrol.fleeing ? "Fleeing." : patrol.held ? "Held where they are."
    : patrol.feet ? `${distance(patrol.step, words)} nearer as the ${words.round} ends.` : patrol.hostile ? "They attack." : "They have reached the party.";
  return h("section.panel.patrol.col", { key: id },
    h(".row",
      h(".grow", h("h2", patrol.text), h("small", patrol.seen ? "Seen. " : [dmOnly("Unseen"), " "], doing)),
      iconButton("more", `Change ${words.patrol} ${id}`, () => showPatrol(id))),
    h(".row.acts",
      button("Talk", () => talk(patrol)),
      !fight && [button("Fight", () => startFight(id)), button("Hide", () => send({ type: "hide", patrol: id }))],
      button("Dismiss", () => dismiss(id))));
}

function talk({ id, text }) {
  const settle = (convinced) => () => send({ type: "talk", patrol: id, convinced });
  form(`Talk to ${text}`, [
    whoField({ label: "Who speaks", first: ["", "Whoever is best at it"] }),
    { name: "skill", label: "Skill", kind: "select", options: skills(), value: "deception" },
    { name: "dc", label: "DC", kind: "number", hint: "The location’s" },
  ], (values) => send({ type: "talk", patrol: id, ...values }),
  { verb: "Roll", more: () => section("Or with no roll", choices([["They are convinced", settle(true)], ["They attack", settle(false)]])) });
}

function showPatrol(id) {
  const { words, patrols } = game.view;
  const patrol = patrols.find((each) => each.id === id);
  const far = patrol.feet / words.feet_per_unit;
  form(`${sentence(words.patrol)} ${id}`, [
    { name: "count", label: "Still standing", kind: "number", value: patrol.count },
    { name: "far", label: `How far (${words.distance})`, kind: "number", value: far },
    { name: "direction", label: "Direction", value: patrol.direction },
    { name: "held", label: "Held where they are", kind: "check", value: patrol.held },
    { name: "seen", label: "Players know of them", kind: "check", value: patrol.seen },
    { name: "fleeing", label: "Fleeing", kind: "check", value: patrol.fleeing },
  ], ({ far: units = far, ...fields }) => change(id, { ...fields, feet: units === far ? undefined : units * words.feet_per_unit }),
  { more: () => choices([["Hide, with another DC or group…", () => hide(id)]]) });
}

function hide(patrol) {
  form("Hide", [{ name: "dc", label: "DC", kind: "number", hint: "The location’s" }, groupField()],
    (values) => send({ type: "hide", patrol, ...values }), { verb: "Roll" });
}

export function showPatrols() {
  const { words, patrols, patrol_kinds } = game.view;
  const add = () => form(`Add ${withArticle(words.patrol)}`, [
    { name: "kind", label: "Kind, or any creature", value: patrol_kinds[0], suggest: patrol_kinds, required: true },
    { name: "number", label: "How many", hint: "As usual, or 3, or 2d4" },
    { name: "far", label: `How far (${words.distance})`, kind: "number", hint: "As usual" },
    { name: "direction", label: "Direction", hint: "At random" },
  ], ({ far, ...fields }) => send({ type: "add-patrol", ...fields, feet: far && far * words.feet_per_unit }), { verb: "Add" });
  if (!patrols.length) return add();
  dialog(`Every ${words.patrol}`, () => choices([
    ["Add one…", add],
    ["Hold all", () => change("all", { held: true })],
    ["Release all", () => change("all", { held: false })],
    ["Reveal all", () => change("all", { seen: true })],
    ["Dismiss all", () => dismiss("all")],
  ]));
}
