// The DM's tools for changing the map. Each says how it is used, and what a tap or a drag does.

/** @import { Point } from "../../map/shapes.js" */

import { api } from "../../api.js";
import { form } from "../../dialog.js";
import { button, h, redraw } from "../../dom.js";
import { apart } from "../../map/board.js";
import { piece } from "../../map/feed.js";
import { boxOf, corners, line, outline } from "../../map/shapes.js";
import { dcField } from "../controls.js";
import { game, send } from "../game.js";
import { hazardFields } from "../hazards.js";

/**
 * One that is used `inPlay` is put down after a tap, and leaves the ways out on show.
 * @typedef {object} Tool
 * @property {string} label
 * @property {string} hint
 * @property {boolean} [inPlay]
 * @property {(at: Point) => unknown} [tap]
 * @property {(from: Point, to: Point) => string} [sketch]
 * @property {(from: Point, to: Point) => unknown} [drag]
 */

const SNAP_FEET = 1.5;

/** `tool` is null while paths are being planned. `sketch` outlines what is being drawn. */
export const editing = { tool: /** @type {Tool | null} */ (null), sketch: "" };

/** @type {Point | null} */
let firstEnd = null;

/** @param {Tool | null} tool */
export function useTool(tool) {
  Object.assign(editing, { tool, sketch: "" });
  firstEnd = null;
  redraw();
}

/** @param {string | Point} where */
export function markHazard(where) {
  const taken = new Set(piece("fittings").hazards.map((each) => each.name));
  const name = Array.from({ length: taken.size + 1 }, (_, n) => (n ? `Trap ${n + 1}` : "Trap")).find(
    (each) => !taken.has(each),
  );
  form(
    "Add a trap",
    [...hazardFields(name), Array.isArray(where) && { name: "size", label: "Feet across", kind: "number", hint: "5" }],
    ({ size, ...hazard }) => send({ type: "mark-hazard", hazard, where, size }),
    { verb: "Add" },
  );
}

/** @param {Point} where */
export const markNote = (where) =>
  form(
    "Add a note",
    [{ name: "text", label: "For you alone", kind: "long", required: true }],
    ({ text }) => send({ type: "mark-note", text, where }),
    { verb: "Add" },
  );

/** @param {Point} at */
const addDoor = (at) =>
  form(
    "Put in a door",
    [
      { name: "name", label: "Name", hint: "A door" },
      { name: "width", label: "Feet wide", kind: "number", hint: "5" },
      { name: "secret", label: "It is secret", kind: "check" },
      dcField("dc", "DC to find it", "15"),
    ],
    (values) => send({ type: "add-door", at, ...values }),
    { verb: "Add" },
  );

/** @param {Point} at */
const markRoom = (at) =>
  form(
    "Mark a room",
    [{ name: "number", label: "Its number in the key", hint: "A new room", wide: true }],
    (values) => send({ type: "mark-room", at, ...values }),
    { verb: "Mark it" },
  );

/** @param {Point} at */
const inSquare = (at) => at.map((feet) => Math.floor(feet / 5) * 5 + 2.5);

/**
 * The middle, an edge or a corner of a square, so that a trap can be centred across a corridor.
 * @param {Point} at
 */
const onTheGrid = (at) =>
  at.map((feet) => (Math.abs(feet - Math.round(feet / 5) * 5) < 0.8 ? Math.round(feet / 5) * 5 : inSquare([feet])[0]));

/**
 * The end of a wall or a door, if one is close: a mend that stops short would still let light through.
 * @param {Point} at
 */
function snapped(at) {
  const { walls, mended } = piece("plan");
  const segments = [...walls, ...mended, ...piece("fittings").doors.flatMap((door) => door.faces)];
  const near = segments
    .flatMap((each) => [each.slice(0, 2), each.slice(2)])
    .filter((end) => apart(end, at) < SNAP_FEET);
  return near.sort((a, b) => apart(a, at) - apart(b, at))[0] ?? at;
}

