// The choice of how danger works, with what each way would bring in the chosen dungeon.

import { closeDialog, dialog } from "../dialog.js";
import { h, icon } from "../dom.js";
import { choice, costOf, expectation, firstSentence, PACINGS, POOL } from "../prep/costs.js";
import { danger, game, gameRuns, isJourney, offered, outing, plan, set } from "./plan.js";

/** @typedef {{title: string, short: string, about: string, danger: import("./plan.js").Danger}} Way */

/** The first two have cards of their own. @returns {Way[]} */
function ways() {
  const system = gameRuns() ? game() : undefined;
  const hasPool = plan.own || plan.location.pool !== false;
  const paced = PACINGS.map(({ pacing, ...words }) => ({
    ...words,
    danger: { pacing, procedure: hasPool && !system ? undefined : POOL },
  }));
  const borrowed = offered.locations
    .filter((each) => each.procedure && (plan.own || each !== plan.location))
    .map(({ source, title, about = "" }) => ({
      title,
      short: title,
      about: firstSentence(about),
      danger: { procedure: source.name, pacing: "as-written" },
    }));
  const [raid, session, release] = paced;
  const asWritten = { title: "As written", short: "as written", about: "As this location’s own file says." };
  if (isJourney() && hasPool) return [{ ...raid, ...asWritten }, session, release, ...borrowed];
  if (hasPool && !system && (plan.own || plan.location.pacing)) return [raid, session, release, ...borrowed];
  const usual = system
    ? {
        title: `As ${system.title} does it`,
        short: "its own checks",
        about: "The game’s own checks for wandering monsters.",
        danger: {},
      }
    : { ...asWritten, danger: { pacing: plan.location.pacing } };
  return [
    usual,
    { ...session, about: "A threat pool that climbs slowly and cools." },
    { ...raid, title: "A short raid" },
    release,
    ...borrowed,
  ];
}

/** @param {Way} way */
const isChosen = (way) => way.danger.pacing === danger().pacing && way.danger.procedure === danger().procedure;

export const chosenWay = () => ways().find(isChosen);

/** @param {Way} way */
const figures = (way) =>
  plan.own
    ? h("span.expect.soft", icon("sword"), "Prep shows what it would bring")
    : expectation(costOf(outing(way.danger)));

/** @param {Way} way */
const card = (way) =>
  choice(
    way,
    isChosen(way),
    () => {
      closeDialog();
      set({ danger: way.danger });
    },
    figures(way),
  );

export function dangers() {
  const [first, second, ...rest] = ways();
  const other = rest.find(isChosen);
  const about = other ? other.about : "Wandering monsters, hazard die, tension pool, underclock";
  const showAll = () => dialog("How danger works", () => h(".procedures", ways().slice(2).map(card)), "wide");
  return [
    card(first),
    card(second),
    choice(
      { title: `${other?.title ?? "Other procedures"}…`, about },
      Boolean(other),
      showAll,
      other && figures(other),
    ),
  ];
}
