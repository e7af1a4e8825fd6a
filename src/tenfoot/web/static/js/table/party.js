// The party: a character's sheet, marching order, and splitting up.

import { Refusal } from "../api.js";
import { choices, dialog, form, section } from "../dialog.js";
import { button, h, iconButton, segments } from "../dom.js";
import { game, send } from "../game.js";
import { fromFile } from "./files.js";
import { distance, joined, sentence, signed, spaced } from "../words.js";

const SKILLS = ["perception", "stealth", "thieves_tools", "strength", "dexterity", "deception", "persuasion", "intimidation", "initiative"];
const LEVELS = [["bright", "Bright"], ["dim", "Dim"], ["dark", "Dark"]];

export const names = () => game.view.characters.map((character) => character.name);

export const levels = () => LEVELS;

export const skills = () =>
  [...new Set([...SKILLS, ...game.view.characters.flatMap(({ sheet }) => Object.keys(sheet.skills ?? {}))])]
    .map((key) => [key, sentence(spaced(key))]);

export const whoField = ({ label = "Who", first, value } = {}) =>
  ({ name: "who", label, kind: "select", value, options: [first, ...names()].filter(Boolean) });

export const groupField = () =>
  game.view.groups.length > 1 && { name: "group", label: "Group", kind: "select", options: game.view.groups.map((group) => group.name) };

export function moveToNextGroup({ name, group }) {
  const groups = game.view.groups.map((each) => each.name);
  return send({ type: "split", who: [name], group: groups[(groups.indexOf(group) + 1) % groups.length] });
}

export function showSplit() {
  dialog("Split the party", () => {
    const { groups, words } = game.view;
    return [
      section("Who goes off on their own?", choices(names().map((name) => [name, () => send({ type: "split", who: [name] })]))),
      h("small", "Then tap the number beside a name to move that character between groups."),
      groups.length > 1 && section("Groups", h("ul.listed", groups.map((group, index) =>
        h("li.row", { key: group.name },
          h("p.grow", h("span.serif", group.name), h("small", `${joined(group.members)} · ${distance(group.feet, words)} in`)),
          index > 0 && choices([["Rejoin", () => send({ type: "rejoin", group: group.name })]]))))),
    ];
  });
}

export function showCharacter(name) {
  dialog(name, () => {
    const character = game.view.characters.find((each) => each.name === name);
    return character && [
      h("p", `${character.light_text}. `, h("span.soft", sentence(character.penalties.join("; ")))),
      section("Sees by", segments("Sees by", [[null, "The rules"], ...LEVELS], character.light_set ? character.light : null,
        (level) => send({ type: "set-sight", who: name, level }))),
      section("Dice", segments("Dice", [[false, "Tenfoot rolls"], [true, "The player rolls"]], character.real_dice,
        (real) => send({ type: "set-dice", who: name, dice: real ? "table" : "auto" }))),
      section("Group checks", segments("Group checks", [[false, "Counted"], [true, "Left out"]], character.left_out,
        (out) => send({ type: "leave-out", who: name, out }))),
      choices([["Edit the sheet…", () => editSheet(character.sheet)], ["Leaves the party", () => send({ type: "leave", who: name })]]),
    ];
  });
}

export function showParty() {
  const moveUp = (index) => send({ type: "marching-order", who: names().toSpliced(index - 1, 2, names()[index], names()[index - 1]) });
  dialog("The party, in marching order", () => [
    h("ol.listed", game.view.characters.map(({ name, sheet }, index) =>
      h("li.row", { key: name },
        h("p.grow", h("span.serif", name), h("small", [sheet.calling, `speed ${sheet.speed ?? 30}`].filter(Boolean).join(", "))),
        iconButton("up", `Move ${name} forward`, () => moveUp(index), { disabled: !index }),
        button("Change", () => showCharacter(name), { "aria-label": `Change ${name}` })))),
    choices([["Someone joins…", () => editSheet()], ["Update from a party file…", reviseParty]]),
  ]);
}

const reviseParty = () => fromFile("Update the party", "revise-party", "A party file");

function editSheet(sheet) {
  const list = (name, label, hint) => ({ name, label, hint, value: sheet?.[name]?.map(spaced).join(", ") });
  const parts = (text = "") => text.split(/[,;\n]/).map((part) => part.trim()).filter(Boolean);
  form(sheet ? `${sheet.name}’s sheet` : "Someone joins", [
    { name: "name", label: "Name", value: sheet?.name, required: true },
    { name: "calling", label: "Calling", value: sheet?.calling, hint: "Ranger" },
    { name: "speed", label: "Speed", kind: "number", value: sheet?.speed, hint: "30" },
    { name: "darkvision", label: "Darkvision (ft)", kind: "number", value: sheet?.darkvision, hint: "0" },
    { name: "skills", label: "Skills, each with its whole bonus", kind: "long", hint: "stealth +7, perception +3",
      value: Object.entries(sheet?.skills ?? {}).map(([skill, bonus]) => `${spaced(skill)} ${signed(bonus)}`).join(", ") },
    list("expertise", "Expertise in", "stealth"), list("advantage", "Advantage on"), list("disadvantage", "Disadvantage on"),
  ], (values) => {
    const character = { ...values, skills: Object.fromEntries(parts(values.skills).map(skillWithBonus)) };
    for (const name of ["expertise", "advantage", "disadvantage"]) character[name] = parts(values[name]);
    return send(sheet ? { type: "edit-character", who: sheet.name, character } : { type: "join", character });
  });
}

function skillWithBonus(text) {
  const [, skill, sign, bonus] = text.match(/^(.+?)[\s:=]*([+−-]?)\s*(\d+)$/) ?? [];
  if (!skill) throw new Refusal(`“${text}” needs its bonus, as in “stealth +2”.`);
  return [skill, sign && sign !== "+" ? -bonus : Number(bonus)];
}
