// A player's own seat: picking a character, and the card for their roll or their proposal.

/** @import { PlayerScreen } from "tenfoot" */

import { choices, dialog } from "../dialog.js";
import { button, redraw } from "../dom.js";
import { proposalCard } from "./proposal.js";
import { receipt, rollCard } from "./roll.js";

let chosen = localStorage.getItem("character");

/** @param {PlayerScreen} view */
const mine = (view) => view.characters.find((character) => character.name === chosen);

/** @param {string} name */
function choose(name) {
  chosen = name;
  localStorage.setItem("character", name);
  redraw();
}

/** @param {PlayerScreen} view */
export function seatButton(view) {
  const ask = () =>
    dialog("Who are you?", () =>
      choices([
        ...view.characters.map(
          ({ name, calling }) => /** @type {[string, () => void, string]} */ ([name, () => choose(name), calling]),
        ),
        ["Just watching", () => choose("")],
      ]),
    );
  return button(mine(view)?.name ?? "Join", ask, {
    class: chosen === null ? "join new" : "join",
    title: "Pick your character",
  });
}

/**
 * @param {PlayerScreen} view
 * @param {(view: PlayerScreen) => void} show
 */
export function seat(view, show) {
  const me = mine(view);
  if (!me) return null;
  const owed = view.pending?.rollers.find((roller) => roller.name === me.name);
  const arrived = receipt(view, me.name);
  return view.pending && owed ? rollCard(view.pending, owed, arrived, show) : proposalCard(view, me, arrived, show);
}
