// The party strip, and what one character does this round.

/** @import { Duty, PlayScreen, TaskMenu } from "tenfoot" */

import { Refusal } from "../api.js";
import { choices, closeDialog, dialog, form, section } from "../dialog.js";
import { button, h, icon, iconButton } from "../dom.js";
import { sentence } from "../words.js";
import { showParty, showSheet } from "./characters.js";
import { actChoice, dotted, entry, names, setting } from "./controls.js";
import { ask, game, press, send, stage } from "./game.js";
import { places } from "./hazards.js";

const [ROOMY, MOST_SHOWN] = [4, 8];
const ROLE_ICONS = { scout: "scout", watch: "eye" };

/** @param {PlayScreen} view */
export function party(view) {
  const { duties } = view.play;
  const shown = duties.length > MOST_SHOWN ? duties.slice(0, MOST_SHOWN - 1) : duties;
  const everyone = () =>
    dialog(
      "The party",
      () => choices(game.view.play.duties.map(({ character: { name }, doing }) => [name, () => showDuty(name), doing])),
      "wide",
    );
  return h(
    "section.party",
    { class: duties.length > ROOMY ? "many" : view.groups.length > 1 && "split", "aria-label": "The party" },
    shown.map((duty) => tile(duty, view)),
    shown !== duties && h("button", { onclick: everyone }, `${duties.length - shown.length} more`),
  );
}

/**
 * @param {Duty} duty
 * @param {PlayScreen} view
 */
function tile({ character: { name, group, light, light_text }, role, doing }, { groups, play, pending }) {
  const split = groups.length > 1;
  const label = [
    name,
    split && group,
    role ?? (game.view.game.roles && "no role"),
    !role && doing,
    light !== "bright" && light_text,
  ]
    .filter(Boolean)
    .join(", ");
  return h(
    "button",
    {
      key: name,
      onclick: () => showDuty(name),
      disabled: Boolean(pending),
      class: split && group !== play.group && "away",
      "aria-label": label,
      title: label,
    },
    h(
      "span.row",
      split && h("span.num", groups.findIndex((each) => each.name === group) + 1),
      h("span.serif.line", name),
      light !== "bright" && icon(light, light === "dark" ? "ember" : "soft"),
      game.view.game.roles &&
        h("span.tag", { class: !role && "none" }, role ? [icon(ROLE_ICONS[role]), sentence(role)] : "No role"),
    ),
    h("small.line", { class: role && "explains" }, doing || (play.duties.length > ROOMY ? "+ Task" : "+ Add a task")),
    role && h("small.role", sentence(role)),
  );
}

/** @param {string} who */
async function showDuty(who) {
  /** @type {TaskMenu} */
  const menu = await ask("/api/play/tasks", who);
  dialog(
    who,
    () => {
      const { play, groups, fight } = game.view;
      const duty = play.duties.find((each) => each.character.name === who);
      if (!duty) return null;
      const { character, role, tasks, time, job } = duty;
      /** @type {(label: string, chosen: Duty["role"], hint: string) => import("../dom.js").Child} */
      const roleButton = (label, chosen, hint) =>
        button(
          [h("span", label), h("small", hint)],
          () => stage({ type: "role", who, role: chosen }).then(closeDialog),
          { "aria-pressed": role === chosen },
        );
      return [
        h("p.soft", dotted(character.calling, character.light_text, sentence(character.penalties.join("; ")))),
        !fight &&
          game.view.game.roles &&
          section(
            "Role",
            h(
              ".choices",
              roleButton("Scout", "scout", "Goes ahead, and checks for danger"),
              roleButton("Watch", "watch", "Advantage on noticing danger, and on initiative"),
              roleButton("No role", null, "Free for tasks"),
            ),
          ),
        (job || tasks.length > 0) &&
          h(
            "ul.listed",
            job &&
              entry(
                job,
                "",
                button("Stop", () => send({ type: "stop-task", who })),
              ),
            tasks.map((task) =>
              entry(
                task.label,
                time,
                iconButton("no", `Drop ${task.label}`, () => press(task)),
              ),
            ),
          ),
        section(
          "Add a task",
          choices([...menu.tasks.map(actChoice), ["Another task, place, area or time…", () => ownTask(who)]]),
        ),
        section("Lights", choices(menu.lights.map(actChoice))),
        names().length > 1 &&
          setting(
            "Group",
            [...groups.map(({ name }) => /** @type {[string, string]} */ ([name, name])), ["", "A new group"]],
            character.group,
            (group) => group !== character.group && send({ type: "split", who: [who], group }),
          ),
        choices([
          ["Sheet, dice and sight…", () => showSheet(who)],
          ["Marching order…", showParty],
        ]),
      ];
    },
    "wide",
  );
}

/** @param {string} name */
function ownTask(name) {
  const { play, hazards } = game.view;
  const known = Object.entries(play.task_kinds);
  form(
    "A task in full",
    [
      { name: "task", label: "Task", suggest: known.map(([, label]) => label), hint: "Copy the runes", required: true },
      { name: "seconds", label: "Time, if not the usual", kind: "duration", hint: "30 s" },
      {
        name: "target",
        label: "Where, or at what",
        suggest: [...places(game.view), ...hazards.map((each) => each.name)],
      },
      { name: "area", label: "Area to search", kind: "area", hint: "30x40" },
      { name: "who", label: "Who", kind: "several", options: names(), value: [name] },
    ],
    ({ task, ...rest }) => {
      if (!rest.who.length) throw new Refusal("Tick who does it.");
      return stage({
        type: "task",
        task: known.find(([, label]) => label.toLowerCase() === task.toLowerCase())?.[0] ?? task,
        ...rest,
      });
    },
    { verb: "Add" },
  );
}
