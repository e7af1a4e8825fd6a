// The guesses that a paste left for the DM. They are kept in the file, and never stop a start.

import { Refusal } from "../api.js";
import { button, h } from "../dom.js";
import { makeWandering } from "./encounters.js";
import { addExit } from "./exits.js";
import { headingOf, indexOf, labelOf, rooms, waysInto } from "./key.js";
import { moving, placeInNotes } from "./paragraphs.js";
import { place } from "./results.js";
import { asValue, listOf } from "./tree.js";
import { OVERVIEW, showRoom, view } from "./view.js";

/** @import { Cursor } from "./cursor.js" */

const MOST_SHOWN = 12;
const NO_WAY_IN = "No exit leads here.";

/** What a check can offer: its key, the room's list that takes it, and what makes an entry the same one. */
const OFFERS = [
  ["exit", "exits", "to"],
  ["occupant", "occupants", "creature"],
  ["treasure", "treasure", "name"],
  ["hazard", "traps", "name"],
];

const checks = place.at("to_check");

export const checkCount = () => listOf(place.value, "to_check").length;

/** Those of the room that is showing come first. */
export function checksPanel() {
  const number = rooms.at(view.room, "number").text;
  /** @param {Cursor} check */
  const isHere = (check) => check.at("room").text === number;
  const all = checks.children;
  const shown = [...all.filter(isHere), ...all.filter((check) => !isHere(check))].slice(0, MOST_SHOWN);
  return (
    all.length > 0 &&
    h(
      "aside.checks.col",
      { "aria-label": "To check" },
      h(
        ".row",
        h("h2.row.grow", "To check ", h("span.count", all.length)),
        all.length > 1 &&
          button("Leave all", () => place.step("leaving the checks", checks.removal()), { class: "quiet" }),
      ),
      h(
        ".col.cards",
        shown.map((check) => card(check, isHere(check))),
        all.length > shown.length && h("small", `And ${all.length - shown.length} more.`),
      ),
      h("small", "None of these stops you from playing."),
    )
  );
}

/** @param {Cursor} check @param {boolean} isHere */
function card(check, isHere) {
  const index = check.has("room") ? indexOf(check.at("room").text) : -1;
  const [question, quote, offer] = ["question", "quote", "offer"].map((key) => check.at(key).text);
  const room = rooms.at(index);
  const lacksExit = index >= 0 && question === NO_WAY_IN && !waysInto(room).length;
  const dismiss = () => place.step("leaving the check", check.removal(1));
  function join() {
    dismiss();
    showRoom(index);
    addExit(room);
  }
  return h(
    "article.card",
    { class: isHere && "open" },
    index >= 0 && h("button.serif.where", { type: "button", onclick: () => showRoom(index) }, labelOf(headingOf(room))),
    h("p", question),
    quote && h("p.quote", `“${quote}”`),
    h(
      ".acts",
      offer && button(offer, () => accept(check, index)),
      lacksExit && button("Add an exit", join),
      button(offer || lacksExit ? "Leave it" : "Fine", dismiss),
    ),
  );
}

/** @param {Cursor} check @param {number} index */
function accept(check, index) {
  const done = check.removal(1);
  if (check.has("wandering")) return makeWandering(check.at("wandering").text);
  if (check.has("goal")) {
    const goals = place.at("goals");
    const goal = goals.at(goals.children.length).edit("insert", { value: { name: check.at("goal").text } });
    place.step("the answer", goal, done);
    return showRoom(OVERVIEW);
  }
  if (index < 0) throw new Refusal(`There is no room ${check.at("room").text} now. Choose “Leave it”.`);
  const room = rooms.at(index);
  const edits = OFFERS.filter(([key]) => check.has(key)).map(([key, list, same]) => {
    const { where: _, ...value } = asValue(check.at(key).value);
    const entries = room.at(list).children;
    const level = value.location ?? "";
    const twin = entries.find((each) => each.at(same).text === value[same] && each.at("location").text === level);
    return twin ? twin.setting(value) : room.at(list, entries.length).edit("insert", { value });
  });
  if (check.has("aloud")) {
    const at = placeInNotes(room, check.at("aloud").text);
    if (at < 0) throw new Refusal("That paragraph is no longer in the room’s notes as it was. Move it there yourself.");
    edits.push(...moving(room, "note", at));
  }
  place.step("the answer", ...edits, done);
  showRoom(index);
}