/** @type {NonNullable<Tool["drag"]>} */
function mend(from, to) {
  const [[x0, y0], [x1, y1]] = [snapped(from), snapped(to)];
  return send({ type: "mend-wall", wall: [x0, y0, x1, y1] });
}

/** @param {Point} at */
function mendByTaps(at) {
  const from = firstEnd;
  firstEnd = from ? null : at;
  editing.sketch = from ? "" : `${line([snapped(at)])}h.3`;
  redraw();
  return from && mend(from, at);
}

/**
 * Whole squares from one corner to the other.
 * @type {(from: Point, to: Point) => Point[][]}
 */
const squares = (from, to) => corners(boxOf([inSquare(from), inSquare(to)], 2.5));

/** @type {(label: string, command: {type: "mark-difficult"} | {type: "show-area", hide?: boolean}) => Tool} */
const overAnArea = (label, command) => ({
  label,
  hint: "Drag over some squares, or tap a room for all of it.",
  tap: async (at) => send({ ...command, area: (await api("/api/map/place", { where: at })).shape }),
  sketch: (from, to) => outline([squares(from, to)]),
  drag: (from, to) => send({ ...command, area: squares(from, to) }),
});

/** @type {(hint: string, command: (at: Point) => import("tenfoot").Command) => Tool} */
const once = (hint, command) => ({
  label: hint,
  hint,
  inPlay: true,
  tap: (at) => send(command(at)).then(() => useTool(null)),
});

/** @param {string} who */
export const aiming = (who) => once(`Tap where ${who}’s beam is to point.`, (at) => ({ type: "aim-light", who, at }));

/** @param {import("tenfoot").DmPatrol} patrol */
export const placingPatrol = ({ id }) =>
  once("Tap where they stand.", (where) => ({ type: "place-patrol", patrol: id, where }));

/**
 * The first is the one in hand at the start, so a stray tap with it must show the players nothing.
 * @type {Tool[]}
 */
export const TOOLS = [
  { label: "Door or room", hint: "Tap a door to open, lock, trap or hide it. Tap a room to change all of it." },
  {
    label: "Put the party",
    hint: "Tap where they stand. No time passes.",
    tap: (where) => send({ type: "place-group", where, group: game.view.play.group }),
  },
  {
    label: "Trap",
    hint: "Tap the square that sets it off, or the line between two.",
    tap: (at) => markHazard(onTheGrid(at)),
  },
  { label: "Note", hint: "Tap where it belongs. Players never see it.", tap: markNote },
  { label: "New door", hint: "Tap the wall that it is in.", tap: addDoor },
  { label: "Mark a room", hint: "Tap inside its walls.", tap: markRoom },
  overAnArea("Difficult ground", { type: "mark-difficult" }),
  {
    label: "Mend a wall",
    hint: "Drag across the gap, or tap each of its ends.",
    tap: mendByTaps,
    sketch: (from, to) => line([from, to]),
    drag: mend,
  },
  overAnArea("Reveal", { type: "show-area" }),
  overAnArea("Hide", { type: "show-area", hide: true }),
  {
    label: "Erase",
    hint: "Tap a trap, note, wall, door or ground that you added.",
    tap: (where) => send({ type: "erase-mark", where }),
  },
];

/** @type {import("../../map/board.js").Sweep} */
export function sweep(from, to = [], done = false) {
  editing.sketch = (from && !done && editing.tool?.sketch?.(from, to)) || "";
  redraw();
  return from && done && editing.tool?.drag?.(from, to);
}

export const toolStrip = () =>
  h(
    ".onward.tool-box",
    { key: "tools", role: "group", "aria-label": "Editing tool" },
    TOOLS.map((each) => button(each.label, () => useTool(each), { "aria-pressed": each === editing.tool })),
    button("Done", () => useTool(null), { class: "amber" }),
  );
