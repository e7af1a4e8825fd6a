// The orders being drawn up: the standing orders, with the DM's changes laid over them.
// What they would cost is asked of the server.

import { api } from "./api.js";
import { redraw } from "./dom.js";
import { game, onView, send } from "./game.js";

const DISTANCE = ["gait", "moves", "feet", "run"];
const MARCH = [...DISTANCE, "difficult", "to", "point"];

const NO_PREVIEW = { legs: [], characters: [], seconds: {} };
const RETRY_MS = 1000;

const noChanges = () => ({ marches: new Map(), roles: new Map(), tasks: [], extras: {} });

/** `preview` is the server's word on the orders, with the odds. It is null until the first comes. */
export const plan = { preview: null };

let changes = noChanges();
let lastGiven = null;
let asked = 0;

const hasChanges = () =>
  Boolean(changes.marches.size || changes.roles.size || changes.tasks.length || Object.keys(changes.extras).length);

export function marchOf(group) {
  const { orders, groups, phase } = game.view;
  const standing = group === groups[0].name ? orders : orders.groups?.[group] ?? {};
  // After a scout's warning they have walked already, so a hasty Space must not pay for the same moves again.
  const halted = phase === "replan" && !standing.to && !standing.point;
  return changes.marches.get(group)
    ?? Object.fromEntries(Object.entries(standing).filter(([key]) => MARCH.includes(key) && !(halted && DISTANCE.includes(key))));
}

export function roleOf(name) {
  const { scout, watch } = game.view.orders;
  if (changes.roles.has(name)) return changes.roles.get(name);
  return scout?.includes(name) ? "scout" : watch?.includes(name) ? "watch" : null;
}

export const tasksOf = (name) => changes.tasks.filter((task) => task.who === name);

export const extras = () => changes.extras;

/** The orders as the server takes them. */
export function orders() {
  const [first, ...others] = game.view.groups.map((group) => group.name);
  const names = game.view.characters.map((character) => character.name);
  return {
    ...marchOf(first),
    groups: Object.fromEntries(others.map((group) => [group, marchOf(group)])),
    scout: names.filter((name) => roleOf(name) === "scout"),
    watch: names.filter((name) => roleOf(name) === "watch"),
    do: changes.tasks.filter((task) => names.includes(task.who)),
    ...changes.extras,
  };
}

/** Change part of a group's march. Saying how far in one way replaces any other. */
export function setMarch(group, part) {
  const replaced = DISTANCE.some((key) => key in part) ? DISTANCE : [];
  const kept = Object.entries(marchOf(group)).filter(([key]) => !replaced.includes(key));
  changes.marches.set(group, { ...Object.fromEntries(kept), ...part });
  changed();
}

export function setRole(name, role) {
  changes.roles.set(name, role);
  if (role) changes.tasks = changes.tasks.filter((task) => task.who !== name);
  changed();
}

export const secondsOf = (task) => task.seconds ?? game.view.rules.tasks[task.task]?.seconds ?? 0;

export const isLong = (task) => Boolean(task.area) || secondsOf(task) > game.view.round_seconds;

/** Whoever is given a task leaves their role, and a long one halts their group. */
export function addTask(names, task) {
  for (const { name, group } of game.view.characters.filter((each) => names.includes(each.name))) {
    changes.roles.set(name, null);
    changes.tasks = changes.tasks.filter((old) => old.who !== name || !(isLong(old) || isLong(task)));
    changes.tasks.push({ ...task, who: name });
    if (isLong(task)) changes.marches.set(group, {});
  }
  changed();
}

export function dropTasks(unwanted) {
  changes.tasks = changes.tasks.filter((task) => !unwanted(task));
  changed();
}

export function changeTasks(change) {
  changes.tasks = changes.tasks.map(change);
  changed();
}

export function setExtras(part) {
  Object.assign(changes.extras, part);
  changed();
}

export const hasLongTask = () => changes.tasks.some(isLong);

/** The turn, then the next threat step, so that the DM sees it before giving orders. A run may follow, in the same undo step. */
function giveOrders(run) {
  let given;
  return send(() => {
    given = { changes, seconds: game.view.seconds };
    const turn = { type: "turn", ...orders(), then_threat: true };
    return run ? { turn, then: run } : turn;
  }, () => {
    const stale = hasChanges();
    [lastGiven, changes] = [given, noChanges()];
    if (stale) changed();
  }, run && "/api/run");
}

export const nextRound = () => giveOrders();

/** A run repeats the standing orders, so new ones are given first. */
export function runOn(minutes) {
  const run = { type: "continue", minutes, then_threat: true };
  if (!hasChanges() && game.view.phase !== "replan") return send(run);
  const left = minutes && minutes - Math.ceil(game.view.round_seconds / 60);
  return left <= 0 ? nextRound() : giveOrders({ ...run, minutes: left });
}

function changed() {
  redraw();
  askForPreview();
}

async function askForPreview() {
  const number = ++asked;
  await null; // Changes made together ask once.
  if (number !== asked) return;
  const preview = await api("/api/preview", orders()).catch(({ body }) => body?.error && { ...NO_PREVIEW, problem: body.error });
  if (number !== asked) return;
  if (!preview) return setTimeout(askForPreview, RETRY_MS);
  // No turn can be taken during a fight or a roll, so the last preview waits, with only the odds kept up.
  const waits = game.view.fight || game.view.pending;
  plan.preview = waits ? { ...(plan.preview ?? NO_PREVIEW), patrol_next: preview.patrol_next, simulated: preview.simulated } : preview;
  redraw();
}

// Half-given orders follow the DM between the table and the map, and through a reload.
const draftName = ({ id, seconds }) => `${id} ${seconds}`;

addEventListener("pagehide", () => {
  if (!game.view) return;
  const { marches, roles } = changes;
  sessionStorage.setItem("orders", JSON.stringify([draftName(game.view), { ...changes, marches: [...marches], roles: [...roles] }]));
});

function keptDraft(view) {
  const [name, kept] = JSON.parse(sessionStorage.getItem("orders") ?? "[]");
  return name === draftName(view) ? { ...kept, marches: new Map(kept.marches), roles: new Map(kept.roles) } : noChanges();
}

onView((view, before) => {
  if (view.id !== before?.id) [changes, lastGiven] = [keptDraft(view), null];
  // Undoing a round hands its orders back, ready to be put right.
  if (lastGiven?.seconds === view.seconds && before.seconds > view.seconds && !hasChanges()) changes = lastGiven.changes;
  else if (lastGiven?.changes === changes && view.seconds > before.seconds) changes = noChanges();
  // The new view is put on screen first, and what follows from it a frame later.
  requestAnimationFrame(() => setTimeout(askForPreview));
});
