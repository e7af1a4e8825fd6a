// Passing time, and setting the clock.

import { choices, dialog, form } from "../dialog.js";
import { game, press, send } from "./game.js";

/**
 * @param {string} title
 * @param {Omit<import("../dialog.js").Field, "name">} field
 * @param {(value: number) => unknown} act
 * @param {string} [about]
 */
const asking = (title, field, act, about) => () =>
  form(title, [{ name: "value", required: true, wide: true, ...field }], ({ value }) => act(value), { about });

/** @param {number} rounds */
function keepGoing(rounds) {
  const { play, round_seconds } = game.view;
  const minutes = Math.floor(((rounds - 1) * round_seconds) / 60);
  const turn = /** @type {const} */ ({ type: "turn", ...play.orders });
  if (minutes <= 0) return send({ ...turn, then_threat: true });
  // biome-ignore lint/suspicious/noThenProperty: the interface's name for the run that follows a turn
  return press({ label: "", command: turn, then: { type: "continue", minutes, then_threat: true } });
}

export function showClock() {
  const { words } = game.view;
  dialog("Time", () =>
    choices([
      [
        "Keep going for…",
        asking("Keep going", { label: `How many ${words.round}s`, kind: "number", hint: "10" }, keepGoing),
        "With the present orders",
      ],
      [
        "Skip ahead…",
        asking(
          "Skip ahead",
          { label: "How long", kind: "duration", hint: "10 minutes" },
          (seconds) => send({ type: "skip", seconds }),
          "Lights and timers run down.",
        ),
        `No ${words.threat} ${game.view.game.threat ? "steps" : "checks"}`,
      ],
      [
        "Time away…",
        asking(
          "Time away",
          { label: "How long", kind: "duration", hint: "3 days" },
          (seconds) => send({ type: "away", seconds }),
          "They leave, and come back at the first room. The place calms down; what they did there stays done.",
        ),
        "In town, or at camp",
      ],
      [
        "Set the time of day…",
        asking("Set the time of day", { label: "It is now", kind: "time", hint: "9:30 pm" }, (time_of_day) =>
          send({ type: "set-time", time_of_day }),
        ),
        "No time passes",
      ],
      ["Add an alarm…", addAlarm, "For you alone"],
    ]),
  );
}

export function addAlarm() {
  form(
    "Add an alarm",
    [
      { name: "name", label: "Reminder", hint: "The guard changes", required: true, wide: true },
      { name: "after", label: "After", kind: "duration", hint: "25 minutes" },
      { name: "time_of_day", label: "Or at", kind: "time", hint: "midnight" },
    ],
    (values) => send({ type: "alarm", ...values }),
    { verb: "Set", about: "Players never see an alarm." },
  );
}
