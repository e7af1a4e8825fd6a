// The expedition that the start page is about to begin. Every part of it has a default.

import { api, Refusal } from "../api.js";
import { number } from "../dialog.js";
import { pageData, redraw } from "../dom.js";
import { POOL } from "../prep/costs.js";
import { handOver, packed } from "../prep/handover.js";

/** @import { Choice } from "../prep/shelf.js" */
/**
 * @typedef {{name: string, title: string, about: string, procedure: boolean}} Game With a `procedure` of its own, or
 *   not.
 */
/** @typedef {{procedure?: string, pacing?: string}} Danger With neither, it is as the game or the file says. */

/** @type {{locations: Choice[], parties: Choice[], games: Game[]}} */
export const offered = pageData;

const asked = new URLSearchParams(location.search).get("location");
const first =
  offered.locations.find(({ source }) => source.origin === "kept" && source.name === asked) ?? offered.locations[0];

export const plan = {
  location: first,
  map: first.map === "names",
  /** The DM brings a `text` and a `picture` to Prep, or either, or neither. */
  own: false,
  /** @type {File | undefined} */
  text: undefined,
  /** @type {File | undefined} */
  picture: undefined,
  /** None until the DM picks one. @type {Danger | null} */
  danger: null,
  /** None until the DM picks one. @type {Game | null} */
  game: null,
  party: offered.parties[0],
  typing: false,
  names: localStorage.getItem("names") ?? "",
  torches: "6",
  dice: "auto",
  problem: "",
  starting: false,
};

/** @param {Partial<typeof plan>} part */
export function set(part) {
  Object.assign(plan, { problem: "" }, part);
  redraw();
}

/** @param {Choice} location */
export const chooseDungeon = (location) => set({ location, own: false, map: location.map === "names", danger: null });

const ownGame = () =>
  plan.own || !plan.location.game ? offered.games[0] : offered.games.find(({ title }) => title === plan.location.game);

/** None for a file that names a game of the DM's own. */
export const game = () => plan.game ?? ownGame();

export const isJourney = () => !plan.own && plan.location.journey;

/**
 * Whether the game's own checks take the pool's place. A journey keeps its own, as does a file that names both its game
 * and a pool.
 */
export const gameRuns = () =>
  game()?.procedure && !isJourney() && !(game() === ownGame() && !plan.own && plan.location.pool);

/** @returns {Danger} */
export function danger() {
  const usual = plan.own ? "full-session" : plan.location.pacing;
  return plan.danger ?? (gameRuns() || !usual ? {} : { pacing: usual });
}

/**
 * What starting, or working out the odds, asks of the server. It names only what differs from the file.
 * @param {Danger} danger
 */
export const outing = ({ procedure, pacing }) => ({
  location: plan.location.source,
  map: plan.location.map ? plan.map : null,
  procedure,
  pacing: pacing === plan.location.pacing && !procedure ? undefined : pacing,
  game: game() === ownGame() ? undefined : game()?.name,
  ...(plan.typing && plan.names.trim() ? { names: plan.names } : { party: plan.party.source }),
});

async function start() {
  const party = plan.typing && { party: null, names: plan.names, torches: number(plan.torches, "Torches") };
  await api("/api/saves", { ...outing(danger()), dice: plan.dice, ...party });
  location.assign("/");
}

async function prepare() {
  const chosen = game();
  const { pacing, procedure = pacing && POOL } = danger();
  await handOver({
    text: await packed(plan.text),
    picture: await packed(plan.picture),
    run: { procedure: procedure ?? "", pacing: pacing ?? "", game: chosen === ownGame() ? undefined : chosen?.name },
    party: plan.party.source,
    names: plan.typing ? plan.names : "",
    dice: plan.dice,
  });
  location.assign("/prep?new");
}

/** It stays `starting` until the next page has loaded, so a second Enter starts nothing. */
export async function begin() {
  if (plan.starting) return;
  set({ starting: true });
  try {
    if (plan.typing) localStorage.setItem("names", plan.names);
    await (plan.own ? prepare() : start());
  } catch (error) {
    set({
      starting: false,
      problem:
        error instanceof Refusal
          ? error.message
          : "This browser could not store your files. Open Prep, and drop them there.",
    });
  }
}
