// Lights, timers and long tasks, each burning down.

/** @import { DmJob, DmLight, PlayScreen, TendLight, TimerView } from "tenfoot" */

import { choices, dialog, form, section } from "../dialog.js";
import { bar, button, dmOnly, h, icon } from "../dom.js";
import { pieces } from "../map/feed.js";
import { burning } from "../real-time.js";
import { counted, duration, joined, sentence, spaced, spares } from "../words.js";
import { actChoice, dotted, entry, names, whoField } from "./controls.js";
import { game, send } from "./game.js";
import { aiming, useTool } from "./map/editing.js";
import { provisions } from "./road.js";
import { addAlarm } from "./time.js";

/** @type {(light: DmLight, action: TendLight["action"], more?: object) => Promise<void>} */
const tend = (light, action, more) => send({ type: "tend-light", action, which: String(light.id), ...more });

/**
 * The light that will need the DM first, with the timers under it.
 * @param {PlayScreen} view
 */
export function lamp(view) {
  const lit = view.lights.filter((each) => each.lit && !each.replaced);
  const first = lit.sort((a, b) => (a.seconds_left ?? Infinity) - (b.seconds_left ?? Infinity)).at(0);
  const light = first && burning(first, view.real_time);
  const { relight } = view.play;
  const [timer, others] = [view.timers.at(0), Math.max(0, lit.length - 1) + Math.max(0, view.timers.length - 1)];
  return h(
    ".lamp",
    { class: (light ? light.low : view.place_light !== "bright") && "low" },
    h(
      "button.two",
      { onclick: showLights, title: "Lights and timers" },
      h(
        "span.row",
        light ? icon("flame", "amber") : icon(view.place_light === "bright" ? "sun" : "dark"),
        h("span.line", light?.name ?? (view.journey?.daylight || "No light")),
      ),
      h(
        "small.line",
        dotted(
          light && (light.low ? h("b.ember", `Low: ${light.time_text}`) : light.time_text),
          view.journey && !light
            ? counted(view.supplies.torches ?? 0, "torch", "torches")
            : `${view.supplies.torches ?? 0} spare`,
        ),
      ),
      provisions(view),
      (timer || others > 0) &&
        h("small.line", dotted(timer && `${timer.name} ${timer.time_text}`, others > 0 && `${others} more`)),
    ),
    relight && button(relight.label, () => relight.command && send(relight.command), { title: relight.hint }),
    light && view.real_time && pauseButton(view.real_time.paused),
    light && bar(light.share_left, view.real_time?.paused ? "held" : "lit"),
  );
}

export const togglePause = () => send({ type: game.view.real_time?.paused ? "resume" : "pause" });

/** @param {boolean} paused */
const pauseButton = (paused) =>
  button(paused ? "Resume" : "Pause", togglePause, { class: paused ? "pause main" : "pause" });

export function showLights() {
  dialog("Lights and timers", () => {
    const { lights, spent_lights, jobs, timers, supplies } = game.view;
    return [
      h(
        "ul.listed",
        [
          ...lights.map((each) => burning(each, game.view.real_time)),
          ...spent_lights.filter((each) => each.refills),
        ].map(lightRow),
        jobs.map(jobRow),
        timers.map(timerRow),
      ),
      section("A torch for", choices(names().map((who) => [who, () => send({ type: "light", who })]))),
      section(
        "Or add",
        choices([
          ["A lantern or other light…", addLight],
          ["A light of your own…", makeUpLight],
          ["A spell or other timer…", addTimer],
          ["An alarm…", addAlarm],
          ["Supplies…", showSupplies, spares(supplies)],
        ]),
      ),
    ];
  });
}

/** @type {(name: string, action: () => void) => import("../dom.js").Child} */
const change = (name, action) => button("Change", action, { "aria-label": `Change ${name}` });

/** @param {DmLight} light */
const lightRow = (light) =>
  entry(
    light.name,
    [
      dotted(light.time_text, !light.lit && "unlit", light.hood === "down" && "hood down"),
      bar(light.share_left, light.lit ? "lit" : "held"),
    ],
    change(light.name, () => showLight(light)),
  );

/**
 * @param {DmJob} job
 * @param {number} index
 */
function jobRow(job, index) {
  const stop = (forget = false) => send({ type: "stop-task", which: String(index + 1), forget });
  const manage = () =>
    dialog(sentence(job.label), () =>
      choices([
        job.active ? ["Interrupt it", () => stop()] : actChoice(game.view.play.resumes[index]),
        ["Give it up", () => stop(true)],
      ]),
    );
  return entry(
    sentence(job.label),
    [
      dotted(joined(job.who), `${job.time_text} left`, !job.active && "paused"),
      bar(1 - job.share_done, !job.active && "held"),
    ],
    change(job.label, manage),
  );
}

