// The bar across the top: where and when they are, the goal, undo, and the ways to everything else.

/** @import { PlayScreen, Section } from "tenfoot" */

import { api, connection, notify } from "../api.js";
import { dialog, section } from "../dialog.js";
import { button, h, icon, iconButton } from "../dom.js";
import { showLinks } from "../links.js";
import { distance } from "../words.js";
import { game, send } from "./game.js";
import { goalSteps, showGoals } from "./goals.js";
import { showClock } from "./time.js";

const MILE = 5280;

export const undo = () => step("undo", "Undid");
export const redo = () => step("redo", "Redid");

/**
 * @param {"undo" | "redo"} type
 * @param {string} verb
 */
async function step(type, verb) {
  let what = null;
  await send(() => {
    what = game.view[type];
    return { type };
  });
  notify(`${verb} ${what}.`, "good");
}

/**
 * @param {PlayScreen} view
 * @param {() => void} menu
 */
export function topBar(view, menu) {
  const goal = view.goals.find((each) => !each.complete) ?? view.goals.at(-1);
  const live = connection.state === "live";
  /** @type {(name: string, label: string) => import("../dom.js").Child} */
  const labelled = (name, label) => [icon(name), h("span.wordy", label)];
  return h(
    "header.top",
    h(
      "a.home",
      { href: "/home", title: "Your expeditions" },
      h("img.mark", { src: "/static/mark.svg", alt: "Your expeditions" }),
    ),
    h(".place", h("small", `${walked(view)} walked`), h("h1", view.location)),
    h(
      "button.cell.clock",
      { onclick: showClock, title: "Time" },
      h("small", `Day ${view.day}, ${view.clock.time_of_day}`),
      h("span.serif", view.clock.round_name),
    ),
    goal &&
      h(
        "button.cell.goal",
        { onclick: showGoals, title: goal.next && `Next: ${goal.next}` },
        h(
          "small",
          goal.complete ? "Goal, done" : goal.of ? `Goal, ${goal.done} of ${goal.of}` : "Goal",
          goal.of <= 6 && goalSteps(goal),
        ),
        h("span.serif", { class: goal.complete && "moss" }, goal.name),
      ),
    h(
      "nav.row",
      { "aria-label": "The expedition" },
      h(
        "span.row.saved",
        { class: live ? "moss" : "ember", role: "status" },
        icon(live ? "ok" : "warn"),
        live ? "Saved" : "Offline",
      ),
      button([icon("undo"), h("span.two", "Undo ", view.undo && h("small", view.undo))], undo, {
        class: "quiet undo",
        disabled: !view.undo,
        title: view.undo && `Undo ${view.undo}`,
        "data-repeat": true,
      }),
      view.redo && iconButton("redo", `Redo ${view.redo}`, redo, { "data-repeat": true }),
      button(labelled("book", "Rules"), showRules, { "aria-label": "Rules", title: "Rules" }),
      h("a.btn.roomy", { href: "/prep", "aria-label": "Prep", title: "Prep" }, labelled("pen", "Prep")),
      button(labelled("tv", "Player screen"), showLinks, {
        class: "roomy",
        "aria-label": "Player screen",
        title: "Player screen",
      }),
      button([icon("menu"), "More"], menu),
    ),
  );
}

export async function showRules() {
  /** @type {Section[]} */
  const sections = await api("/api/play/rules");
  dialog(
    "The rules",
    () =>
      sections.map(({ title, head, rows }) =>
        section(
          title,
          h(
            "table.rules",
            head.length > 0 &&
              h(
                "thead",
                h(
                  "tr",
                  head.map((each) => h(each ? "th" : "td", each)),
                ),
              ),
            h(
              "tbody",
              rows.map(([term, ...cells]) =>
                h(
                  "tr",
                  h("th", { scope: "row" }, term),
                  cells.map((each) => h("td", each)),
                ),
              ),
            ),
          ),
        ),
      ),
    "wide",
  );
}

/** After a journey, a dungeon's feet are too small for it. @param {typeof game.view} view */
const walked = ({ feet_moved, words }) =>
  distance(
    feet_moved,
    words.feet_per_unit === 1 && feet_moved >= 2 * MILE ? { ...words, distance: "miles", feet_per_unit: MILE } : words,
  );
