// Choosing tasks, rests and routes.

import { Refusal } from "../api.js";
import { choices, dialog, form, section } from "../dialog.js";
import { button, h, iconButton } from "../dom.js";
import { game, send } from "../game.js";
import { addTask, dropTasks, extras, isLong, marchOf, roleOf, setExtras, setMarch, tasksOf } from "../orders.js";
import { duration, sentence, spaced } from "../words.js";
import { places } from "./hazards.js";
import { groupInHand } from "./turn.js";

const WORKS_ON = { force: ["stuck-door", "lock"], pick: ["lock"], jam: ["trap"], wreck: ["trap"], rearm: ["trap"], smash: ["trap"] };
const LOOKING = ["careful-check", "quick-search", "listen"];
const TENDING = ["relight", "douse", "refill", "lower-hood", "raise-hood", "give", "drop", "pick-up"];

export function taskName({ task, target }) {
  const { rules, hazards } = game.view;
  const name = rules.tasks[task]?.label || spaced(task);
  const aim = hazards.find((hazard) => hazard.key === target)?.name ?? target;
  return aim ? `${name}: ${aim}` : name;
}

const inHand = () => game.view.groups.find((group) => group.name === groupInHand()).members;

/** Those with a role keep it, unless that would leave nobody. */
function freeHands() {
  const free = inHand().filter((name) => !roleOf(name));
  return free.length ? free : inHand();
}

/** It takes up a search that was interrupted, if there is one. */
export function everyoneSearches() {
  const left = game.view.jobs.find((job) => job.task === "search-room" && !job.active);
  if (left) resume(left);
  else addTask(freeHands(), { task: "search-room" });
}

export function resume({ who, task, target, seconds }) {
  addTask(who, { task, target, seconds: seconds === game.view.rules.tasks[task]?.seconds ? undefined : seconds });
}

export function showRests() {
  const rests = Object.entries(game.view.rules.tasks).filter(([, task]) => task.effect === "rest");
  dialog("Rest", () => [
    choices(rests.map(([task, { label, seconds }]) => [sentence(label || spaced(task)), () => addTask(inHand(), { task }), duration(seconds)])),
    h("small", "You see the odds before it starts. An interrupted rest starts again."),
  ]);
}

/** Every task that takes at most `longest` seconds, as choices. `take` gets the one chosen. */
export function taskChoices(name, take, longest = Infinity) {
  const { rules, lights, spent_lights } = game.view;
  const holds = [...lights, ...spent_lights].some((light) => [name, null].includes(light.holder));
  const entries = (wanted) => Object.entries(rules.tasks)
    .filter(([, task]) => task.seconds <= longest && task.effect !== "light" && wanted(TENDING.includes(task.effect)))
    .map(([task, rule]) => [sentence(rule.label || spaced(task)), () => aim(name, task, take), duration(rule.seconds)]);
  const lighting = Object.entries(rules.lights).map(([kind, { label }]) =>
    [`Light a ${label || spaced(kind)}`, () => take({ task: `light-${kind}` }), duration(rules.tasks.light.seconds)]);
  return [choices(entries((tending) => !tending)), section("Lights", choices([...lighting, ...(holds ? entries((tending) => tending) : [])]))];
}

/** Ask what a task is aimed at, when there is a choice. */
function aim(name, task, take) {
  const { rules, hazards, characters } = game.view;
  const { effect, label } = rules.tasks[task];
  const option = (text, target, hint) => [text, () => take({ task, target }), hint];
  let options = [];
  if (effect === "give") options = characters.filter((each) => each.name !== name).map((each) => option(each.name, each.name));
  else if (effect in WORKS_ON) {
    const fitting = hazards.filter((each) => WORKS_ON[effect].includes(each.kind) && ["set", "jammed"].includes(each.status));
    if (fitting.length && !fitting.some((each) => each.here)) {
      options = [...fitting.map((each) => option(each.name, each.key, each.hazard.where)), option("Something else", "", "It only takes the time")];
    }
  }
  if (options.length) dialog(sentence(label), () => choices(options));
  else take({ task });
}

export function showTasks(name) {
  dialog(`${name}’s tasks`, () => {
    const job = game.view.jobs.find((each) => each.active && each.who.includes(name));
    return [
      job && h(".row.spread", `${sentence(job.label)}: ${job.time_text} left`, button("Stop", () => send({ type: "stop-task", who: name }))),
      tasksOf(name).length > 0 && h("ul.listed", tasksOf(name).map((task) =>
        h("li.row", h("span.grow", sentence(taskName(task))),
          LOOKING.includes(game.view.rules.tasks[task.task]?.effect) && button("Where", () => ownTask(name, task), { class: "quiet" }),
          iconButton("no", `Drop ${taskName(task)}`, () => dropTasks((each) => each === task))))),
      taskChoices(name, (task) => addTask([name], task)),
      choices([["Another task, place, area or time…", () => ownTask(name)]]),
    ];
  }, "wide");
}

function ownTask(name, old) {
  const { characters, rules, hazards } = game.view;
  form("A task in full", [
    { name: "task", label: "Task", value: old?.task, suggest: Object.keys(rules.tasks).map(spaced), hint: "Copy the runes", required: true },
    { name: "seconds", label: "Time, if not the usual", kind: "duration", hint: "30 s" },
    { name: "target", label: "Where, or at what", value: old?.target, suggest: [...places(game.view), ...hazards.map((each) => each.name)] },
    { name: "area", label: "Area to search", kind: "area", hint: "30x40" },
    { name: "who", label: "Who", kind: "several", options: characters.map((each) => each.name), value: [name] },
  ], ({ who, ...task }) => {
    const known = Object.keys(rules.tasks).find((key) => [spaced(key), rules.tasks[key].label].includes(spaced(task.task).toLowerCase()));
    if (!known && !task.seconds) throw new Refusal(`“${task.task}” is a task of your own, so give its time.`);
    if (!who.length) throw new Refusal("Tick who does it.");
    dropTasks((each) => each === old);
    addTask(who, { ...task, task: known ?? task.task });
  }, { verb: "Add" });
}

export function showRoute(group) {
  const { words, hazards } = game.view;
  const march = marchOf(group);
  const inFeet = (units) => (units === undefined ? undefined : units * words.feet_per_unit);
  const onTheWay = hazards.filter((each) => each.kind !== "secret-door" && each.status === "set");
  form(game.view.groups.length > 1 ? `${group}’s route` : "The route", [
    { name: "far", label: `Exact distance (${words.distance})`, kind: "number", value: march.feet && march.feet / words.feet_per_unit },
    { name: "to", label: "Where they end up", value: march.to, suggest: places(game.view) },
    { name: "hazard", label: "A hazard on the way", kind: "select", value: march.meet?.[0]?.hazard, options: [["", "None"], ...onTheWay.map((each) => each.name)] },
    { name: "along", label: `How far along (${words.distance})`, kind: "number", hint: "At the end" },
    { name: "actions", label: "Actions, if one must wait on another", kind: "number", value: extras().actions },
    { name: "run", label: "They run", kind: "check", value: march.run },
  ], ({ far, to, hazard, along, actions, run }) => {
    const how = far === undefined ? { gait: march.gait, moves: march.moves } : { feet: inFeet(far) };
    dropTasks((task) => far > 0 && isLong(task));
    setMarch(group, { ...how, run, to, point: to ? undefined : march.point, meet: hazard ? [{ hazard, feet: inFeet(along) }] : [] });
    setExtras({ actions });
  });
}