/** @param {TimerView} timer */
function timerRow({ name, seconds, seconds_left, time_text, alarm, secret }) {
  const manage = () =>
    dialog(name, () =>
      choices([
        ["End it now", () => send({ type: "end-timer", name, kind: alarm ? "alarm" : secret ? "secret" : "public" })],
        !alarm && ["Start it again", () => send({ type: "timer", name, seconds, secret }), duration(seconds)],
      ]),
    );
  return entry(name, [dotted(time_text, secret && dmOnly()), bar(seconds_left / seconds)], change(name, manage));
}

/** @param {DmLight} light */
function showLight(light) {
  const [burns, { holder }] = [light.seconds_left !== 0, light];
  const aims = holder !== null && Boolean(pieces.get("positions")?.cones.includes(holder));
  /** @type {(label: string, action: TendLight["action"]) => import("../dialog.js").Choice} */
  const act = (label, action) => [label, () => tend(light, action)];
  const correct = () =>
    form(
      `${light.name}: time left`,
      [
        {
          name: "seconds_left",
          label: "Time left",
          kind: "duration",
          hint: "55 minutes, or empty for no end",
          wide: true,
        },
      ],
      ({ seconds_left = null }) => send({ type: "set-light-time", which: String(light.id), seconds_left }),
    );
  dialog(light.name, () => [
    choices([
      burns && (light.lit ? act("Douse", "douse") : act("Relight", "relight")),
      light.refills && act("Refill", "refill"),
      light.hood && (light.hood === "up" ? act("Lower the hood", "lower-hood") : act("Raise the hood", "raise-hood")),
      burns && holder !== null && act("Drop", "drop"),
      aims && ["Aim it…", () => useTool(aiming(holder))],
      aims && ["Point it ahead", () => send({ type: "aim-light", who: holder })],
      ["Correct the time…", correct],
      act("Remove", "remove"),
    ]),
    burns &&
      section(
        holder ? "Hand it to" : "Picked up by",
        choices(
          names()
            .filter((name) => name !== holder)
            .map((name) => [
              name,
              () => (holder ? tend(light, "give", { to: name }) : tend(light, "pick-up", { who: name })),
            ]),
        ),
      ),
  ]);
}

function addLight() {
  form(
    "Add a light",
    [
      whoField(),
      {
        name: "kind",
        label: "Kind",
        kind: "select",
        value: Object.keys(game.view.play.light_kinds).find((kind) => kind === "hooded" || kind === "lantern"),
        options: Object.entries(game.view.play.light_kinds),
      },
      { name: "seconds_left", label: "Time left, if part used", kind: "duration", hint: "Full" },
      { name: "from_stock", label: "Uses their supplies", kind: "check", value: true },
      game.view.real_time && {
        name: "fresh",
        label: "Starts a new timer, and replaces the other lights",
        kind: "check",
      },
      { name: "endless", label: "Never ends", kind: "check" },
    ],
    (values) => send({ type: "light", ...values }),
    { verb: "Light it" },
  );
}

function makeUpLight() {
  form(
    "A light of your own",
    [
      { name: "kind", label: "Name", hint: "light spell", required: true },
      whoField(),
      { name: "bright", label: "Bright to (ft)", kind: "number", value: 20, required: true },
      { name: "dim", label: "Dim to (ft, in all)", kind: "number", value: 40, required: true },
      { name: "lasts", label: "Lasts", kind: "duration", hint: "For ever" },
      {
        name: "shape",
        label: "Shape",
        kind: "select",
        options: [
          ["sphere", "Sphere"],
          ["cone", "Cone"],
        ],
      },
    ],
    ({ kind, who, ...source }) => send({ type: "light", who, kind, source: { ...source, label: kind } }),
    { verb: "Light it" },
  );
}

function addTimer() {
  form(
    "Add a timer",
    [
      { name: "name", label: "Name", hint: "Bless", required: true },
      { name: "seconds", label: "Lasts", kind: "duration", hint: "10 minutes", required: true },
      { name: "secret", label: "For the DM alone", kind: "check" },
    ],
    (values) => send({ type: "timer", ...values }),
    { verb: "Start" },
  );
}

export function showSupplies() {
  const stocked = Object.entries({ torches: 0, oil: 0, ...game.view.supplies });
  form(
    "Supplies",
    [
      ...stocked.map(([supply, value], index) => ({
        name: `count${index}`,
        label: sentence(spaced(supply)),
        kind: /** @type {const} */ ("number"),
        value,
      })),
      { name: "supply", label: "Something else", hint: "rations" },
      { name: "count", label: "How many", kind: "number" },
    ],
    async (values) => {
      for (const [index, [supply, was]] of stocked.entries()) {
        const count = values[`count${index}`] ?? 0;
        if (count !== was) await send({ type: "set-supply", supply, count });
      }
      if (values.supply) await send({ type: "set-supply", supply: values.supply, count: values.count ?? 1 });
    },
  );
}
