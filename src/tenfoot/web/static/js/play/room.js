// The centre: the room that the group in hand is in, or the place as a whole, and the ways on from it.

/** @import { DmHazard, PlayScreen, RoomCard, WayOut } from "tenfoot" */
/** @import { Child } from "../dom.js" */

import { choices, dialog } from "../dialog.js";
import { button, h, icon, iconButton, redraw, segments } from "../dom.js";
import { distance } from "../words.js";
import { actButton, actChoice, dotted } from "./controls.js";
import { fightPanel } from "./fight.js";
import { game, groupInHand, press, stage } from "./game.js";
import { showHazards } from "./hazards.js";
import { dmKey, hazardLine, readAloud, roomRows } from "./key.js";
import { editing, toolStrip } from "./map/editing.js";
import { mapPanel } from "./map/panel.js";
import { pendingPanel } from "./pending.js";
import { progress, setWatches } from "./road.js";
import { showRoom, showRooms } from "./rooms.js";

const [MOST_WAYS, MOST_TABS, MOST_HAZARDS, LONG_TITLE] = [6, 3, 30, 20];
const BEARINGS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

/** @param {PlayScreen} view */
export function room(view) {
  const { play, pending, fight } = view;
  const onward = pending
    ? pendingPanel(pending, view)
    : editing.tool && !editing.tool.inPlay
      ? toolStrip()
      : fight
        ? fightPanel(fight)
        : ways(view);
  return h(
    "section.room.panel",
    {
      class: [play.mapped && "mapped", (pending || fight) && "busy"].filter(Boolean).join(" "),
      "aria-label": "Where they are",
    },
    play.mapped && mapPanel(view),
    heading(view),
    text(view, play.room ? inARoom(play.room, view) : anywhere(view)),
    onward,
  );
}

/** @typedef {{aloud: string, rows: [string, Child][]}} Words */

/** The place whose key was tapped. */
let keyFirstIn = "";

/**
 * Both parts are always in view. Where they do not both fit, what is read aloud has most of the space until the key
 * is tapped.
 * @param {PlayScreen} view
 * @param {Words} words
 */
function text({ play, location }, { aloud, rows }) {
  const place = `${location} ${play.room?.key} ${groupInHand().place}`;
  if (keyFirstIn !== place) keyFirstIn = "";
  /** @type {(label: string, chosen: string) => import("../dom.js").Attributes} */
  const part = (label, chosen) => ({
    tabindex: 0,
    role: "region",
    "aria-label": label,
    onfocus: () => {
      keyFirstIn = chosen;
      redraw();
    },
  });
  return h(
    ".text",
    { key: place, class: keyFirstIn && "key-first" },
    play.road && progress(play.road.journey),
    readAloud(aloud, part("To read aloud", "")),
    dmKey(rows, part("What is here", place)),
  );
}

/** @param {PlayScreen} view */
function heading({ play: { room, group }, groups, location, words, room_count }) {
  const { place, whereabouts, feet } = groupInHand();
  const inside = room?.key === place ? room : null;
  const title = inside ? inside.name || inside.label : room ? "On the way" : whereabouts || location;
  /** @param {string} name */
  const take = (name) => stage({ type: "group", group: name });
  const tabs = groups.map(
    ({ name }, index) => /** @type {[string, Child]} */ ([name, [h("span.num", index + 1), h("span.line", name)]]),
  );
  const chooseGroup = () =>
    dialog("Whose orders", () =>
      choices(groups.map((each) => [each.name, () => take(each.name), each.members.join(", ")])),
    );
  return h(
    "header.row",
    inside && h("span.num", { class: inside.number.length > 2 && "wide" }, inside.number),
    h(
      ".grow",
      h("h2", { class: title.length > LONG_TITLE && "long", title }, title),
      h(
        "small",
        inside
          ? dotted(inside.size, inside.light !== "dark" && inside.light, inside.searched ? "searched" : "not searched")
          : room
            ? whereabouts
            : `${distance(feet, words)} in`,
      ),
    ),
    room_count > 0 && iconButton("door", "Every room", showRooms),
    room
      ? iconButton("more", `More about ${room.label}`, () => showRoom(room.key))
      : button([icon("warn"), "Hazards"], showHazards, { class: "quiet" }),
    groups.length > MOST_TABS
      ? button(`Orders for ${group}…`, chooseGroup, { class: "groups" })
      : groups.length > 1 && segments("Whose orders", tabs, group, take),
  );
}

