// The tools, and which room the next tap is for.

import { notify, Refusal } from "../../api.js";
import { choices, dialog, form } from "../../dialog.js";
import { h, redraw } from "../../dom.js";
import { adding, bare, indexOf, rooms as key, keyed, nextNumber } from "../key.js";
import { levelBeyond } from "../levels.js";
import { place } from "../results.js";
import { readShelves, shelves } from "../shelf.js";
import { apart, within } from "./camera.js";
import { holds } from "./drawing.js";

/** @import { Stroke } from "tenfoot" */
/** @import { Choice, Field } from "../../dialog.js" */
/** @import { Point } from "./camera.js" */
/** @import { Work } from "./work.js" */
/** @typedef {Exclude<Stroke["tool"], "players" | "clear">} Tool */
/** @typedef {{number: string, name: string, isNew?: boolean}} Target */

/** @type {Record<Tool, {name: string, hint: string, verb?: string, step?: string, path?: string}>} */
export const TOOLS = {
  fill: {
    name: "Tap-fill",
    hint: "Tap inside a room, and Tenfoot finds its walls.",
    verb: "Tap to fill",
    path: "M11 3l8 8-7.5 7.5-8-8L9 5M4 11h15M20.5 15c1 1.7 1.5 2.5 1.5 3.5a1.5 1.5 0 0 1-3 0c0-1 .5-1.8 1.5-3.5z",
  },
  rectangle: { name: "Rectangle", hint: "Drag across it, or tap two corners.", verb: "Draw", path: "M4 6h16v12H4z" },
  outline: {
    name: "Outline",
    hint: "Tap each corner, and then the first again.",
    verb: "Outline",
    path: "M5 6l13-2 2 13-9 3-7-6z",
  },
  pin: {
    name: "Pin",
    hint: "Tap where the room is. Its exits come from the text.",
    verb: "Pin",
    path: "M12 21c-4-5-7-8-7-11.5a7 7 0 0 1 14 0C19 13 16 16 12 21zM12 9.5v.1",
  },
  door: {
    name: "Door",
    hint: "Tap an opening, a passage or a shared wall.",
    step: "the door",
    path: "M6 21V3h12v18M3 21h18M14 12v.5",
  },
  secret: {
    name: "Secret door",
    hint: "Tap an opening, a passage or a shared wall.",
    step: "the secret door",
    path: "M2 12h4M18 12h4M15.5 7c-1-2.5-7-2.5-7 1.2 0 4.3 7 3 7 7.6 0 3.7-6 3.7-7 1.2",
  },
  stairs: { name: "Stairs", hint: "Tap the stairs.", step: "the stairs", path: "M3 20h5v-5h5v-5h5V5h3" },
  wall: {
    name: "Wall",
    hint: "Tap an opening that is not one.",
    step: "the wall",
    path: "M3 6h18v12H3zM3 12h18M9 6v6M15 12v6",
  },
  erase: {
    name: "Eraser",
    hint: "Tap a door or a room to take it away.",
    step: "the erasing",
    path: "M9 20l-5-5L14 5l7 7-8 8zM9 10l7 7M9 20h12",
  },
  scale: { name: "Adjust", hint: "Tap two points whose distance you know." },
};

/** @type {Target} */
export const PASSAGE = { number: "", name: "a passage" };
const CLOSE_PX = 14;

/** @param {string} a @param {string} b */
export const same = (a, b) => bare(a) === bare(b);

export class Tools {
  /** @type {Tool | null} */ #picked = null;
  /** @type {Point[]} */ points = [];
  /** @type {Point | null} */ pointer = null;
  /** A fill that was refused. @type {{at: Point, why: string} | null} */ leak = null;
  /** The room that the DM picked from the list, for one tap. @type {Target | null} */ chosen = null;
  #last = "";
  #map = "";

  /** @param {Work} work */
  constructor(work) {
    this.work = work;
  }

