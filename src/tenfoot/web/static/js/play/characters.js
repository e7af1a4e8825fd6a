// Characters' sheets, the marching order, and splitting up.

/** @import { Character } from "tenfoot" */

import { Refusal } from "../api.js";
import { choices, dialog, form, section } from "../dialog.js";
import { button, h, iconButton } from "../dom.js";
import { distance, joined, signed, spaced } from "../words.js";
import { dotted, entry, names, setting, titled } from "./controls.js";
import { fromFile } from "./files.js";
import { game, send } from "./game.js";

export function showSplit() {
  const { groups, words } = game.view;
  form(
    "Split the party",
    [
      { name: "who", label: "Who goes off together", kind: "several", options: names() },
      {
        name: "group",
        label: "Their name, or a group to put them in",
        suggest: groups.map(({ name }) => name),
        hint: "A new group",
        wide: true,
      },
    ],
    (values) => {
      if (!values.who.length) throw new Refusal("Tick who goes.");
      return send({ type: "split", ...values });
    },
    {
      verb: "Split",
      more: () =>
        groups.length > 1 &&
        section(
          "Groups",
          h(
            "ul.listed",
            groups.map(({ name, members, whereabouts, feet }, index) =>
              entry(
                name,
                dotted(joined(members), whereabouts || `${distance(feet, words)} in`),
                index > 0 && choices([["Rejoin at once", () => send({ type: "rejoin", group: name })]]),
              ),
            ),
          ),
          h("small", "That is your override, and takes no time. To walk there, choose the other group as a way out."),
        ),
    },
  );
}

/** @param {string} who */
export function showSheet(who) {
  dialog(who, () => {
    const character = game.view.characters.find((each) => each.name === who);
    return (
      character && [
        setting(
          "Sees by",
          [[null, "The rules"], ...titled("bright", "dim", "dark")],
          character.light_set ? character.light : null,
          (level) => send({ type: "set-sight", who, level }),
        ),
        setting(
          "Dice",
          [
            [false, "Tenfoot rolls"],
            [true, "The player rolls"],
          ],
          character.real_dice,
          (real) => send({ type: "set-dice", who, dice: real ? "table" : "auto" }),
        ),
        setting(
          "Group checks",
          [
            [false, "Counted"],
            [true, "Left out"],
          ],
          character.left_out,
          (out) => send({ type: "leave-out", who, out }),
        ),
        choices([
          ["Edit the sheet…", () => editSheet(character.sheet)],
          ["Leaves the party", () => send({ type: "leave", who })],
        ]),
      ]
    );
  });
}

export function showParty() {
  /** @param {number} index */
  const moveUp = (index) => send({ type: "marching-order", who: [...names().slice(0, index - 1), names()[index]] });
  dialog("The party, in marching order", () => [
    h(
      "ol.listed",
      game.view.characters.map(({ name, sheet }, index) =>
        entry(
          name,
          dotted(sheet.calling, !game.view.game.rate && `speed ${sheet.speed ?? 30}`),
          iconButton("up", `Move ${name} forward`, () => moveUp(index), { disabled: !index }),
          button("Change", () => showSheet(name), { "aria-label": `Change ${name}` }),
        ),
      ),
    ),
    choices([
      ["Someone joins…", () => editSheet()],
      ["Update from a party file…", () => fromFile("Update the party", "revise-party", "A party file")],
    ]),
  ]);
}

/** @param {Character} [sheet] */
function editSheet(sheet) {
  const { dcs, rate } = game.view.game;
  /** @type {(name: "expertise" | "advantage" | "disadvantage", label: string, hint?: string) => import("../dialog.js").Field} */
  const list = (name, label, hint) => ({ name, label, hint, value: sheet?.[name]?.map(spaced).join(", ") });
  const parts = (text = "") =>
    text
      .split(/[,;\n]/)
      .map((part) => part.trim())
      .filter(Boolean);
  form(
    sheet ? `${sheet.name}’s sheet` : "Someone joins",
    [
      { name: "name", label: "Name", value: sheet?.name, required: true },
      { name: "calling", label: "Calling", value: sheet?.calling, hint: "Ranger" },
      rate
        ? { name: "move", label: "Move (ft)", kind: "number", value: sheet?.move, hint: String(rate) }
        : { name: "speed", label: "Speed", kind: "number", value: sheet?.speed, hint: "30" },
      { name: "darkvision", label: "Darkvision (ft)", kind: "number", value: sheet?.darkvision, hint: "0" },
      !dcs && {
        name: "chances",
        label: "Their own chances",
        kind: "long",
        hint: "listen 2 in 6, open locks 15%",
        value: Object.entries(sheet?.chances ?? {})
          .map(([skill, chance]) => `${spaced(skill)} ${chance}`)
          .join(", "),
      },
      dcs && {
        name: "skills",
        label: "Skills, each with its whole bonus",
        kind: "long",
        hint: "stealth +7, perception +3",
        value: Object.entries(sheet?.skills ?? {})
          .map(([skill, bonus]) => `${spaced(skill)} ${signed(bonus)}`)
          .join(", "),
      },
      ...(dcs
        ? [
            list("expertise", "Expertise in", "stealth"),
            list("advantage", "Advantage on"),
            list("disadvantage", "Disadvantage on"),
          ]
        : []),
    ],
    (values) => {
      // What this game does not show stays on the sheet.
      const shown = { calling: undefined, darkvision: undefined, [rate ? "move" : "speed"]: undefined };
      const character = { ...sheet, ...shown, ...values };
      if (dcs) {
        character.skills = Object.fromEntries(parts(values.skills).map(skillWithBonus));
        for (const name of ["expertise", "advantage", "disadvantage"]) character[name] = parts(values[name]);
      } else character.chances = Object.fromEntries(parts(values.chances).map(skillWithChance));
      return send(sheet ? { type: "edit-character", who: sheet.name, character } : { type: "join", character });
    },
  );
}

/** @param {string} text */
function skillWithBonus(text) {
  const [, skill, sign, bonus] = text.match(/^(.+?)[\s:=]*([+−-]?)\s*(\d+)$/) ?? [];
  if (!skill) throw new Refusal(`“${text}” needs its bonus, as in “stealth +2”.`);
  return [skill, sign && sign !== "+" ? -bonus : Number(bonus)];
}

/** @param {string} text */
function skillWithChance(text) {
  const [, skill, faces, sides] = text.match(/^(\D+?)[\s:=]*(\d+)\s*(?:%|(?:-?in-?|\/)\s*(\d+))$/i) ?? [];
  if (!skill) throw new Refusal(`“${text}” needs its chance, as in “listen 2 in 6” or “open locks 15%”.`);
  return [skill, sides ? `${faces} in ${sides}` : `${faces}%`];
}
