// What players are shown, whose dice are real, the place itself, levers and house rules.

/** @import { PlayScreen } from "tenfoot" */

import { api } from "../api.js";
import { choices, dialog, form, section } from "../dialog.js";
import { button, h, iconButton, segments } from "../dom.js";
import { LEVERS, percent, sentence, spaced } from "../words.js";
import { entry, setting, titled } from "./controls.js";
import { fromFile } from "./files.js";
import { game, send } from "./game.js";

export function showSettings() {
  dialog("Settings", () => {
    const { view } = game;
    return [
      section(
        "Players see",
        view.game.threat &&
          setting(sentence(view.words.threat), titled("named", "unexplained", "hidden"), view.show, (show) =>
            send({ type: "set-show", show }),
          ),
        setting("Torch time", titled("exact", "vague", "hidden"), view.torch_time, (show) =>
          send({ type: "set-torch-time", show }),
        ),
      ),
      section("Real dice for", realDice(view)),
      section(
        "This place",
        setting("Its own light", titled("bright", "dim", "dark"), view.place_light, (level) =>
          send({ type: "set-place-light", level }),
        ),
        setting(
          "Ways to the party",
          [1, 2, 3, 4].map((paths) => [paths, paths]),
          view.paths,
          (paths) => send({ type: "set-paths", paths }),
        ),
      ),
      choices([
        ["Levers and house rules…", showLevers],
        ["When lights warn…", () => changeRule("warn_at", "5 minutes")],
      ]),
    ];
  });
}

/**
 * A button changes the dice of those that it names, and nobody else's.
 * @param {PlayScreen} view
 */
function realDice(view) {
  const rollers = [{ name: "DM", real_dice: view.real_dice }, ...view.characters];
  /** @type {(who: string, real: boolean | null) => unknown} */
  const set = (who, real) => send({ type: "set-dice", who, dice: real ? "table" : "auto" });
  const real = new Set(rollers.map((each) => each.real_dice));
  return [
    segments(
      "Real dice for",
      [
        [false, "Nobody"],
        [true, "Everyone"],
      ],
      real.size > 1 ? null : real.has(true),
      (all) => set("all", all),
    ),
    h(
      ".row.wrap",
      { role: "group", "aria-label": "Who rolls real dice" },
      rollers.map(({ name, real_dice }) =>
        button(name === "DM" ? "The DM" : name, () => set(name, !real_dice), { "aria-pressed": real_dice }),
      ),
    ),
  ];
}

/**
 * Each setting of a patch, by its dotted key.
 * @type {(patch: object, prefix?: string) => [string, unknown][]}
 */
const flattened = (patch, prefix = "") =>
  Object.entries(patch).flatMap(([key, value]) =>
    value?.constructor === Object ? flattened(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );

/** @type {(parts: string[]) => any} */
const nested = ([first, ...rest]) => ({ [first]: rest.length ? nested(rest) : null });

export function showLevers() {
  /** @type {(label: string, about: string, on: boolean, set: (on: boolean) => unknown) => import("../dom.js").Child} */
  const lever = (label, about, on, set) =>
    entry(
      label,
      about,
      segments(
        label,
        [
          [false, "Off"],
          [true, "On"],
        ],
        on,
        set,
      ),
    );
  dialog("Levers and house rules", () => {
    const { view, prospects } = game;
    const [rules, chance] = [flattened(view.house_rules), prospects?.undisturbed];
    return [
      h(
        "p.soft",
        "Each of these is a house rule. ",
        chance != null &&
          h("b.amber", `${percent(chance)} to finish undisturbed${prospects?.simulated ? ", by simulation" : ""}.`),
      ),
      h(
        "ul.listed",
        lever(
          "A safe place",
          view.game.threat ? "Clocks run, with no threat steps." : "Clocks run, and nothing comes.",
          view.safe,
          (safe) => send({ type: "set-safe", safe }),
        ),
        Object.entries(view.game.threat ? view.levers : {}).map(([name, on]) => {
          const [label, about] = LEVERS[name] ?? [sentence(spaced(name)), ""];
          const left = name === "garrison" && view.garrison_left != null ? ` ${view.garrison_left} are left.` : "";
          return lever(label, about + left, on, (value) => send({ type: "set-lever", lever: name, on: value }));
        }),
      ),
      rules.length > 0 &&
        section(
          "In force",
          h(
            "ul.listed",
            rules.map(([key, value]) =>
              h(
                "li.row",
                h("span.grow", `${key}: ${value}`),
                iconButton("no", `Take back ${key}`, () =>
                  send({ type: "set-rules", remove: true, patch: nested(key.split(".")) }),
                ),
              ),
            ),
          ),
        ),
      h(
        ".row",
        button("Change a rule…", () => changeRule()),
        button("Load a house-rules file…", () => fromFile("Load house rules", "house-rules", "A house-rules file")),
      ),
    ];
  });
}

/**
 * @param {string} [key]
 * @param {string} [hint]
 */
function changeRule(key, hint = "2 hours") {
  form(
    "Change a rule",
    [
      {
        name: "key",
        label: "Rule",
        value: key,
        hint: "lights.torch.lasts",
        suggest: flattened(game.view.rules).map(([each]) => each),
        required: true,
      },
      { name: "text", label: "Value", hint, required: true },
    ],
    async (values) => send({ type: "set-rules", patch: await api("/api/read", { kind: "rule", ...values }) }),
  );
}