  /** Another map starts with nothing in hand. */
  follow() {
    const map = this.work.board?.picture || this.work.board?.drawing.kind || "";
    if (map === this.#map) return;
    [this.#map, this.#picked, this.chosen, this.#last, this.points, this.leak] = [map, null, null, "", [], null];
  }

  /** @returns {Tool[]} */
  get offered() {
    const { drawing, picture } = this.work.board ?? {};
    if (drawing?.kind === "file") return ["fill", "erase"];
    const all = /** @type {Tool[]} */ (Object.keys(TOOLS));
    return all.filter((tool) => tool !== "scale" && (picture || tool !== "fill"));
  }

  /** @returns {Tool} */
  get tool() {
    return this.#picked ?? (this.work.board?.scaled ? this.offered[0] : "pin");
  }

  /** All but pins need a scale. @param {Tool} tool */
  pick(tool) {
    this.#picked = this.work.board?.scaled || tool === "pin" || tool === "erase" ? tool : "scale";
    [this.points, this.leak] = [[], null];
    redraw();
  }

  /** @param {Target} target */
  choose(target) {
    this.chosen = target;
    if (!TOOLS[this.tool].verb) this.#picked = null;
    redraw();
  }

  /** @param {string} number */
  isPlaced(number) {
    return Boolean(this.work.board?.drawing.numbered.some((each) => same(each, number)));
  }

  /** @returns {Target} */
  get newRoom() {
    return { number: nextNumber(), name: "", isNew: true };
  }

  /** The next room of the key that is not placed. With no text to follow, each tap is a new room. */
  get target() {
    if (this.chosen) return this.chosen.isNew ? this.newRoom : this.chosen;
    /** @type {Target[]} */
    const rooms = keyed();
    const from = Math.max(
      0,
      rooms.findIndex((room) => room.number === this.#last),
    );
    const next = [...rooms.slice(from), ...rooms.slice(0, from)].find((room) => !this.isPlaced(room.number));
    return next ?? (this.tool === "pin" || rooms.slice(1).every((room) => !room.name) ? this.newRoom : PASSAGE);
  }

  /** @param {Point} tapped @param {number} scale */
  tap(tapped, scale) {
    const at = this.onPage(tapped);
    const { tool } = this;
    const points = [...this.points, at];
    const closes = [points[0], points.at(-2)].some((each) => each && apart(each, at) * scale < CLOSE_PX);
    this.leak = null;
    if (tool === "outline") {
      if (points.length > 3 && closes) this.finish(this.points);
      else this.points = points;
    } else if ((tool === "rectangle" || tool === "scale") && points.length < 2) this.points = points;
    else if (tool === "scale") this.#askDistance(points);
    else this.finish(points);
    redraw();
  }

  /** @param {Point} at @returns {Point} */
  onPage([x, y]) {
    const [west, north, east, south] = this.work.board?.drawing.box ?? [x, y, x, y];
    return [within(x, west, east), within(y, north, south)];
  }

  /** @param {Point[]} points */
  finish(points) {
    const { tool, work } = this;
    this.points = [];
    work.inTurn(async () => {
      const { step } = TOOLS[tool];
      if (!step) return this.#place(tool, points);
      await work.strike({ tool, points }, step);
      if (tool === "stairs") await this.#askWhereStairsLead(points[0]);
    });
  }

  /** @param {Tool} tool @param {Point[]} points */
  async #place(tool, points) {
    const { work, target } = this;
    const { number } = target;
    const there = work.board?.drawing.patches.find((each) => each.number && !each.pin && holds(each, points[0]));
    if (there && points.length === 1 && !this.chosen && this.isPlaced(there.number)) {
      return notify(`That is room ${there.number} already. To change it, pick a room in the list first.`, "good");
    }
    try {
      await work.strike({ tool, points, number }, number ? `room ${number}` : "the passage");
    } catch (error) {
      if (!(error instanceof Refusal) || tool !== "fill") throw error;
      this.leak = { at: points[0], why: error.message };
      return;
    }
    if (number) [this.chosen, this.#last] = [null, number];
    if (!target.isNew) return;
    place.step(`room ${number}’s page`, adding({ number }));
    await place.file.settled();
  }

  /** @param {Point[]} points */
  #askDistance(points) {
    const { work } = this;
    this.points = [];
    /** @type {(Field | false | undefined)[]} */
    const fields = [
      { name: "feet", label: "Feet between the two points", kind: "number", required: true },
      work.board?.drawing.grid?.drawn && { name: "on", label: "Keep the grid’s lines", kind: "check", value: true },
    ];
    /** @param {Pick<Stroke, "feet" | "on">} values */
    const submit = (values) =>
      work.inTurn(async () => {
        await work.strike({ tool: "scale", points, ...values }, "the scale");
        this.#picked = null;
      });
    /** @type {Choice[]} */
    const usual = [5, 10, 20, 30, 50, 100].map((feet) => [`${feet} ft`, () => submit({ feet })]);
    form("How far is that?", fields, submit, { more: () => choices(usual) });
  }

  /** Stairs to another level are an exit of the room that they are in. @param {Point} at */
  async #askWhereStairsLead(at) {
    const { work } = this;
    const stairs = (work.board?.drawing.doorways ?? []).filter((each) => each.kind === "stairs");
    const room = stairs.sort((a, b) => apart(a.at, at) - apart(b.at, at))[0]?.room ?? "";
    if (indexOf(room) < 0 || levelBeyond(room)) return;
    await readShelves();
    const own = place.file.source?.name;
    const levels = shelves.location.choices.filter((each) => each.source.origin === "kept" && each.source.name !== own);
    if (!levels.length) return notify("To lead these stairs to another level, use More, then Add a level.", "good");
    const exits = key.at(indexOf(room), "exits");
    /** @param {string} location */
    const lead = (location) =>
      place.step("where the stairs lead", exits.at(exits.children.length).edit("insert", { value: { location } }));
    /** @type {Choice[]} */
    const others = levels.map((each) => [each.title, () => lead(each.source.name)]);
    dialog("Where do the stairs lead?", () => [
      h("p.soft", "The party arrives in that level’s first room. Change that in the room’s exits."),
      choices([["Within this level", () => {}], ...others]),
    ]);
  }
}
