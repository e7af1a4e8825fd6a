// Which part of the page is showing.

import { redraw } from "../dom.js";
import { analysis, files, lookAgain } from "./document.js";

/** @import { Mistake, PrepFile } from "./document.js" */

export const OVERVIEW = -1;

const address = new URLSearchParams(location.search);

/** `room` counts in the key. `part` is of the Pacing tab. `pasted` tells what the last paste brought. */
export const view = {
  tab: address.get("tab") ?? "rooms",
  part: "threat",
  asText: false,
  room: Number.parseInt(address.get("room") ?? "", 10) || 0,
  sought: "",
  pasted: "",
};

export const inHand = () => files[view.tab === "pacing" && view.part === "party" ? "party" : "location"];

/** @param {Partial<typeof view>} part */
export function turnTo(part) {
  Object.assign(view, part);
  const showing = view.tab === "pacing";
  if (showing === analysis.showing) redraw();
  else lookAgain({ showing });
}

/** @param {number} room */
export function showRoom(room) {
  turnTo({ tab: "rooms", room });
  document.querySelector(".room-list [aria-current]")?.scrollIntoView({ block: "nearest" });
}

const OVERVIEW_KEYS = ["name", "about", "secret", "credit", "goals", "light", "starts_at", "map", "go_anywhere"];
const RULES_KEYS = ["rules", "words", "round", "round_seconds"];

/**
 * Where a mistake's field is.
 * @param {PrepFile} file @param {Mistake} mistake @returns {Partial<typeof view>}
 */
export function placeOf(file, { keys = [] }) {
  const [key, index] = [String(keys[0]), keys[1]];
  if (file.kind === "party") return { tab: "pacing", part: "party" };
  if (key === "rooms" && typeof index === "number") return { tab: "rooms", room: index };
  if (OVERVIEW_KEYS.includes(key)) return { tab: "rooms", room: OVERVIEW };
  if (["tables", "patrols", "hazards"].includes(key)) return { tab: "encounters" };
  return { tab: "pacing", part: RULES_KEYS.includes(key) ? "rules" : "threat" };
}

/** @param {Partial<typeof view>} place */
export const isShowing = ({ tab, part, room }) =>
  tab === view.tab && (part ?? view.part) === view.part && (room ?? view.room) === view.room;

export const troubled = () =>
  Object.values(files).flatMap((file) => file.shown.mistakes.map((mistake) => placeOf(file, mistake)));

/** Go to the first mistake. */
export function mend() {
  turnTo(troubled()[0] ?? {});
  /** @type {HTMLElement | null} */ (document.querySelector("#page [aria-invalid]"))?.focus();
  document.querySelector("main .mistake")?.scrollIntoView({ block: "center" });
}

/** So that a reload comes back to the same place. */
export function remember() {
  const open = Object.values(files).filter(({ source }) => source);
  const named = open.map(({ kind, source }) => `${kind}=${source.origin}/${encodeURIComponent(source.name)}`);
  const query = `?${[...named, `tab=${view.tab}`, `room=${view.room}`].join("&")}`;
  if (location.search !== query) history.replaceState(null, "", query);
}
