// Where each group is bound, at what pace, and the routes that the server finds for them.

import { api } from "../api.js";
import { redraw } from "../dom.js";
import { game } from "../game.js";
import { dropTasks, isLong, marchOf, orders, setMarch } from "../orders.js";

const NOWHERE = { to: undefined, point: undefined };

let chosen = null;
let asked = null;
let found = [];
let usualPace = { gait: "free" };

export const groupInHand = () => game.view.groups.find((group) => group.name === chosen) ?? game.view.groups[0];

export function takeInHand(name) {
  chosen = name;
  redraw();
}

export function isBound() {
  const { to, point } = marchOf(groupInHand().name);
  return Boolean(to || point);
}

/** The pace of the group in hand, or the one that it will take when it is next sent somewhere. */
export function pace() {
  const { gait, moves } = marchOf(groupInHand().name);
  return isBound() && (gait || moves) ? { gait, moves } : usualPace;
}

export function setPace(next) {
  usualPace = next;
  if (isBound()) setMarch(groupInHand().name, next);
  else redraw();
}

/** `where` is a point, or the key of a room or a door. */
export const marchTo = (where) => ({ ...pace(), ...NOWHERE, [Array.isArray(where) ? "point" : "to"]: where });

/** Tasks that were meant for another place are dropped, as are those that need the group to stay put. */
export function goTo(where) {
  const { name, members } = groupInHand();
  const elsewhere = marchOf(name).to !== where;
  dropTasks((task) => members.includes(task.who) && (isLong(task) || (elsewhere && task.target)));
  setMarch(name, marchTo(where));
}

export const stayPut = () => setMarch(groupInHand().name, { gait: undefined, ...NOWHERE });

export async function arrivesThisRound(where) {
  const { name } = groupInHand();
  const [route] = await api("/api/map/routes", { groups: { [name]: marchTo(where) } });
  return route?.later.length === 0;
}

/** The routes for the orders as they stand. It asks again whenever they, or the game, have changed. */
export function routes() {
  const wanted = orders();
  const question = JSON.stringify([game.view.id, game.view.revision, wanted]);
  if (![wanted, ...Object.values(wanted.groups)].some(({ to, point }) => to || point)) found = [];
  else if (question !== asked) ask(question, wanted);
  asked = question;
  return found;
}

async function ask(question, wanted) {
  const answer = await api("/api/map/routes", wanted).catch(() => []);
  if (question !== asked) return;
  found = answer;
  redraw();
}
