// Undo and Redo follow the order of the changes, wherever they were made, and show that place.

import { redraw } from "../dom.js";
import { allSettled, files, nameOf } from "./document.js";
import { History } from "./history.js";
import { inHand, turnTo } from "./view.js";

/** @import { Way } from "./history.js" */
/** @typedef {{undo: () => unknown, redo: () => unknown}} Step A change that is kept outside the files' text. */

/** The Map tab's own steps, for each level. @type {Map<string, History<Step>>} */
const outside = new Map();

function mapHistory() {
  const level = nameOf(files.location.source);
  const history = outside.get(level) ?? new History();
  outside.set(level, history);
  return history;
}

/** @param {string} label @param {Step} step */
export function recordStep(label, step) {
  const history = mapHistory();
  history.redos = [];
  history.record(step, label);
  redraw();
}

/** @param {Way} way */
export const nextStep = (way) =>
  [files.location.history, files.party.history, mapHistory()]
    .flatMap((history) => history.latest(way) ?? [])
    .sort((one, other) => other.step - one.step)[0];

let turning = Promise.resolve();

/** @param {Way} way */
export function turn(way) {
  const turned = turning.then(() => turnOnce(way));
  turning = turned.catch(() => {});
  // The queue has caught it, so only a new promise lets a refusal be shown.
  return turned.then();
}

/** @param {Way} way */
async function turnOnce(way) {
  await allSettled();
  const next = nextStep(way);
  if (!next) return;
  if ("undo" in next.held) {
    turnTo({ tab: "map" });
    await next.held[way === "undos" ? "undo" : "redo"]();
    mapHistory().turn(way, next.held);
    return redraw();
  }
  const file = files.party.history.latest(way) === next ? files.party : files.location;
  if (file !== inHand()) turnTo({ tab: "pacing", part: file.kind === "party" ? "party" : "threat" });
  file.turn(way);
}
