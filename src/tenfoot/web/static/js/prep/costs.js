// What exploring a dungeon would cost, for each way of running it. The start page shows these too.

import { api, Refusal } from "../api.js";
import { h, icon, redraw } from "../dom.js";
import { counted } from "../words.js";

/** @typedef {{minutes: number, encounters: number, rooms: number, unreached: number, torches: number}} Cost */
/** @typedef {{cost?: Cost, problem?: string, wanted: number}} Answer */

/** The bundled location whose steps are the threat pool. */
export const POOL = "orc-shrine";

export const PACINGS = [
  {
    pacing: "as-written",
    title: "As written: a short raid",
    short: "a short raid",
    about: "Threat only climbs. Get in, and get out fast.",
  },
  {
    pacing: "full-session",
    title: "A full session",
    short: "a full session",
    about: "Threat climbs slowly and cools. Time to search and rest.",
  },
  {
    pacing: "release",
    title: "Release",
    short: "release",
    about: "Threat climbs as written, and falls back when a patrol comes.",
  },
];

const PAUSE_MS = 250;
const MOST_KEPT = 200;

/** @type {Map<string, Answer>} */
const answers = new Map();
let asking = Promise.resolve();
let drawing = 0;

/** Call before each drawing. What the newest one does not ask for is no longer worked out. */
export const beginDrawing = () => drawing++;

/**
 * The answer so far. They are asked for one at a time, so that a game in play keeps most of the server.
 * @param {object} outing @param {string} [version] Changes when the files that it names do.
 */
export function costOf(outing, version = "") {
  const key = JSON.stringify([outing, version]);
  const known = answers.get(key);
  if (known) return Object.assign(known, { wanted: drawing });
  /** @type {Answer} */
  const answer = { wanted: drawing };
  answers.set(key, answer);
  if (answers.size > MOST_KEPT) answers.delete([...answers.keys()][0]);
  const pause = new Promise((resume) => setTimeout(resume, version ? PAUSE_MS : 0));
  asking = asking.then(async () => {
    await pause;
    if (answer.wanted !== drawing) return void answers.delete(key);
    try {
      answer.cost = await api("/api/explore", outing);
    } catch (error) {
      answer.problem = error instanceof Refusal ? error.message : "The odds could not be worked out.";
    }
    redraw();
  });
  return answer;
}

export const firstSentence = (text = "") => text.replace(/\. .*/s, ".");

/** @param {number} minutes */
export function timeText(minutes) {
  if (minutes < 90) return counted(minutes < 20 ? Math.round(minutes) : 5 * Math.round(minutes / 5), "minute");
  return counted(minutes < 300 ? Math.round(minutes / 30) / 2 : Math.round(minutes / 60), "hour");
}

/** @param {number} mean */
export const encountersText = (mean) => counted(Number(mean < 1 ? mean.toFixed(1) : mean.toFixed(0)), "encounter");

/** @param {Answer} answer */
export const expectation = ({ cost, problem }) =>
  h(
    "span.expect",
    { title: problem },
    icon("sword"),
    cost
      ? h("span", "About ", h("b", encountersText(cost.encounters)), ` in ${timeText(cost.minutes)}`)
      : h("span.soft", problem ? "No figures for this one" : "Working it out…"),
  );

/**
 * One of several, as a card.
 * @param {{title: string, about?: string}} what @param {boolean} chosen @param {() => unknown} choose
 * @param {any} [more]
 */
export const choice = ({ title, about }, chosen, choose, more) =>
  h(
    "button.choice.option",
    { type: "button", "aria-pressed": chosen, onclick: choose },
    h("span.serif", title),
    about && h("small", about),
    more,
  );
