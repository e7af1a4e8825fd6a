// What stands beside the scene: the goal, the lights, what is under way, who does what, and the haul.

/** @import { PlayerFight, PlayerLight, PlayerScreen } from "tenfoot" */

import { bar, h, icon } from "../dom.js";
import { burning } from "../real-time.js";
import { counted, sentence, spares } from "../words.js";

const MOST_DIAMONDS = 8;
const HAUL_NAMED = 6;
const ROWS_BESIDE_THE_SCENE = 4;

/** @param {PlayerScreen} view */
export const facts = (view) =>
  h(
    ".now.fit",
    { tabindex: 0, role: "group", "aria-label": "The party" },
    goals(view),
    road(view),
    lights(view),
    underWay(view),
    view.fight ? initiative(view.fight) : view.game.roles && roles(view),
    haul(view),
  );

/**
 * Whether they need the whole height of a TV.
 * @param {PlayerScreen} view
 */
export const factsAreMany = ({ goals, lights, timers, jobs, haul, fight, journey }) =>
  goals.length + lights.length + timers.length + jobs.length + haul.length + (fight ? 3 : 0) + (journey ? 3 : 0) >
  ROWS_BESIDE_THE_SCENE;

/** @param {Parameters<typeof h>[1]} name @param {Parameters<typeof h>[1]} value */
const entry = (name, value) => h("p.entry", h("span", name), h("span.soft", value));

/** @param {PlayerScreen} view */
function goals({ goals }) {
  const first = goals.find((each) => !each.complete) ?? goals.at(-1);
  if (!first) return null;
  const { name, done, of, complete, next } = first;
  const diamonds =
    of <= MOST_DIAMONDS &&
    h(
      "span.steps",
      { "aria-hidden": true },
      Array.from({ length: of }, (_, index) => h("i", { class: index < done && "on" })),
    );
  return h(
    "section",
    h("h2.cap", goals.length > 1 ? "Goals" : "Goal"),
    h("p.serif", name),
    complete ? h("p.row.moss", icon("ok"), "Done") : of > 0 && h("p.row", diamonds, h("span.soft", `${done} of ${of}`)),
    !complete && next && h("p.soft", `Next: ${next}`),
    goals
      .filter((each) => each !== first)
      .map((each) => entry(each.name, each.complete ? "done" : each.of > 0 && `${each.done} of ${each.of}`)),
  );
}

/** @param {PlayerScreen} view */
function road({ journey }) {
  if (!journey) return null;
  const { done, left, arrival, feet_done, feet_left, camp } = journey;
  const watch = camp?.find((each) => each.now);
  return h(
    "section.road",
    h("h2.cap", camp ? "In camp" : "The road"),
    h("p.serif", feet_left ? `${left} to go` : `${done} done`),
    feet_left > 0 && [bar(feet_done / (feet_done + feet_left)), entry(`${done} done`, arrival)],
    watch && h("p.soft", `${watch.who} watches until ${watch.until}`),
  );
}

/** @param {PlayerLight} light */
const timeLeft = (light) => light.seconds_left ?? Number.MAX_SAFE_INTEGER;

/**
 * The one that will go out first leads.
 * @param {PlayerScreen} view
 */
function lights({ lights, characters, supplies, daily, journey, real_time, rest }) {
  const inOrder = lights
    .map((each) => burning(each, real_time))
    .sort((a, b) => +b.lit - +a.lit || +b.low - +a.low || timeLeft(a) - timeLeft(b));
  const first = inOrder.find((each) => each.lit);
  const levels = characters.map((each) => each.stands_in);
  const [sign, level] = levels.includes("bright")
    ? ["sun", "Bright light"]
    : levels.includes("dim")
      ? ["dim", "Dim light"]
      : ["dark", "Darkness"];
  const unseeing = characters.filter((each) => each.light === "dark").map((each) => each.name);
  return h(
    "section.flames",
    h("h2.cap", first?.name ?? "Light"),
    h(
      ".row.spread.wrap",
      first
        ? h("p.serif.row.amber", icon("flame"), sentence(first.time_text || "burning"))
        : h("p.serif.row", icon(sign), journey?.daylight || level),
      first?.low && h("span.tag.ember", icon("warn"), "Low"),
    ),
    first && first.share_left !== null && bar(first.share_left, "lit"),
    inOrder
      .filter((each) => each !== first)
      .map(({ name, lit, low, time_text }) => entry(name, !lit ? "unlit" : low ? h("b.ember", time_text) : time_text)),
    unseeing.length > 0 && unseeing.length < characters.length && h("p.ember", `In the dark: ${unseeing.join(", ")}`),
    h("p.soft", `Spare: ${spares(supplies) || "nothing"}`),
    rest && h("p.ember", rest),
    daily.map(({ name, text, low }) => h(low ? "p.ember" : "p.soft", `${sentence(name)}: ${text}`)),
  );
}

/** @param {PlayerScreen} view */
function underWay({ jobs, timers }) {
  const rows = [
    ...jobs
      .filter((job) => job.active)
      .map((job) => [entry(sentence(job.label), job.time_text), bar(1 - job.share_done)]),
    ...timers.map((timer) => [entry(timer.name, timer.time_text), bar(timer.seconds_left / timer.seconds)]),
  ];
  return rows.length > 0 && h("section.running", rows);
}

/** @param {PlayerFight} fight */
function initiative({ initiative, fallen }) {
  const order = Object.entries(initiative).sort((a, b) => b[1] - a[1]);
  return h(
    "section",
    h("h2.cap", `Initiative · ${counted(fallen, "foe")} down`),
    h(
      "ol.turns",
      order.map(([name, total]) => h("li", h("b.amber", total), ` ${name === "DM" ? "The foes" : name}`)),
    ),
  );
}

/** @param {PlayerScreen} view */
function roles({ characters }) {
  /** @param {string} role @param {string} sign */
  const holders = (role, sign) => {
    const names = characters.filter((each) => each.role === role).map((each) => each.name);
    return h(
      "div",
      h("h2.cap.row", icon(sign), sentence(role)),
      h("p", { class: names.length > 1 ? null : names.length ? "serif" : "serif soft" }, names.join(", ") || "Nobody"),
    );
  };
  return h("section.holders", holders("scout", "scout"), holders("watch", "eye"));
}

/**
 * A campaign's haul has no end, so the latest finds are named and the rest are counted.
 * @param {PlayerScreen} view
 */
function haul({ haul }) {
  const earlier = haul.length - HAUL_NAMED;
  return (
    haul.length > 0 &&
    h(
      "section",
      h("h2.cap", "Haul"),
      h(
        "p",
        sentence(haul.slice(-HAUL_NAMED).reverse().join(" · ")),
        earlier > 0 && h("span.soft", ` · ${earlier} more`),
      ),
    )
  );
}
