// Beside the map: the key's rooms, the exits of the one in hand, and what players will see.

import { button, h, icon, tick } from "../../dom.js";
import { keyed } from "../key.js";
import { dungeon, isOpen, openLevel, otherLevels } from "../levels.js";
import { turnTo } from "../view.js";
import { forPlayers } from "./drawing.js";
import { PASSAGE, same, TOOLS } from "./tools.js";

/** @import { Board } from "tenfoot" */
/** @import { Target, Tools } from "./tools.js" */
/** @import { Work } from "./work.js" */

const THROUGH = { open: "open", door: "door", secret: "secret door", stairs: "stairs", wall: "" };

let inView = "";

/** @param {Work} work @param {Tools} tools */
export function side(work, tools) {
  const { board } = work;
  const rooms = keyed();
  const target = board && TOOLS[tools.tool].verb ? tools.target : null;
  const done = rooms.filter((room) => tools.isPlaced(room.number)).length;
  if (target && target.number !== inView) {
    inView = target.number;
    requestAnimationFrame(() => document.querySelector(".to-tap [aria-current]")?.scrollIntoView({ block: "nearest" }));
  }

  /** @param {Target} room */
  function row(room) {
    const { number, name } = room;
    const isNext = number === target?.number;
    const isPlaced = tools.isPlaced(number);
    const patch = isPlaced ? board?.drawing.patches.find((each) => same(each.number, number)) : null;
    const state = patch?.hidden
      ? h("small.is-hidden", icon("hide"), "Filled, secret")
      : isPlaced
        ? h("small.moss", icon("ok"), patch?.pin ? "Pinned" : "Filled")
        : isNext
          ? h("small.amber", h("b", "Tap it next"))
          : h("small", "Not yet");
    return h(
      "li",
      { key: number },
      h(
        "button",
        { type: "button", "aria-current": isNext ? "true" : null, disabled: !board, onclick: () => tools.choose(room) },
        h("span.n", number),
        h("span.name", name || `Room ${number}`),
        state,
      ),
      isNext && isPlaced && exits(number),
    );
  }

  /** @param {string} number */
  function exits(number) {
    const ways = work.ways.filter((way) => same(way.room, number) || same(way.to, number));
    return h(
      ".its-exits",
      ways.map((way) =>
        h("small", `To ${same(way.to, number) ? way.room : way.to}: ${way.feet} ft, ${THROUGH[way.kind]}`),
      ),
      !ways.length && h("small", "No traced exit yet. The text’s exits hold."),
    );
  }

  /** @param {string} label @param {Target} other @param {boolean} isOn */
  const extra = (label, other, isOn) =>
    button([icon("plus"), label], () => tools.choose(other), { "aria-pressed": isOn });

  return h(
    "aside.trace-side.col",
    tally(`${done} of ${rooms.length} on the map`),
    h("nav.to-tap", { "aria-label": "Rooms to tap" }, h("ol", rooms.map(row))),
    board &&
      h(
        ".row.extras",
        extra("New room", tools.newRoom, Boolean(target?.isNew)),
        board.drawing.grid && extra("Passage", PASSAGE, target === PASSAGE),
      ),
    board && players(work, board),
  );
}

/** With other levels, it is also the way to them. @param {string} text */
function tally(text) {
  if (!otherLevels().length) return h("p.tally", { role: "status" }, text);
  /** @param {{target: {value: string}}} event */
  const onchange = ({ target }) => openLevel(dungeon.levels[Number(target.value)]).then(() => turnTo({ tab: "map" }));
  const options = dungeon.levels.map((level, value) =>
    h("option", { value, ".selected": isOpen(level) }, isOpen(level) ? `${level.title}: ${text}` : level.title),
  );
  return h("label.pick.levels", h("select", { "aria-label": "Level", onchange }, options));
}

/** @param {Work} work @param {Board} board */
function players(work, { drawing, picture, for_players }) {
  const isDiagram = drawing.kind !== "file" && drawing.patches.every((each) => each.pin);
  const isShown = picture && for_players;
  const toggle = () => work.inTurn(() => work.strike({ tool: "players", on: !for_players }, "what players see"));
  const says = isDiagram
    ? "No map until a room has walls. The picture and its pins are yours alone."
    : isShown
      ? "This picture, as they explore, with whatever is drawn on it."
      : "Tenfoot’s own drawing, as they explore. Your numbers and marks never show.";
  const src = work.address("/api/tracing/picture", { file: picture });
  return h(
    "section.for-players.panel.col",
    h("h2", "What players will see"),
    !isDiagram && (isShown ? h("img", { src, alt: "The picture" }) : forPlayers(drawing)),
    h("small", says),
    drawing.kind === "picture" && !isDiagram && tick("My picture is a players’ version", for_players, toggle),
  );
}
