// What the Map tab is given, and the element that it draws in.

import { files } from "./document.js";
import { indexOf, keyed } from "./key.js";
import { place } from "./results.js";
import { recordStep } from "./undoing.js";
import { showRoom } from "./view.js";

/** @import { Edit } from "./tree.js" */
/** @typedef {typeof host} Host */

/** @type {(() => unknown)[]} */
const flushes = [];

export const host = {
  file: files.location,
  place,
  rooms: keyed,
  showRoom: (/** @type {string} */ number) => showRoom(indexOf(number)),
  /** One step to undo. @param {Edit[]} edits @param {string} label */
  edit: (edits, label) => files.location.edit(edits, { label }),
  step: recordStep,
  own: () => files.location.own(),
  beforePlay: (/** @type {() => unknown} */ flush) => flushes.push(flush),
};

/** Wait for the tab to save what it holds. */
export const flushed = () => Promise.all(flushes.map((flush) => flush()));

/** @type {Promise<{drop: (file: File) => Promise<unknown>}> | undefined} */
let mounted;

/** Its code loads only when it is first wanted. */
export function mapTab() {
  const element = /** @type {HTMLElement} */ (document.querySelector(".map-tab"));
  mounted ??= import("./map/tab.js").then(({ mountMap }) => mountMap(element, host));
  return mounted;
}
