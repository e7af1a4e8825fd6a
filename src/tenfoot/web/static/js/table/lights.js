// Lights, timers and long tasks, each burning down.

import { choices, dialog, form, section } from "../dialog.js";
import { bar, button, dmOnly, h, icon } from "../dom.js";
import { game, send } from "../game.js";
import { duration, joined, sentence, spaced, spares } from "../words.js";
import { names, whoField } from "./party.js";
import { resume } from "./tasks.js";

const tend = (light, action, more) => send({ type: "tend-light", action, which: String(light.id), ...more });

export function lightsAndTimers(view) {
  const lit = view.lights.some((light) => light.lit);
  const spent = view.spent_lights.filter((old) => !view.lights.some((light) => light.lit && light.holder === old.holder));
  const dark = !lit && !spent.length && view.place_light !== "bright";
  return [
    h(".row.spread.heading", h("h2", "Lights and timers"), button([icon("plus"), "Add"], showAdd, { class: "quiet" })),
    h("ul.burn",
      dark && noLight(view),
      [...spent, ...view.lights].map((light) => lightRow(light, view)),
      view.jobs.map(jobRow),
      view.timers.map(timerRow),
      !view.lights.length && !spent.length && !dark && !view.timers.length && !view.jobs.length && h("li.soft", "Nothing is burning down.")),
  ];
}

const stock = (view) => h("small.grow", `Spare: ${spares(view.supplies) || "nothing"}`);

export function torchButton(view) {
  const bearer = view.characters.find((each) => !view.orders.scout?.includes(each.name) && each !== view.characters[0]) ?? view.characters[0];
  return button("Light a torch", () => send({ type: "light", who: bearer.name }), { title: `${bearer.name} carries it` });
}

function noLight(view) {
  return h("li.low", { key: "dark" },
    h(".row", icon("dark", "ember"), h("span.grow", "No light is burning")),
    h(".row", stock(view), view.supplies.torches ? torchButton(view) : button("Supplies", showSupplies)));
}

function lightRow(light, view) {
  const out = light.seconds_left === 0;
  const urgent = out || (light.low && light.lit && !light.replaced);
  const state = out ? "" : !light.lit ? " · unlit" : light.hood === "down" ? " · hood down" : "";
  const another = () => (light.refills && !out ? tend(light, "refill") : send({ type: "light", who: light.holder, kind: light.kind }));
  return h("li", { key: light.id, class: urgent && "low" },
    h("button.burning", { onclick: () => showLight(light.id) },
      h("span.row", icon("flame", light.lit ? "amber" : "soft"), h("span.grow.line", light.name, h("span.soft", state)),
        urgent && h("span.tag.ember", icon("warn"), out ? "Out" : "Low"), !out && h(urgent ? "b" : "span", light.time_text)),
      !out && bar(light.share_left, light.lit ? "lit" : "held")),
    urgent && light.holder && h(".row", stock(view), button(light.refills ? "Refill" : "Light another", another)));
}

function jobRow(job, index) {
  const stop = (forget) => () => send({ type: "stop-task", which: String(index + 1), forget });
  const manage = () => dialog(sentence(job.label), () => [
    h("p.soft", `${joined(job.who)}: ${job.time_text} left.`),
    choices([job.active ? ["Interrupt it", stop(false)] : ["Take it up again", () => resume(job)], ["Give it up", stop(true)]]),
  ]);
  return h("li", h("button.burning", { onclick: manage },
    h("span.row", icon("search", "soft"), h("span.grow.line", sentence(job.label), !job.active && h("span.soft", " · paused")), job.time_text),
    bar(1 - job.share_done, !job.active && "held")));
}

function timerRow({ name, seconds, seconds_left, time_text, alarm, secret }) {
  const manage = () => dialog(name, () => choices([
    ["End it now", () => send({ type: "end-timer", name, kind: alarm ? "alarm" : secret ? "secret" : "public" })],
    !alarm && ["Start it again", () => send({ type: "timer", name, seconds, secret }), duration(seconds)],
  ]));
  return h("li", h("button.burning", { onclick: manage },
    h("span.row", icon("clock", "soft"), h("span.grow.line", name), secret && dmOnly("DM"), time_text), bar(seconds_left / seconds)));
}

