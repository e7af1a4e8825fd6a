// The group's turn: who does what, how far they go, what it will cost, and the button that commits it.

import { bar, button, h, icon, iconButton, redraw, segments } from "../dom.js";
import { game, send } from "../game.js";
import { changeTasks, dropTasks, extras, hasLongTask, isLong, marchOf, nextRound, plan, roleOf, runOn, setExtras, setMarch, setRole, tasksOf } from "../orders.js";
import { counted, distance, duration, percent, sentence, signed } from "../words.js";
import { places, showHazards } from "./hazards.js";
import { showLevers } from "./settings.js";
import { moveToNextGroup, showCharacter, showSplit } from "./party.js";
import { acceptAll, proposalOf } from "./proposals.js";
import { everyoneSearches, showRests, showRoute, showTasks, taskName } from "./tasks.js";

const ROLES = [["scout", "Scout"], ["watch", "Watch"], [null, "Free"]];
const PACES = { cautious: "Cautious", hurried: "Hurried: harder to spot traps", running: "Run" };

let chosenGroup = null;

/** The group whose moves the pole sets. */
export const groupInHand = () => (game.view.groups.find((group) => group.name === chosenGroup) ?? game.view.groups[0]).name;

const inLongTask = () => hasLongTask() || plan.preview?.undisturbed != null || game.view.jobs.some((job) => job.active);

export function turnPanel(view) {
  const { words } = view;
  const long = view.groups.find((group) => group.name === groupInHand()).members.flatMap(tasksOf).find(isLong);
  const quick = (name, label, action) => button([icon(name), label], action, { class: "quiet" });
  return h("section.panel.col.turn", { key: "turn" },
    h(".row.heading",
      h("h2.grow.line", view.phase === "replan" ? `The rest of the ${words.round}` : "The group’s turn"),
      view.proposals.length > 1 && button("Accept all", acceptAll, { class: "quiet moss" }),
      quick("search", "Search", everyoneSearches), quick("rest", "Rest", showRests), quick("warn", "Hazards", showHazards),
      quick("split", view.groups.length > 1 ? "Groups" : "Split", showSplit)),
    h("ul.party", { class: view.groups.length > 1 && "split" },
      view.characters.map((character) => row(character, view))),
    long ? longTask(long, view) : moves(view),
    preview(view),
    h(".go",
      button([`Next ${words.round}`, h("kbd", "Space")], nextRound, { class: "primary" }),
      button([icon("ff"), h("span", "Run until ", h("br"), inLongTask() ? "done or disturbed" : "something happens")], () => runOn(), { class: inLongTask() && "lit" })));
}

function row(character, view) {
  const { name } = character;
  const seen = plan.preview?.characters.find((each) => each.name === name) ?? character;
  const own = seen.light_text.includes("own ");
  const light = seen.light === "bright" ? icon(own ? "flame" : "sun", "amber") : icon(seen.light, seen.light === "dark" && "ember");
  return h("li.who", { key: name },
    h(".row",
      view.groups.length > 1 && button(view.groups.findIndex((group) => group.name === character.group) + 1, () => moveToNextGroup(character),
        { class: "badge", "aria-label": `${name} is with ${character.group}. Move to the next group`, title: `With ${character.group}` }),
      h("button.name.grow", { onclick: () => showCharacter(name), title: [seen.light_text, ...seen.penalties].join("\n") },
        h("span.line", h("span.serif", name), " ", h("span.soft", character.calling.toLowerCase())),
        h("small.row", light, h("span.line", seen.light_text)))),
    segments(`${name}’s role`, ROLES, roleOf(name), (role) => setRole(name, role)),
    proposalOf(name, view) ?? taskCell(name, view));
}

function taskCell(name, view) {
  const [role, tasks, round] = [roleOf(name), tasksOf(name), view.round_seconds];
  const job = !role && !tasks.length && view.jobs.find((each) => each.active && each.who.includes(name));
  const seconds = role ? round : plan.preview?.seconds[name] ?? 0;
  const doing = { scout: "Scouts ahead", watch: "Keeps watch" }[role] ?? (job ? job.label : tasks.map(taskName).join(", "));
  const time = round === 60 ? `${seconds} of 60 s` : `${duration(seconds)} of ${duration(round)}`;
  return h("button.task", { onclick: () => showTasks(name), "aria-label": `${name}’s tasks: ${doing || "none"}` },
    h("span.row.spread", h("span.line", { class: !doing && "soft" }, sentence(doing || "add a task")), !role && icon("plus", "soft")),
    (doing || seconds > 0) && h("span.row",
      job ? bar(job.share_done, "lit") : bar(seconds / round, role ? "held" : seconds > round && "over"),
      h("small", { class: seconds > round && "ember" }, job ? `${job.time_text} left` : time)));
}

function groupTabs({ groups }) {
  function choose(name) {
    chosenGroup = name;
    redraw();
  }
  return h(".grow.row", segments("Whose moves", groups.map(({ name }) => [name, name]), groupInHand(), choose));
}

