// The DM's view of the game, kept current, and the way to change it.

import { api, follow, notify } from "./api.js";
import { redraw } from "./dom.js";

/** `view` is the status object. */
export const game = { view: null };

const OVERTAKEN_MS = 2000;

const watchers = [];
let queue = Promise.resolve();
let queued = 0;
let revision;
let answeredAt = -Infinity;

/** Call `watcher(view, before)` at each new view, before the page is drawn. */
export const onView = (watcher) => watchers.push(watcher);

export function join(view) {
  // The cookie holds the key from here on, so it need not be on show in the address bar.
  const address = new URL(location);
  address.searchParams.delete("key");
  history.replaceState(null, "", address);
  show(view);
  follow("/api/state/stream", (next) => (next ? show(next) : location.assign("/home")));
}

/** A view comes twice, as an answer and by the stream, and an older one can come after a newer. */
export function show(view) {
  const before = game.view;
  view.proposals ??= [];
  if (before?.id === view.id && before.revision === view.revision && same(before.proposals, view.proposals)) return;
  if (before?.id === view.id && before.revision > view.revision && performance.now() - answeredAt < OVERTAKEN_MS) return;
  game.view = view;
  for (const watcher of watchers) watcher(view, before);
  redraw();
}

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * Send a command, or a function that gives one when its turn comes. Resolves to the view after it.
 * Quick presses go in order, each against the revision that the last one made, so none is lost;
 * but one that crosses another screen's command is refused. A command may name its own `revision`.
 */
export async function send(command, onDone, path = "/api/commands") {
  if (!queued++) revision = game.view.revision;
  const sent = queue.then(async () => {
    try {
      const view = await api(path, { revision, ...(typeof command === "function" ? command() : command) });
      revision = view.revision;
      answeredAt = performance.now();
      notify();
      onDone?.(view);
      show(view);
      return view;
    } catch (error) {
      if (error.body?.state) show(error.body.state);
      throw error;
    } finally {
      queued--;
    }
  });
  queue = sent.catch(() => {});
  return sent;
}
