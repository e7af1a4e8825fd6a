// What players are shown, whose dice are real, the place itself, levers and house rules.

import { api } from "../api.js";
import { choices, dialog, form, section } from "../dialog.js";
import { button, h, iconButton, segments } from "../dom.js";
import { game, send } from "../game.js";
import { plan } from "../orders.js";
import { LEVERS, percent, sentence, spaced } from "../words.js";
import { fromFile } from "./files.js";
import { levels } from "./party.js";

const setting = (label, options, chosen, command) =>
  h(".setting", h("span", label), segments(label, options, chosen, (value) => send(command(value))));

const titled = (...values) => values.map((value) => [value, sentence(value)]);

export function showSettings() {
  dialog("Settings", () => {
    const { view } = game;
    return [
      section("Players see",
        setting(sentence(view.words.threat), titled("named", "unexplained", "hidden"), view.show, (mode) => ({ type: "set-show", show: mode })),
        setting("Torch time", titled("exact", "vague", "hidden"), view.torch_time, (mode) => ({ type: "set-torch-time", show: mode }))),
      section("Real dice for", realDice(view)),
      section("This place",
        setting("Its own light", levels(), view.place_light, (level) => ({ type: "set-place-light", level })),
        setting("Ways to the party", [1, 2, 3, 4].map((paths) => [paths, paths]), view.paths, (paths) => ({ type: "set-paths", paths }))),
      choices([["Levers and house rules…", showLevers], ["When lights warn…", () => changeRule("warn_at", "5 minutes")]]),
    ];
  });
}

/** A button changes the dice of those that it names, and nobody else's. */
function realDice(view) {
  const rollers = [{ name: "DM", real_dice: view.real_dice }, ...view.characters];
  const set = (who, real) => send({ type: "set-dice", who, dice: real ? "table" : "auto" });
  const real = new Set(rollers.map((each) => Boolean(each.real_dice)));
  return [
    segments("Real dice for", [[false, "Nobody"], [true, "Everyone"]], real.size > 1 ? null : real.has(true), (all) => set("all", all)),
    h(".row.wrap", { role: "group", "aria-label": "Who rolls real dice" }, rollers.map(({ name, real_dice }) =>
      button(name === "DM" ? "The DM" : name, () => set(name, !real_dice), { "aria-pressed": Boolean(real_dice) }))),
  ];
}

/** Each setting of a patch, as [dotted key, value]. */
const flattened = (patch, prefix = "") => Object.entries(patch).flatMap(([key, value]) =>
  (value?.constructor === Object ? flattened(value, `${prefix}${key}.`) : [[prefix + key, value]]));

export function showLevers() {
  const lever = (label, about, on, command) =>
    h("li.row", h("p.grow", h("span.serif", label), h("small", about)),
      segments(label, [[false, "Off"], [true, "On"]], on, (value) => send(command(value))));
  const takeBack = (key) => send({ type: "set-rules", remove: true, patch: key.split(".").reduceRight((inner, part) => ({ [part]: inner }), null) });
  dialog("Levers and house rules", () => {
    const { view } = game;
    const rules = flattened(view.house_rules);
    const chance = plan.preview?.undisturbed;
    return [
      h("p.soft", "Each of these is a house rule. ", chance != null && h("b.amber", `${percent(chance)} to finish undisturbed${plan.preview.simulated ? ", by simulation" : ""}.`)),
      h("ul.listed",
        lever("A safe place", "Clocks run, with no threat steps.", view.safe, (safe) => ({ type: "set-safe", safe })),
        Object.entries(view.levers).map(([name, on]) => {
          const [label, about] = LEVERS[name] ?? [sentence(spaced(name))];
          const left = name === "garrison" && view.garrison_left != null ? ` ${view.garrison_left} are left.` : "";
          return lever(label, about + left, on, (value) => ({ type: "set-lever", lever: name, on: value }));
        })),
      rules.length > 0 && section("In force", h("ul.listed", rules.map(([key, value]) =>
        h("li.row", h("span.grow", `${key}: ${value}`), iconButton("no", `Take back ${key}`, () => takeBack(key)))))),
      h(".row", button("Change a rule…", () => changeRule()), button("Load a house-rules file…", loadRules)),
    ];
  });
}

function changeRule(key, hint = "2 hours") {
  form("Change a rule", [
    { name: "key", label: "Rule", value: key, hint: "lights.torch.lasts", suggest: flattened(game.view.rules).map(([each]) => each), required: true },
    { name: "text", label: "Value", hint, required: true },
  ], async (values) => send({ type: "set-rules", patch: await api("/api/read", { kind: "rule", ...values }) }));
}

const loadRules = () => fromFile("Load house rules", "house-rules", "A house-rules file");
