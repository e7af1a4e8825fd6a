// Everything that is not on the screen itself, and the small forms behind it.

import { choices, dialog, form, section } from "../dialog.js";
import { button, dmOnly, h, iconButton } from "../dom.js";
import { game, send } from "../game.js";
import { runOn } from "../orders.js";
import { goalSteps } from "../topbar.js";
import { withArticle } from "../words.js";
import { showLocations } from "./files.js";
import { showHazards } from "./hazards.js";
import { addAlarm, showSupplies } from "./lights.js";
import { names, showParty, skills, whoField } from "./party.js";
import { showPatrols } from "./patrols.js";
import { openRecap } from "../recap.js";
import { showLevers, showSettings } from "./settings.js";

export function showMenu(showShortcuts) {
  const { view } = game;
  dialog("More", () => [
    view.secret && h("p.secret", dmOnly(), " ", view.secret),
    section("Dice", choices([
      ["Call for a check", callCheck], ["Roll dice", rollDice],
      view.can_reroll && ["Roll that again", () => send({ type: "reroll" }), "The log keeps both"],
    ])),
    section("The place", choices([
      ["Hazards", showHazards], [`Add or hold ${withArticle(view.words.patrol)}`, showPatrols],
      !view.fight && ["A fight with your own foes", () => send({ type: "fight-start", no_patrol: true })],
      ["Goals", showGoals], ["Time", showClock], ["Another location", showLocations],
    ])),
    section("The party", choices([["Characters and order", showParty], ["Supplies", showSupplies], ["Write a note", addNote]])),
    section("The table", choices([
      ["Settings", showSettings], ["Levers and house rules", showLevers], ["Post, journal and print", openRecap],
      ["Keyboard shortcuts", showShortcuts], ["Your expeditions", () => location.assign("/home")],
    ])),
  ], "wide");
}

export function callCheck() {
  form("Call for a check", [
    { name: "skill", label: "Skill", suggest: skills().map(([, name]) => name), hint: "Perception" },
    { name: "dc", label: "DC", kind: "number", hint: "None" },
    { name: "who", label: "Who", kind: "several", options: names(), value: names() },
    { name: "by", label: "Perception is by", kind: "select", options: [["", "Sight"], ["ear", "Ear"], ["touch", "Touch"]] },
    { name: "bonus", label: "Extra bonus", kind: "number", hint: "+0" },
    { name: "advantage", label: "Advantage", kind: "check" },
    { name: "disadvantage", label: "Disadvantage", kind: "check" },
    { name: "group", label: "One group check", kind: "check" },
    { name: "secret", label: "For the DM alone", kind: "check" },
  ], ({ skill = "perception", ...values }) => send({ type: "check", skill, ...values }), { verb: "Roll" });
}

export function rollDice() {
  form("Roll dice", [
    { name: "dice", label: "Dice", hint: "2d6+3", required: true },
    { name: "about", label: "What for", hint: "falling damage" },
    whoField({ label: "Who rolls", first: ["", "The DM"] }),
    { name: "public", label: "Players see it", kind: "check" },
  ], (values) => send({ type: "roll", ...values }), { verb: "Roll" });
}

export function addNote() {
  form("Write a note", [
    { name: "text", label: "A line for the log", required: true, wide: true },
    { name: "public", label: "Players see it", kind: "check" },
  ], (values) => send({ type: "note", ...values }), { verb: "Add" });
}

export function showGoals() {
  const change = (name, action) => () => send({ type: "change-goal", name, action });
  const add = () => form("Add a goal", [
    { name: "name", label: "Goal", required: true, wide: true },
    { name: "steps", label: "Its steps, one a line", kind: "long" },
  ], ({ name, steps }) => send({ type: "add-goal", goal: { name, steps: steps?.split(/\s*\n\s*/) } }), { verb: "Add" });
  dialog("Goals", () => [
    h("ul.listed", game.view.goals.map((goal) =>
      h("li.row", { key: goal.name },
        h("p.grow", h("span.serif", goal.name), h("small.row", goalSteps(goal), goal.complete ? "Done" : goal.next && `Next: ${goal.next}`)),
        iconButton("minus", `Step back: ${goal.name}`, change(goal.name, "back"), { disabled: !goal.done && !goal.complete }),
        goal.of > 0 && button("Advance", change(goal.name, "advance"), { disabled: goal.complete }),
        button("Complete", change(goal.name, "complete"), { disabled: goal.complete }),
        iconButton("no", `Remove ${goal.name}`, change(goal.name, "remove"))))),
    choices([["Add a goal…", add]]),
  ], "wide");
}

export function showClock() {
  const { words } = game.view;
  const ask = (title, field, act, about) => () => form(title, [{ name: "value", required: true, wide: true, ...field }], ({ value }) => act(value), { about });
  const length = { label: "How long", kind: "duration", hint: "10 minutes" };
  dialog("Time", () => choices([
    ["Run for a while…", ask("Run for a while", length, (seconds) => runOn(Math.ceil(seconds / 60))), "With the present orders"],
    ["Skip ahead…", ask("Skip ahead", length, (seconds) => send({ type: "skip", seconds }), "Lights and timers run down."), `No ${words.threat} steps`],
    ["Set the time of day…", ask("Set the time of day", { label: "It is now", kind: "time", hint: "9:30 pm" }, (time_of_day) => send({ type: "set-time", time_of_day })), "No time passes"],
    ["Add an alarm…", addAlarm, "For you alone"],
  ]));
}
