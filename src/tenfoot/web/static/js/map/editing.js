// The DM's tools for changing the map. Each says how it is used, and what a tap or a drag does.

import { api } from "../api.js";
import { form } from "../dialog.js";
import { button, h, redraw } from "../dom.js";
import { game, send } from "../game.js";
import { sentence, spaced } from "../words.js";
import { apart } from "./board.js";
import { pieces } from "./feed.js";
import { groupInHand } from "./planning.js";
import { boxOf, corners, line, outline } from "./shapes.js";

const SNAP_FEET = 1.5;
const KINDS = ["trap", "ambush", "landmark", "unseen"];

/** `tool` is null while paths are being planned. `sketch` outlines what is being drawn. */
export const editing = { tool: null, sketch: "" };

let firstEnd = null;

export function useTool(tool) {
  Object.assign(editing, { tool, sketch: "" });
  firstEnd = null;
  redraw();
}

export function markHazard(where) {
  const taken = new Set(game.view.hazards.map((each) => each.name));
  const name = Array.from({ length: taken.size + 1 }, (_, n) => (n ? `Trap ${n + 1}` : "Trap")).find((each) => !taken.has(each));
  form("Add a trap", [
    { name: "name", label: "Name", value: name, required: true },
    { name: "kind", label: "Kind", kind: "select", options: KINDS.map((kind) => [kind, sentence(spaced(kind))]) },
    { name: "dc", label: "DC to notice", kind: "number", hint: "15" },
    { name: "disable_dc", label: "DC to disable", kind: "number", hint: "The same" },
    { name: "threat", label: `${sentence(game.view.words.threat)} if it is sprung`, kind: "number", hint: "0" },
    Array.isArray(where) && { name: "size", label: "Feet across", kind: "number", hint: "5" },
    { name: "say", label: "To read aloud when it is sprung", wide: true },
    { name: "note", label: "Your own note", wide: true },
  ], ({ size, ...hazard }) => send({ type: "mark-hazard", hazard, where, size }), { verb: "Add" });
}

export const markNote = (where) =>
  form("Add a note", [{ name: "text", label: "For you alone", kind: "long", required: true }], ({ text }) => send({ type: "mark-note", text, where }), { verb: "Add" });

const inSquare = (at) => at.map((feet) => Math.floor(feet / 5) * 5 + 2.5);

/** The end of a wall or a door, if one is close: a mend that stops short would still let light through. */
function snapped(at) {
  const { walls, mended } = pieces.get("plan");
  const segments = [...walls, ...mended, ...pieces.get("fittings").doors.flatMap((door) => door.faces)];
  const near = segments.flatMap((each) => [each.slice(0, 2), each.slice(2)]).filter((end) => apart(end, at) < SNAP_FEET);
  return near.sort((a, b) => apart(a, at) - apart(b, at))[0] ?? at;
}

const mend = (from, to) => send({ type: "mend-wall", wall: [...snapped(from), ...snapped(to)] });

function mendByTaps(at) {
  const from = firstEnd;
  firstEnd = from ? null : at;
  editing.sketch = from ? "" : `${line([snapped(at)])}h.3`;
  redraw();
  return from && mend(from, at);
}

/** Whole squares from one corner to the other. */
const squares = (from, to) => corners(boxOf([inSquare(from), inSquare(to)], 2.5));

const overAnArea = (label, command) => ({
  label,
  hint: "Drag over some squares, or tap a room for all of it.",
  tap: async (at) => send({ ...command, area: (await api("/api/map/place", { where: at })).shape }),
  sketch: (from, to) => outline([squares(from, to)]),
  drag: (from, to) => send({ ...command, area: squares(from, to) }),
});

const once = (act) => async (at) => {
  await act(at);
  useTool(null);
};

export const aiming = (who) => ({
  label: `Aim ${who}’s lantern`,
  hint: "Tap where the beam is to point.",
  inPlay: true,
  tap: once((at) => send({ type: "aim-light", who, at })),
});

const placingPatrol = ({ id, text }) => ({
  label: `Move ${text.split(",")[0]}`,
  hint: "Tap where they stand.",
  tap: (where) => send({ type: "place-patrol", patrol: id, where }),
  key: id,
});

/** The first is the one in hand at the start, so a stray tap with it must show the players nothing. */
export const TOOLS = [
  { label: "Door or room", hint: "Tap a door to open, lock, trap or hide it. Tap a room to change all of it." },
  { label: "Place the party", hint: "Tap where they stand. No time passes.", byGroup: true, tap: (where) => send({ type: "place-group", where, group: groupInHand().name }) },
  { label: "Trap", hint: "Tap the square that sets it off.", tap: (at) => markHazard(inSquare(at)) },
  { label: "Note", hint: "Tap where it belongs. Players never see it.", tap: markNote },
  overAnArea("Difficult ground", { type: "mark-difficult" }),
  { label: "Mend a wall", hint: "Drag across the gap, or tap each of its ends.", tap: mendByTaps, sketch: (from, to) => line([from, to]), drag: mend },
  overAnArea("Reveal", { type: "show-area" }),
  overAnArea("Hide", { type: "show-area", hide: true }),
  { label: "Erase", hint: "Tap a trap, note, wall or ground that you added.", tap: (where) => send({ type: "erase-mark", where }) },
];

export function sweep(from, to, done) {
  editing.sketch = from && !done ? editing.tool.sketch(from, to) : "";
  redraw();
  return done && editing.tool.drag(from, to);
}

export function toolButtons() {
  const { tool } = editing;
  return h(".tool-box", { role: "group", "aria-label": "Editing tool" },
    [...TOOLS, ...pieces.get("positions").patrols.slice(0, 3).map(placingPatrol)].map((each) =>
      button(each.label, () => useTool(each), { "aria-pressed": each.label === tool.label && each.key === tool.key })));
}