function moves(view) {
  const group = groupInHand();
  const march = marchOf(group);
  const leg = plan.preview?.legs.find((each) => each.group === group);
  const { move_feet, cautious_feet } = leg ?? view.groups.find((each) => each.name === group);
  const { max_moves, free_moves } = view.rules.movement;
  const chosen = march.moves ?? leg?.moves ?? 0;
  const paces = leg?.paces ?? [];
  const toggle = (label, on, flip) => button(label, () => flip(!on), { class: "quiet toggle", "aria-pressed": Boolean(on) });
  const span = (pace) => ({ flex: `${paces.filter((each) => each === pace).length} 1 0` });
  return h(".moves",
    h(".row.heading",
      view.groups.length > 1
        ? groupTabs(view)
        : [h("h3", "Moves"), h("small.grow.line", `${distance(move_feet, view.words)} each, ${free_moves} free`)],
      toggle(`Cautious ${distance(cautious_feet, view.words)}`, march.gait === "cautious", (on) => setMarch(group, on ? { gait: "cautious" } : { moves: 0 })),
      toggle("Difficult", march.difficult, (difficult) => setMarch(group, { difficult })),
      view.asks_reckless && toggle("Reckless", extras().reckless, (reckless) => setExtras({ reckless })),
      button([icon("path"), "Route"], () => showRoute(group), { class: "quiet" })),
    h(".pole", { role: "group", "aria-label": "Moves" }, Array.from({ length: max_moves + 1 }, (_, count) =>
      h("button", { class: count < chosen && "past", "aria-pressed": count === chosen, onclick: () => setMarch(group, { moves: count }) }, count))),
    h(".paces", Object.entries(PACES).map(([pace, text]) => paces.includes(pace) && h("small.line", { style: span(pace) }, text))));
}

/** A group stays put for a long task, so its choices take the place of the moves. */
function longTask(task, view) {
  const searches = Boolean(view.rules.tasks[task.task]?.area) && places(view).length > 0;
  const aim = (target) => changeTasks((each) => (each.task === task.task ? { ...each, target } : each));
  return h(".moves",
    h(".row.heading", view.groups.length > 1 && groupTabs(view), h("h3.grow.line", sentence(taskName(task))), iconButton("no", "Call the long task off", () => dropTasks(isLong))),
    h(".row.long", searches
      ? h("span.pick.grow", h("select", { "aria-label": "Where they search", onchange: (event) => aim(event.target.value) },
        h("option", { value: "" }, "Where they stand"), places(view).map((place) => h("option", { selected: place === task.target }, place))))
      : h("small.grow", "They stay put until it is done or you stop it.")));
}

function preview(view) {
  const { words } = view;
  const seen = plan.preview;
  if (!seen || seen.problem) return h(".preview", { class: seen && "bad", "aria-live": "polite" }, h("p.grow", seen?.problem));
  const long = inLongTask();
  const going = seen.legs.map((leg) => (seen.legs.length > 1 ? `${leg.group}: ${leg.text.toLowerCase()}` : leg.text)).join("; ");
  const route = view.groups.map((group) => marchOf(group.name)).flatMap((march) =>
    [march.to && `To ${march.to}.`, ...(march.meet ?? []).map((meeting) => `They meet: ${meeting.hazard}.`)]);
  const haste = [seen.moves > 0 && counted(seen.moves, "move"), seen.actions > 1 && counted(seen.actions, "action")].filter(Boolean).join(" and ");
  const how = seen.simulated ? ", by simulation" : "";
  const odds = seen.patrol_next != null && view.patrol_kinds.length ? ` and the ${words.patrol} chance to ${percent(seen.patrol_next)}${how}` : "";
  const undisturbed = long && seen.undisturbed != null;
  const notes = [
    undisturbed && seen.moves > 0 && `${going}.`,
    view.phase === "threat" && !view.safe && `The ${words.threat} step is rolled first.`,
    view.phase === "replan" && `Warned in time. They can move again or act before the ${words.round} ends.`,
    ...route,
    seen.threat > 0 && `${sentence(haste)}: ${words.threat} goes to ${seen.threat_after}${odds}.`,
  ].filter(Boolean);
  return h(".preview.row", { "aria-live": "polite" },
    h(".grow",
      undisturbed
        ? h("p.serif", h("span", { class: seen.undisturbed < 0.5 ? "ember" : "moss" }, percent(seen.undisturbed)), ` to finish undisturbed${how}`)
        : h("p.serif", { class: seen.legs.length > 1 && "several" }, going, seen.threat > 0 && [", ", h("span.ember", `${signed(seen.threat)} ${words.threat}`)]),
      h("small", notes.join(" ") || (long ? `Each ${words.round} of it has its ${words.threat} step.` : "Orders stand until you change them."))),
    (long || view.safe) && [
      button("Safe place", () => send({ type: "set-safe", safe: !view.safe }), { class: "toggle", "aria-pressed": view.safe, title: "A house rule: clocks run, with no threat steps" }),
      button("Levers", showLevers),
    ]);
}
