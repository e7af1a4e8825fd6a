// The DM's view of the game, kept current, and the ways to change it.

/** @import { Act, Command, PlayScreen, Prospects, Staging } from "tenfoot" */

import { api, follow, notify, Refusal } from "../api.js";
import { pageData, redraw } from "../dom.js";

/** `prospects` are the odds and the cost of each way out. They follow each view by a moment. */
export const game = {
  view: /** @type {PlayScreen} */ (pageData.view),
  prospects: /** @type {Prospects | null} */ (null),
};

const OVERTAKEN_MS = 2000;
const AWAKE_EVERY_MS = 30_000;

/** @type {((view: PlayScreen, before: PlayScreen) => void)[]} */
const watchers = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let queued = 0;
let revision = 0;
let answeredAt = -Infinity;

/**
 * Call `watcher` at each new view, before the page is drawn.
 * @param {typeof watchers[0]} watcher
 */
export const onView = (watcher) => watchers.push(watcher);

export function join() {
  // The cookie holds the key from here on, so it need not be on show in the address bar.
  const address = new URL(location.href);
  address.searchParams.delete("key");
  history.replaceState(null, "", address);
  follow("/api/play/stream", (next) => (next ? show(next) : location.assign("/home")));
  stayAwake();
  setInterval(stayAwake, AWAKE_EVERY_MS);
  document.addEventListener("visibilitychange", stayAwake);
}

/** Real time runs only while a DM's screen is awake. One that cannot say so is shown as offline already. */
const stayAwake = () => game.view.real_time && api("/api/awake", {}).catch(() => {});

/**
 * What can change with no command.
 * @param {PlayScreen} view
 */
const unrevised = ({ play, real_time, lights }) => JSON.stringify([play.cards, real_time, lights]);

/**
 * A view comes twice, as an answer and by the stream, and an older one can come after a newer.
 * @param {PlayScreen} view
 */
function show(view) {
  const before = game.view;
  const newer = view.id !== before.id ? 1 : view.revision - before.revision || view.play.edition - before.play.edition;
  if (!newer && unrevised(view) === unrevised(before)) return;
  if (newer < 0 && performance.now() - answeredAt < OVERTAKEN_MS) return;
  game.view = view;
  // Time stood still while no DM's screen was awake, and this one is.
  if (view.real_time && !view.real_time.running && !view.real_time.paused) stayAwake();
  if (game.prospects && view.feet_moved !== before.feet_moved) game.prospects.costs = {};
  for (const watcher of watchers) watcher(view, before);
  redraw();
}

let looking = false;
/** @type {PlayScreen | undefined} */
let lookedAt;

/** Call it once a view is on the screen, so that the odds never hold that up. */
export async function lookAhead() {
  if (looking || lookedAt === game.view) return;
  [looking, lookedAt] = [true, game.view];
  const prospects = await api("/api/play/prospects").catch(() => null);
  looking = false;
  if (lookedAt !== game.view) return lookAhead();
  game.prospects = prospects;
  redraw();
}

/**
 * Quick presses go in order, each against the revision that the last one made, so none is lost;
 * but one that crosses another screen's command is refused. A refusal that nothing catches is a notice.
 * @param {() => [path: string, body: object] | null} request It is asked for when its turn comes.
 */
async function post(request) {
  if (!queued++) revision = game.view.revision;
  const sent = queue.then(async () => {
    try {
      const [path, body] = request() ?? [];
      if (!path) return;
      const view = await api(`${path}?view=play`, { revision, ...body });
      revision = view.revision;
      answeredAt = performance.now();
      notify();
      show(view);
    } catch (error) {
      if (error instanceof Refusal && error.body.state) show(error.body.state);
      throw error;
    } finally {
      queued--;
    }
  });
  queue = sent.catch(() => {});
  return sent;
}

/** @param {Command | (() => Command)} command It may name its own `revision`. */
export const send = (command) => post(() => ["/api/commands", typeof command === "function" ? command() : command]);

/** @param {Staging["change"]} change */
export const stage = (change) => post(() => ["/api/play/orders", { change }]);

/** @param {Act | (() => Act)} button A function gives it as it stands once earlier presses are answered. */
export const press = (button) =>
  post(() => {
    const { command, then, stage: change } = typeof button === "function" ? button() : button;
    if (command) return then ? ["/api/run", { turn: command, then }] : ["/api/commands", command];
    return change ? ["/api/play/orders", { change }] : null;
  });

/**
 * @param {string} path
 * @param {string} name
 */
export const ask = (path, name) => api(`${path}?${new URLSearchParams({ name })}`);

/** @returns {import("tenfoot").DmGroup} */
export const groupInHand = () =>
  game.view.groups.find(({ name }) => name === game.view.play.group) ?? game.view.groups[0];

export const isExploring = () => !game.view.pending && !game.view.fight;