/**
 * @param {RoomCard} card
 * @param {PlayScreen} view
 * @returns {Words}
 */
function inARoom(card, view) {
  const inside = card.key === groupInHand().place;
  const loose = view.hazards.filter(
    (each) => view.play.in_reach.includes(each.key) && !(inside && card.hazards.some(({ key }) => key === each.key)),
  );
  const rows = [onTheWay(view), ...loose.map(hazardRow)];
  return inside
    ? { aloud: card.say, rows: [...rows, ...roomRows(card)] }
    : { aloud: view.cue, rows: [...rows, ["Behind", card.label], ["Secret", view.secret]] };
}

/** @type {(hazard: DmHazard) => [string, Child]} */
const hazardRow = (hazard) => ["Here", hazardLine(hazard)];

/** @type {(view: PlayScreen) => [string, Child]} */
const onTheWay = ({ play }) => [
  "Ahead",
  play.routes
    .find((route) => route.group === play.group)
    ?.on_the_way.slice(0, 4)
    .join("; "),
];

/**
 * With no rooms, the place itself is the key.
 * @param {PlayScreen} view
 * @returns {Words}
 */
function anywhere(view) {
  const hazards = view.hazards.filter((each) => each.status === "set").slice(0, MOST_HAZARDS);
  return {
    aloud: view.cue,
    rows: [
      onTheWay(view),
      ["The place", view.play.about],
      ["Secret", view.secret],
      ["Hazards", hazards.length > 0 && hazards.map((each) => h("p", hazardLine(each, true)))],
      ...view.play.dangers.map(
        ({ title, rows }) =>
          /** @type {[string, Child]} */ ([
            title,
            rows.map(([term, ...cells]) => h("p", h("b", term), ". ", cells.join(" "))),
          ]),
      ),
      ["Haul", view.haul.map((each) => each.name).join(", ")],
    ],
  };
}

/** @param {PlayScreen} view */
function ways({ play }) {
  const shown = play.ways.length > MOST_WAYS ? play.ways.slice(0, MOST_WAYS - 1) : play.ways;
  const all = () => dialog("Every way out", () => choices(play.ways.map(({ act }) => actChoice(act))), "wide");
  const rest = () =>
    dialog("Rest", () => [
      choices([...play.rests.map(actChoice), ["Camp, with other watches…", setWatches]]),
      h("small", "You see the odds before it starts. An interrupted rest starts again."),
    ]);
  return h(
    ".onward",
    { key: "ways" },
    h(
      ".exits",
      {
        class: ["", "", "", "", "four many"][shown.length] ?? "many",
        role: "group",
        "aria-label": "Ways out, at the chosen pace",
      },
      shown.map(exit),
      shown !== play.ways &&
        h("button.choice.exit", { onclick: all }, h("span.serif", `${play.ways.length - shown.length} more ways`)),
      !shown.length &&
        h(
          "p.soft",
          play.mapped
            ? "Tap the map to plan a path."
            : "No way on is known. Search, or tap the door icon above to choose any room.",
        ),
    ),
    h(
      ".stay",
      play.road?.one_round && actButton(play.road.one_round, [icon("clock"), play.road.one_round.label]),
      play.search && actButton(play.search, [icon("search"), play.search.label]),
      play.rests.length > 0 && button([icon("rest"), "Rest"], rest),
    ),
  );
}

/** @param {WayOut} way */
function exit({ key, act, direction, warning }) {
  const [cost, bearing] = [game.prospects?.costs[key], BEARINGS.indexOf(direction.toLowerCase())];
  return h(
    "button.choice.exit",
    {
      key,
      "aria-pressed": act.on,
      onclick: () => press(act),
      title: [act.label, act.hint, warning].filter(Boolean).join(", "),
    },
    h(
      "small.row",
      bearing >= 0 &&
        h("svg.i", { "aria-hidden": true, style: { rotate: `${45 * bearing}deg` } }, h("use", { href: "#north" })),
      h("span.line", act.hint, warning && [", ", h("span.ember", warning)]),
    ),
    h(
      "span.serif.row",
      h("span.line", act.label),
      warning && icon("warn", "ember barred"),
      act.on && icon("ok", "tick"),
    ),
    h(
      "span.cost.line",
      cost ? [cost.text, cost.threat && [h("span.dot", " · "), h("b.ember", cost.threat)]] : "\u00a0",
    ),
  );
}
