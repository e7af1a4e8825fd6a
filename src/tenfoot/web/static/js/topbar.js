// The bar across the top of every DM page.

import { connection, notify } from "./api.js";
import { button, h, icon, iconButton } from "./dom.js";
import { game, send } from "./game.js";
import { showLinks } from "./links.js";
import { sentence } from "./words.js";

const PAGES = [["/", "Table"], ["/map", "Map"], ["/prep", "Prep"]];

export const brand = (title) =>
  h("a.row.brand", { href: "/home", title: "Your expeditions" },
    h("img.mark", { src: "/static/mark.svg", alt: "" }), h("div", h("p.cap", "Tenfoot"), h("h1", title)));

export const pages = () =>
  h(".seg.pages", PAGES.map(([href, name]) => h("a", { href, "aria-current": href === location.pathname ? "page" : null }, name)));

export const goalSteps = ({ done, of }) =>
  h("span.steps", { "aria-hidden": true }, Array.from({ length: of }, (_, index) => h("i", { class: index < done && "on" })));

export const undo = () => step("undo", "Undid");
export const redo = () => step("redo", "Redid");

async function step(type, verb) {
  let what;
  await send(() => {
    what = game.view[type];
    return { type };
  });
  notify(`${verb} ${what}.`, "good");
}

/** `goals`, `clock` and `menu` are what a tap on each does, where the page offers it. */
export function topBar(view, { goals, clock, menu } = {}) {
  const goal = view.goals.find((each) => !each.complete) ?? view.goals.at(-1);
  const cell = (kind, onclick, cap, text) =>
    h(onclick ? "button.cell" : "div.cell", { class: kind, onclick }, h("span.cap.row", cap), h("span.serif", text));
  const saved = connection.state === "live" ? ["moss", "ok", "Saved"] : ["ember", "warn", "Offline"];
  return h("header.top",
    brand(view.location),
    goal && cell("goal", goals, goal.complete ? "Goal · done" : ["Goal", goal.of > 0 && [` · ${goal.done} of ${goal.of}`, goal.of <= 6 && goalSteps(goal)]], goal.name),
    cell("round", null, "Round", view.clock.round_name),
    cell("clock", clock, "Clock", view.clock.time_of_day),
    h("nav.row",
      h("span.row.saved", { class: saved[0], role: "status" }, icon(saved[1]), h("span", saved[2])),
      button([icon("undo"), h("span", "Undo ", view.undo && h("small", view.undo))], undo,
        { class: "quiet undo", disabled: !view.undo, title: view.undo && `Undo ${view.undo}`, "data-repeat": true }),
      iconButton("redo", sentence(`redo ${view.redo ?? ""}`.trim()), redo, { disabled: !view.redo, "data-repeat": true }),
      pages(),
      button([icon("tv"), h("span", "Player screen")], showLinks, { class: "screen", "aria-label": "Player screen" }),
      menu && button([icon("menu"), h("span", "More")], menu, { class: "more", "aria-label": "More" })));
}
