// Pieces that the play screen's panels and dialogs share.

/** @import { Act } from "tenfoot" */
/** @import { Attributes, Child } from "../dom.js" */
/** @import { Choice, Field } from "../dialog.js" */

import { button, h, segments } from "../dom.js";
import { sentence, spaced } from "../words.js";
import { game, press } from "./game.js";

/** @param {Act} act */
export const isLive = (act) => Boolean(act.command || act.stage || act.opens);

/**
 * @param {Act} act
 * @param {Child} [label]
 * @param {Attributes} [attributes]
 */
export const actButton = (act, label = act.label, attributes) =>
  button(label, () => press(act), { "aria-pressed": act.on, title: act.hint, disabled: !isLive(act), ...attributes });

/**
 * @param {Act} act
 * @returns {Choice}
 */
export const actChoice = (act) => [act.label, () => press(act), act.hint];

/**
 * @template {string} T
 * @param {T[]} keys
 * @returns {[T, string][]}
 */
export const titled = (...keys) => keys.map((key) => [key, sentence(spaced(key))]);

/**
 * @template T
 * @param {string} label
 * @param {[T, Child][]} options
 * @param {T} chosen
 * @param {(value: T) => unknown} choose
 */
export const setting = (label, options, chosen, choose) =>
  h(".setting", h("span", label), segments(label, options, chosen, choose));

/**
 * A row of a list: its name, a line under that, and its buttons.
 * @param {Child} name
 * @param {Child} about
 * @param {Child[]} buttons
 */
export const entry = (name, about, ...buttons) =>
  h("li.row", h("p.grow", h("span.serif", name), about && h("small", about)), buttons);

export const names = (group = "") =>
  game.view.characters.filter((character) => !group || character.group === group).map((character) => character.name);

export const skills = () => titled(...game.view.play.skills);

/**
 * @param {string} name
 * @param {string} label
 * @param {string} hint
 * @returns {Field | false} Nothing, in a game with no DCs.
 */
export const dcField = (name, label, hint) => game.view.game.dcs && { name, label, kind: "number", hint };

/**
 * @param {string} [label]
 * @param {string} [nobody] What it means to name no one, if that is allowed.
 * @param {string} [group] The only one to choose from.
 * @returns {Field}
 */
export const whoField = (label = "Who", nobody = "", group = "") => ({
  name: "who",
  label,
  kind: "select",
  options: nobody ? [["", nobody], ...names(group)] : names(group),
});

/** @returns {Field | false} */
export const groupField = () =>
  game.view.groups.length > 1 && {
    name: "group",
    label: "Group",
    kind: "select",
    value: game.view.play.group,
    options: game.view.groups.map((group) => group.name),
  };

/**
 * A distance in the location's own unit. `inFeet` turns what was typed back.
 * @param {string} name
 * @param {string} label
 * @param {number | null} [feet]
 * @param {string} [hint]
 * @returns {Field}
 */
export function distanceField(name, label, feet, hint) {
  const { distance, feet_per_unit } = game.view.words;
  return {
    name,
    label: `${label} (${distance})`,
    kind: "number",
    value: feet == null ? undefined : feet / feet_per_unit,
    hint,
  };
}

/** @param {number | undefined} units */
export const inFeet = (units) => (units === undefined ? undefined : units * game.view.words.feet_per_unit);

/** @param {Child[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).flatMap((part, index) => (index ? [" · ", part] : [part]));

/**
 * A box that narrows a list as it is typed in.
 * @param {string} label
 * @param {(wanted: string) => void} narrow
 */
export const finder = (label, narrow) =>
  h("input", {
    type: "search",
    "aria-label": label,
    placeholder: label,
    oninput: (event) => narrow(event.target.value.trim().toLowerCase()),
  });

export const MOST_LISTED = 200;

/** @param {unknown[]} all */
export const notListed = (all) =>
  all.length > MOST_LISTED && h("small", `${all.length - MOST_LISTED} more are not listed. Type to narrow the list.`);

/**
 * Who is to do a task. The choice of nobody, which comes first, leaves it to the rules.
 * @param {string} label
 * @param {string[]} members
 * @param {(who: string) => unknown} choose
 */
export const doerPick = (label, members, choose) =>
  h(
    "select",
    { "aria-label": label, onchange: ({ target }) => choose(target.value) },
    h("option", { value: "" }, "Whoever is best placed"),
    members.map((name) => h("option", name)),
  );
