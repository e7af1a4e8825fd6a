// Prep's Map tab: a picture, the tools that trace it, and the key's rooms to be tapped in turn.

import { choices, dialog } from "../../dialog.js";
import { bar, button, h, icon, mount, patch } from "../../dom.js";
import { downloadFrom } from "../downloads.js";
import { picker } from "../dropping.js";
import { keyed } from "../key.js";
import { dungeon, levelBeyond } from "../levels.js";
import { place } from "../results.js";
import { Camera, within } from "./camera.js";
import { gridLines, inHand, traced, widthOf } from "./drawing.js";
import { side } from "./side.js";
import { same, TOOLS, Tools } from "./tools.js";
import { Work } from "./work.js";

/** @import { Board, Patch } from "tenfoot" */

const LETTER_PX = 7;

/** @param {string} [path] */
const glyph = (path) => h("svg.i", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: path }));

/** @param {HTMLElement} element */
export function mountMap(element) {
  const work = new Work();
  const tools = new Tools(work);
  const paint = () => patch(element, describe());
  const camera = new Camera({
    paint,
    tap: (at) => tools.tap(at, camera.scale),
    hover(at) {
      tools.pointer = at;
      paint();
    },
    drags: () => tools.tool === "rectangle",
    drag(from, to, done) {
      [tools.points, tools.pointer] = [[tools.onPage(from)], done ? null : to];
      if (done) tools.finish([tools.onPage(from), tools.onPage(to)]);
      paint();
    },
    cancel: () => tools.pick(tools.tool),
  });

  function describe() {
    if (element.hidden) return h(".trace");
    work.follow();
    tools.follow();
    const { board, progress } = work;
    const paper = element.querySelector(".paper");
    if (board && paper) camera.frame(board.drawing.box, paper);
    else if (board) requestAnimationFrame(paint);
    return h(
      ".trace",
      h(".trace-note.row", board ? note(board) : h("p.soft", "A map is optional. Without one, play is by the key.")),
      board && kit(),
      h(
        "section.paper",
        { class: board ? board.drawing.kind : "empty", "aria-label": "Map" },
        board ? sheet(board) : !progress && empty(),
        progress &&
          h(".working.col", { role: "status" }, h("p.serif", `${progress.doing}…`), bar(progress.share, "lit")),
      ),
      side(work, tools),
    );
  }

  /** @param {string} label @param {string} kind */
  function chooser(label, kind) {
    const picture = glyph("M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 4M16 9v.1");
    return picker(`.btn.${kind}`, label, [picture, label], (file) => work.drop(file));
  }

  const empty = () =>
    h(
      ".invite.col",
      h("h2", "Drop a picture of the map here"),
      h("p.soft", "A PNG, JPEG or WebP. Or a Universal VTT, donjon or Watabou file."),
      work.problem && h("p.ember", { role: "alert" }, work.problem),
      h(
        ".row.wrap",
        chooser("Choose a file", "main"),
        button("Draw on a blank page", () => work.blank()),
      ),
    );

  /** @param {Board} board */
  function note({ drawing, scaled }) {
    const { grid, box, kind } = drawing;
    const size = grid && `${Math.round(box[2] / grid.square)} × ${Math.round(box[3] / grid.square)}`;
    const title = kind === "blank" ? "Blank page:" : grid?.drawn ? "Grid found:" : "Scale set:";
    const more = () =>
      choices([
        ["Export as Universal VTT", exportUvtt, "For Foundry, Roll20 and the like"],
        grid && ["Clear the tracing", () => work.inTurn(() => work.strike({ tool: "clear" }, "the clearing"))],
        ["Start a blank page", () => work.blank()],
        place.at("map").text && ["Play without a map", () => place.step("removing the map", place.at("map").removal())],
      ]);
    return [
      scaled ? icon("ok", "moss") : icon("warn", "amber"),
      h(
        "p",
        { role: "status" },
        !grid
          ? h("b", "Walls and doors read")
          : scaled
            ? [h("b", title), ` ${size} squares of ${grid.feet} ft`]
            : h("b", "No grid found"),
      ),
      grid &&
        button(
          [glyph("M4 4h16v16H4zM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16"), scaled ? "Adjust" : "Set the scale"],
          () => tools.pick("scale"),
          {
            class: "quiet amber",
          },
        ),
      h(
        "p.soft.hint",
        !grid && tools.tool === "fill" ? "Tap each room, to give it the key’s number." : TOOLS[tools.tool].hint,
      ),
      chooser("Replace picture", "quiet"),
      button(icon("more"), () => dialog("This map", more), { class: "quiet", "aria-label": "More for this map" }),
    ];
  }

  const kit = () =>
    h(
      ".kit",
      { role: "toolbar", "aria-label": "Tracing" },
      tools.offered.map((tool) =>
        h(
          "button",
          {
            type: "button",
            class: `tool-${tool}`,
            "aria-pressed": tool === tools.tool,
            onclick: () => tools.pick(tool),
          },
          glyph(TOOLS[tool].path),
          tool === "fill" && work.board?.drawing.kind === "file" ? "Number" : TOOLS[tool].name,
        ),
      ),
    );

  /** @param {Board} board */
  function sheet({ drawing, picture }) {
    const [x, y, east, south] = drawing.box;
    const page = { x, y, width: east - x, height: south - y };
    const { tool, points, pointer, leak } = tools;
    const leaf = within(0.35 * (drawing.grid?.square ?? 5) * camera.scale, 4, 11);
    /** @param {string} name @param {string} label @param {() => void} act */
    const zoom = (name, label, act) => button(icon(name), act, { "aria-label": label, "data-repeat": true });
    return [
      h(
        "svg",
        { role: "img", "aria-label": "The map, to be tapped", ...camera.listeners },
        h(
          "g.page-of-map",
          { transform: `translate(${camera.x} ${camera.y}) scale(${camera.scale})`, style: { "--leaf": `${leaf}px` } },
          h("rect.leaf-of-paper", page),
          picture &&
            h("image", {
              ...page,
              preserveAspectRatio: "none",
              href: work.address("/api/tracing/picture", { file: picture }),
            }),
          gridLines(drawing, camera.scale),
          traced(drawing),
          points.length > 0 &&
            inHand(pointer ? [...points, pointer] : points, drawing.grid, tool === "rectangle", tool !== "scale"),
        ),
      ),
      h(
        ".marks",
        { "aria-hidden": true },
        drawing.patches.map((each, index) => each.number && label(each, index)),
        drawing.doorways.map(({ kind, at, room }) => {
          const level = room ? levelBeyond(room) : "";
          if (kind === "secret") return h("span.is-secret", placed(at), "S");
          return (
            kind === "stairs" &&
            h(
              "span.is-stairs",
              placed(at),
              glyph(TOOLS.stairs.path),
              dungeon.levels.find((each) => each.source.name === level)?.title ?? level,
            )
          );
        }),
        leak && h("span.is-leak", placed(leak.at), icon("no")),
      ),
      leak ? leaked(leak) : prompt(),
      h(
        ".zoom.row",
        zoom("minus", "Zoom out", () => camera.zoom(1 / 1.5)),
        zoom("plus", "Zoom in", () => camera.zoom(1.5)),
        zoom("fit", "Show the whole map", () => camera.fit()),
      ),
    ];
  }

  /** @param {number[]} at */
  function placed(at) {
    const [x, y] = camera.onScreen(at);
    return { style: { left: `${x}px`, top: `${y}px` } };
  }

  /** A name shows where its room is wide enough for it. @param {Patch} each @param {number} key */
  function label(each, key) {
    const { name = "" } = (tools.isPlaced(each.number) && keyed().find((room) => same(room.number, each.number))) || {};
    const fits = name && (each.pin || widthOf(each) * camera.scale > name.length * LETTER_PX + 30);
    const kind = each.hidden ? "behind" : tools.isPlaced(each.number) ? null : "its-own";
    return h("span.is-room", { ...placed(each.at), key, class: kind }, h("b", each.number), fits && h("span", name));
  }

  /** It follows a mouse. Under a finger it stays at the foot of the map. */
  function prompt() {
    const verb = tools.tool === "fill" && !work.board?.drawing.grid ? "Tap to number" : TOOLS[tools.tool].verb;
    const { number, name } = tools.target;
    if (tools.tool === "outline" && tools.points.length > 2) {
      return h(
        ".prompt.row.asks",
        button("Close the outline", () => tools.finish(tools.points)),
        button("Cancel", () => tools.pick("outline"), { class: "quiet" }),
      );
    }
    const at = tools.pointer && !tools.points.length && placed(tools.pointer);
    const what = h("b", name ? `${number} ${name}` : `room ${number}`);
    if (!verb) return h("p.prompt.hint", TOOLS[tools.tool].hint);
    return h("p.prompt", { ...at, class: at ? "follows" : null }, `${verb} `, what);
  }

  /** @param {{why: string}} leak */
  const leaked = ({ why }) =>
    h(
      ".prompt.row.asks.leak",
      { role: "alert" },
      h("p.grow", why),
      tools.offered.includes("rectangle") && button("Draw it", () => tools.pick("rectangle")),
    );

  async function exportUvtt() {
    await work.settled;
    if (place.file.source) await downloadFrom("/api/tracing/uvtt", place.file.source);
  }

  /** The tab may be hidden, and still on another location's map. @param {File} file */
  function drop(file) {
    work.follow();
    return work.drop(file);
  }

  // Elsewhere in Prep, a map file would open as a location of its own.
  element.addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file || !/\.(json|tsv|\w*vtt)$/i.test(file.name)) return;
    event.preventDefault();
    work.drop(file);
  });
  // The click that follows a touch would answer the question that the touch has just raised.
  const withoutClick = (/** @type {TouchEvent} */ event) =>
    event.target instanceof Element && event.target.closest(".paper > svg") && event.preventDefault();
  element.addEventListener("touchstart", withoutClick, { passive: false });
  addEventListener("focus", () => work.catchUp());
  mount(element, describe);
  new ResizeObserver(paint).observe(element);
  addEventListener("keydown", (event) => event.key === "Escape" && !element.hidden && tools.pick(tools.tool));
  return { drop, settled: () => work.settled };
}
