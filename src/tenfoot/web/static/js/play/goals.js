// Goals, and the haul.

import { choices, dialog, form } from "../dialog.js";
import { button, h, iconButton } from "../dom.js";
import { entry } from "./controls.js";
import { game, send } from "./game.js";

/** @param {import("tenfoot").GoalView} goal */
export const goalSteps = ({ done, of }) =>
  h(
    "span.steps",
    { "aria-hidden": true },
    Array.from({ length: of }, (_, index) => h("i", { class: index < done && "on" })),
  );

export function showGoals() {
  /** @type {(name: string, action: import("tenfoot").ChangeGoal["action"]) => () => unknown} */
  const change = (name, action) => () => send({ type: "change-goal", name, action });
  const add = () =>
    form(
      "Add a goal",
      [
        { name: "name", label: "Goal", required: true, wide: true },
        { name: "steps", label: "Its steps, one a line", kind: "long" },
      ],
      ({ name, steps }) => send({ type: "add-goal", goal: { name, steps: steps?.split(/\s*\n\s*/) } }),
      { verb: "Add" },
    );
  dialog(
    "Goals",
    () => [
      h(
        "ul.listed",
        game.view.goals.map((goal) =>
          entry(
            goal.name,
            [goalSteps(goal), " ", goal.complete ? "Done" : goal.next && `Next: ${goal.next}`],
            iconButton("minus", `Step back: ${goal.name}`, change(goal.name, "back"), {
              disabled: !goal.done && !goal.complete,
            }),
            goal.of > 0 && button("Advance", change(goal.name, "advance"), { disabled: goal.complete }),
            button("Complete", change(goal.name, "complete"), { disabled: goal.complete }),
            iconButton("no", `Remove ${goal.name}`, change(goal.name, "remove")),
          ),
        ),
      ),
      choices([["Add a goal…", add]]),
    ],
    "wide",
  );
}

export function showHaul() {
  const add = () =>
    form(
      "Add to the haul",
      [{ name: "name", label: "What", hint: "40 gp", required: true, wide: true }],
      ({ name }) => send({ type: "change-haul", name }),
      { verb: "Add" },
    );
  dialog("The haul", () => [
    game.view.haul.length
      ? h(
          "ul.listed",
          game.view.haul.map(({ name, note }) =>
            entry(
              name,
              note,
              iconButton("no", `Remove ${name}`, () => send({ type: "change-haul", name, remove: true })),
            ),
          ),
        )
      : h("p.soft", "They have taken nothing yet."),
    choices([["Add something…", add]]),
  ]);
}
