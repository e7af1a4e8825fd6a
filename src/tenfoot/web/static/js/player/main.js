// The players' screen, on a TV or a phone.

import { follow } from "../api.js";
import { bar, h, icon, mount, pageData, redraw } from "../dom.js";
import { pile } from "../pile.js";
import { counted, inBrief, joined, meaning, sentence, signed, spares } from "../words.js";
import { seat, seatButton } from "./seat.js";

const MOST_LIGHTS = 2;
const PILE_ROLL = /^\S+ \S+ on \d+d\d+[:.]/;

let { view } = pageData;

function show(next) {
  view = next;
  redraw();
}

function hero() {
  const roll = view.pile;
  if (view.threat === null) return quietHero();
  return h("section.tray.threat",
    h(".row.spread.caption",
      h("h2", view.threat_word && `${sentence(view.threat_word)} `, h("b", view.threat), !view.threat_word && ` ${view.threat === 1 ? "die" : "dice"}`),
      h("p.serif.soft.grow.line.meaning", meaning(view.threat_name, view.threat_word)),
      h("p.verdict", { class: roll?.hits ? "ember" : "soft" }, roll && h("b", roll.verdict))),
    pile(roll, view.threat),
    h("div", { "aria-live": "polite" }, view.cue && h("p.aloud", view.cue), news()));
}

/** With threat hidden, the light is what there is to watch. */
function quietHero() {
  const lit = view.characters.some((each) => each.light !== "dark");
  const flame = view.lights.find((each) => each.lit);
  return h("section.tray.quiet",
    lit ? h("img", { src: "/static/mark.svg", alt: "" }) : icon("dark", "soft"),
    h("div", { "aria-live": "polite" }, h("p.aloud", !lit ? "You are in the dark." : flame ? `${flame.name} lights the way.` : "There is light to see by."), news()));
}

function news() {
  const { pending, patrols, fight } = view;
  return h("ul.news",
    fight && h("li.ember", icon("sword"), `Combat round ${fight.rounds + 1}`),
    patrols.slice(0, 3).map((patrol) => h("li.ember", icon("warn"), patrol.text, patrol.fleeing && ", fleeing")),
    patrols.length > 3 && h("li.ember", `and ${patrols.length - 3} more`),
    pending && h("li.amber", icon("d20"), `${pending.title}: waiting for ${joined(pending.rollers.map((roller) => roller.name))}`));
}

function goal() {
  const shown = view.goals.find((each) => !each.complete) ?? view.goals.at(-1);
  if (!shown) return null;
  const steps = h("span.steps", { "aria-hidden": true }, Array.from({ length: shown.of }, (_, index) => h("i", { class: index < shown.done && "on" })));
  const others = view.goals.filter((each) => each !== shown);
  return h("section", h("h2.cap", others.length ? `Goal · ${view.goals.filter((each) => each.complete).length} of ${view.goals.length} done` : "Goal"),
    h("p.serif.goal", shown.name),
    shown.complete ? h("p.row.moss", icon("ok"), "Done") : shown.of > 0 && h("p.row", shown.of <= 8 && steps, h("span.soft", `${shown.done} of ${shown.of}`)),
    !shown.complete && shown.next && h("p.soft.roomy", `Next: ${shown.next}`));
}

function light() {
  const lit = view.lights.filter((each) => each.lit).sort((a, b) => (b.seconds_left ?? 0) - (a.seconds_left ?? 0) || a.low - b.low);
  const [first, ...others] = lit;
  const levels = new Set(view.characters.map((each) => each.light));
  const unlit = levels.has("bright") ? ["sun", "Bright light"] : levels.has("dim") ? ["dim", "Dim light"] : ["dark", "Darkness"];
  return h("section",
    h("h2.cap.line", first?.name ?? "Light"),
    h(".row.spread",
      first ? h("p.serif.row.amber", icon("flame"), sentence(first.time_text || "burning")) : h("p.serif.row", icon(unlit[0]), unlit[1]),
      first?.low && h("span.tag.ember", icon("warn"), "Low")),
    first?.share_left != null && bar(first.share_left, "lit"),
    others.slice(0, MOST_LIGHTS - 1).map((each) => h("p.soft.line", [each.name, each.time_text].filter(Boolean).join(": "))),
    h("p.soft.line.roomy", `Spare: ${spares(view.supplies) || "nothing"}`));
}

function underWay() {
  const rows = [
    ...view.jobs.filter((job) => job.active).map((job) => [sentence(job.label), job.time_text, 1 - job.share_done]),
    ...view.timers.map((timer) => [timer.name, timer.time_text, timer.seconds_left / timer.seconds]),
  ].slice(0, 2);
  return rows.length > 0 && h("section.timers", rows.map(([name, time, share]) =>
    [h("p.row.spread", h("span.line", name), h("span.soft", time)), bar(share)]));
}

function roles() {
  if (view.fight) {
    const order = Object.entries(view.fight.initiative).sort((a, b) => b[1] - a[1]).map(([name]) => (name === "DM" ? "the foes" : name));
    return h("section", h("h2.cap", `Initiative · ${counted(view.fight.fallen, "foe")} down`), h("p", sentence(order.join(", "))));
  }
  const holders = (role) => view.characters.filter((each) => each.role === role).map((each) => each.name).join(", ");
  return h("section.roles", [["scout", "scout", "Scout"], ["watch", "eye", "Watch"]].map(([role, sign, label]) =>
    h("div", h("h2.cap.row", icon(sign), label), h("p.serif.line", { class: !holders(role) && "soft" }, holders(role) || "Nobody"))));
}

function told() {
  const round = view.clock.round_name.replace(/ \d+$/, "");
  const inTheTray = (line) => (line.aloud && line.text === view.cue) || PILE_ROLL.test(line.text);
  const lines = view.log.filter((line) => !inTheTray(line));
  return h("ol.told", { "aria-label": "Recent events" }, lines.map((line) =>
    h("li", h("time", `${round} ${line.round}`, line.threat !== 0 && h("b", { class: line.threat > 0 ? "ember" : "moss" }, ` ${signed(line.threat)}`)), h("span", inBrief(line.text)))));
}

function screen() {
  if (!view) return h("main.waiting", { key: "waiting" }, h("img", { src: "/static/mark.svg", alt: "" }), h("h1", "Waiting for the DM"));
  const dark = view.characters.every((each) => each.light === "dark");
  return h("main", { class: dark && "in-the-dark" },
    h("header.row", h("h1.grow.line", view.location), seatButton(view),
      h("p.serif", view.clock.round_name, h("span.soft", view.clock.time_of_day))),
    seat(view, show),
    hero(),
    h("section.player-map", { id: "player-map", hidden: true }),
    h(".now", goal(), light(), underWay(), roles()),
    told());
}

// A TV should not dim in the middle of a long talk. A browser that declines is no matter.
const stayAwake = () => matchMedia("(min-width: 1000px)").matches && navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

mount(document.getElementById("page"), screen);
follow("/api/player/stream", show);
