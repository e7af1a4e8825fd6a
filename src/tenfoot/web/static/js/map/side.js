// The column beside the map: the threat, the orders or the tools, and the button that commits the turn.

import { button, h, icon, iconButton, segments } from "../dom.js";
import { send } from "../game.js";
import { dropTasks, nextRound, orders, plan, roleOf, runOn, setRole } from "../orders.js";
import { pendingCard } from "../pending.js";
import { fightPanel } from "../table/fight.js";
import { showSplit } from "../table/party.js";
import { patrolCards } from "../table/patrols.js";
import { taskName } from "../table/tasks.js";
import { tray } from "../tray.js";
import { counted, inBrief, joined, sentence, signed } from "../words.js";
import { aiming, editing, toolButtons, useTool } from "./editing.js";
import { pieces } from "./feed.js";
import { chooseFile, showAbout } from "./loading.js";
import { findPlace } from "./places.js";
import { groupInHand, isBound, pace, setPace, stayPut, takeInHand } from "./planning.js";

const MOST_LINES = 8;

export const isEditing = () => Boolean(editing.tool) && !editing.tool.inPlay;

export const side = (view, route) =>
  h(".col.beside", tray(view, { compact: true }),
    pieces.size > 0 && isEditing() ? toolPanel(view)
      : view.pending ? pendingCard(view)
        : view.fight ? fightPanel(view) : turn(view, route));

const groups = (view) => view.groups.length > 1 &&
  segments("Which group", view.groups.map(({ name }) => [name, name]), groupInHand().name, takeInHand);

const toolPanel = (view) =>
  h("section.panel.col.orders.grow", { key: "tools" },
    h("h2", "Edit the map"), editing.tool.byGroup && groups(view), toolButtons(),
    h("small", "Undo takes any of these back."),
    h(".tool-box", button("About this map", showAbout), button("Another map…", chooseFile)));

function turn(view, route) {
  const { words } = view;
  const long = view.jobs.some((job) => job.active) || orders().do.some((task) => view.rules.tasks[task.task]?.area);
  return [
    h(".col.cards.grow", { key: "orders" }, pieces.size > 0 && ordersPanel(view, route), patrolCards(view), recent(view)),
    summary(view),
    button([`Next ${words.round}`, h("kbd", "Space")], nextRound, { class: "primary", key: "next" }),
    button([icon("ff"), `Run until ${long ? "done or disturbed" : isBound() ? "there or disturbed" : "something happens"}`], () => runOn(), { key: "run" }),
  ];
}

function ordersPanel(view, route) {
  const { members } = groupInHand();
  return h("section.panel.col.orders",
    h(".row.heading",
      h("h2.grow", view.phase === "replan" ? `The rest of the ${view.words.round}` : "Orders"),
      isBound() && button("Stay put", stayPut, { class: "quiet" }),
      iconButton("search", "Rooms and doors", findPlace),
      iconButton("split", view.groups.length > 1 ? "Groups" : "Split the party", showSplit)),
    groups(view), paces(view),
    h(".row", role("scout", "Scout", members), role("watch", "Watch", members)),
    tasks(view),
    route?.whole_text && h("p", `${route.whole_text}.`),
    route?.on_the_way.length > 0 && h("p.secret", `On the way: ${route.on_the_way.slice(0, 4).join("; ")}.`),
    poorLight(view),
    pieces.get("positions").cones.map((who) => h(".row",
      button(`Aim ${who}’s lantern`, () => useTool(aiming(who)), { class: "grow", "aria-pressed": editing.tool?.label === aiming(who).label }),
      button("Ahead", () => send({ type: "aim-light", who }), { title: "Point it the way that they walk" }))));
}

function paces(view) {
  const { gait, moves } = pace();
  return h(".row",
    segments("Pace", [["free", "Free move"], ["cautious", "Cautious"]], gait, (next) => setPace({ gait: next })),
    h("span.pick.grow", h("select", { "aria-label": "Moves", onchange: ({ target }) => { setPace({ moves: Number(target.value) }); target.blur(); } },
      h("option", { value: "", disabled: true, ".selected": !moves }, "Moves…"),
      Array.from({ length: view.rules.movement.max_moves }, (_, n) => h("option", { value: n + 1, ".selected": moves === n + 1 }, counted(n + 1, "move"))))));
}

/** The choice is let go of at once, so that Space means the next round again. */
function role(which, label, members) {
  const holders = members.filter((name) => roleOf(name) === which);
  function choose({ target }) {
    for (const name of holders) setRole(name, null);
    if (target.value) setRole(target.value, which);
    target.blur();
  }
  return h("span.pick.grow", h("select", { "aria-label": label, onchange: choose },
    h("option", { value: "", ".selected": !holders.length }, `No ${which}`),
    members.map((name) => h("option", { value: name, ".selected": name === holders[0] }, `${label}: ${name === holders[0] ? joined(holders) : name}`))));
}

function tasks(view) {
  const given = Map.groupBy(orders().do, (task) => taskName(task));
  return [
    [...given].map(([name, each]) => h(".row.given",
      h("p.grow", sentence(name.replace(/: area\(.*/, "")), h("small", joined(each.map((task) => task.who)))),
      iconButton("no", `Call off: ${name}`, () => dropTasks((task) => taskName(task) === name)))),
    view.jobs.filter((job) => job.active).map((job) => h("p", sentence(job.label), h("small", `${joined(job.who)}: ${job.time_text} left`))),
  ];
}

/** Who is in poor light where they stand, and what it costs them. */
function poorLight(view) {
  const hindered = view.characters.filter((each) => each.light !== "bright");
  return [...Map.groupBy(hindered, (each) => each.light)].map(([level, all]) =>
    h("small.row.hindered", icon(level, level === "dark" && "ember"),
      h("span", h("b", `${joined(all.map((each) => each.name))}: ${level}. `), sentence(all[0].penalties.join(", ")))));
}

const recent = (view) =>
  h("ol.log", { key: "log", "aria-label": "Log", tabindex: 0 }, view.log.slice(0, MOST_LINES).map((line) =>
    h("li", { class: line.secret && "hidden" }, h("time", line.round), h("span", { class: line.aloud && "aloud", title: line.text }, inBrief(line.text)),
      line.threat !== 0 && h("b.ember", signed(line.threat)))));

function summary(view) {
  const seen = plan.preview;
  const going = seen?.legs.filter((leg) => leg.feet).map((leg) => (seen.legs.length > 1 ? `${leg.group}: ${leg.text}` : leg.text)).join("; ");
  return h("p.summary", { key: "summary", class: seen?.problem ? "ember" : "serif", "aria-live": "polite" },
    seen?.problem || [going || "Staying put", seen?.threat > 0 && [", ", h("span.ember", `${signed(seen.threat)} ${view.words.threat}`)]]);
}