function showLight(id) {
  const light = [...game.view.lights, ...game.view.spent_lights].find((each) => each.id === id);
  const burns = light.seconds_left !== 0;
  const act = (label, action) => [label, () => tend(light, action)];
  const correct = () => form(`${light.name}: time left`, [{ name: "seconds_left", label: "Time left", kind: "duration", hint: "55 minutes, or empty for no end", wide: true }],
    ({ seconds_left = null }) => send({ type: "set-light-time", which: String(id), seconds_left }));
  dialog(light.name, () => [
    choices([
      burns && (light.lit ? act("Douse", "douse") : act("Relight", "relight")),
      light.refills && act("Refill", "refill"),
      light.hood && (light.hood === "up" ? act("Lower the hood", "lower-hood") : act("Raise the hood", "raise-hood")),
      burns && light.holder && act("Drop", "drop"),
      ["Correct the time…", correct],
      act("Remove", "remove"),
    ]),
    burns && section(light.holder ? "Hand it to" : "Picked up by", choices(names().filter((name) => name !== light.holder).map((name) =>
      [name, () => (light.holder ? tend(light, "give", { to: name }) : tend(light, "pick-up", { who: name }))]))),
  ]);
}

export function showAdd() {
  dialog("Add a light or timer", () => [
    section("A torch for", choices(names().map((who) => [who, () => send({ type: "light", who })]))),
    section("Or", choices([
      ["A lantern or other light…", addLight], ["A light of your own…", makeUpLight],
      ["A spell or other timer…", addTimer], ["An alarm…", addAlarm], ["Supplies…", showSupplies, spares(game.view.supplies)],
    ])),
  ]);
}

function addLight() {
  form("Add a light", [
    whoField(),
    { name: "kind", label: "Kind", kind: "select", value: "hooded", options: Object.entries(game.view.rules.lights).map(([key, { label }]) => [key, sentence(label || spaced(key))]) },
    { name: "seconds_left", label: "Time left, if part used", kind: "duration", hint: "Full" },
    { name: "from_stock", label: "Uses their supplies", kind: "check", value: true },
    { name: "endless", label: "Never ends", kind: "check" },
  ], (values) => send({ type: "light", ...values }), { verb: "Light it" });
}

function makeUpLight() {
  form("A light of your own", [
    { name: "kind", label: "Name", hint: "light spell", required: true },
    whoField(),
    { name: "bright", label: "Bright to (ft)", kind: "number", value: 20, required: true },
    { name: "dim", label: "Dim to (ft, in all)", kind: "number", value: 40, required: true },
    { name: "lasts", label: "Lasts", kind: "duration", hint: "For ever" },
    { name: "shape", label: "Shape", kind: "select", options: [["sphere", "Sphere"], ["cone", "Cone"]] },
  ], ({ kind, who, ...source }) => send({ type: "light", who, kind, source: { ...source, label: kind } }), { verb: "Light it" });
}

function addTimer() {
  form("Add a timer", [
    { name: "name", label: "Name", hint: "Bless", required: true },
    { name: "seconds", label: "Lasts", kind: "duration", hint: "10 minutes", required: true },
    { name: "secret", label: "For the DM alone", kind: "check" },
  ], (values) => send({ type: "timer", ...values }), { verb: "Start" });
}

export function addAlarm() {
  form("Add an alarm", [
    { name: "name", label: "Reminder", hint: "The guard changes", required: true, wide: true },
    { name: "after", label: "After", kind: "duration", hint: "25 minutes" },
    { name: "time_of_day", label: "Or at", kind: "time", hint: "midnight" },
  ], (values) => send({ type: "alarm", ...values }), { verb: "Set", about: "Players never see an alarm." });
}

export function showSupplies() {
  const stocked = Object.entries({ torches: 0, oil: 0, ...game.view.supplies });
  form("Supplies", [
    ...stocked.map(([supply, value], index) => ({ name: `count${index}`, label: sentence(spaced(supply)), kind: "number", value })),
    { name: "supply", label: "Something else", hint: "rations" },
    { name: "count", label: "How many", kind: "number" },
  ], async (values) => {
    for (const [index, [supply, was]] of stocked.entries()) {
      const count = values[`count${index}`] ?? 0;
      if (count !== was) await send({ type: "set-supply", supply, count });
    }
    if (values.supply) await send({ type: "set-supply", supply: values.supply, count: values.count ?? 1 });
  });
}
