// The map in the room's panel: beside the room's text, or enlarged to most of the screen.

/** @import { PlayScreen } from "tenfoot" */

import { button, h, icon, iconButton } from "../../dom.js";
import { board, theBoard, zoomBy } from "../../map/board.js";
import { piece, pieces } from "../../map/feed.js";
import { aboutTheParty, allKnown, inWords, playersDrawing } from "../../map/known.js";
import { boxOf, middle } from "../../map/shapes.js";
import { game, send, stage } from "../game.js";
import { showHazard } from "../hazards.js";
import { dmDrawing } from "./drawing.js";
import { editing, sweep, TOOLS, useTool } from "./editing.js";
import { showNote, showPlace } from "./places.js";

const LARGEST_SHOWN_WHOLE = 320;
/** Pixels to the foot. A low strip shows less of the map, since names and tokens do not shrink with it. */
const READABLE_SCALE = 3.5;
/** Feet to spare in the east, so that the buttons in that corner never cover the party. */
const UNDER_THE_TOOLS = 30;
const UNPLACED = "Tap where the party comes in. Players have no map until then.";

export const chart = { large: false, asPlayers: false };

export function enlarge() {
  chart.large = !chart.large;
  if (!chart.large) theBoard()?.frame();
  useTool(null);
}

export function seeAsPlayers() {
  chart.asPlayers = !chart.asPlayers;
  useTool(null);
}

export function edit() {
  Object.assign(chart, { large: true, asPlayers: false });
  useTool(editing.tool ? null : TOOLS[0]);
}

/**
 * A door comes before whoever is drawn over it.
 * @param {import("../../map/board.js").Pick} pick
 */
function pick({ at, under, menu }) {
  const [room, door, hazard, note, character] = ["room", "door", "hazard", "note", "character"].map((kind) =>
    under
      .map((each) => each.closest(`[data-${kind}]`))
      .find(Boolean)
      ?.getAttribute(`data-${kind}`),
  );
  const { tool } = editing;
  if (tool?.tap && !menu) return tool.tap(at);
  if (!tool && !menu && !piece("positions").placed) return send({ type: "place-group", where: at });
  if (door) return showPlace(door);
  if (hazard) return showHazard(hazard);
  if (note) return showNote(Number(note));
  if (menu || tool) return showPlace(room ?? at);
  const group = game.view.characters.find((each) => each.name === character)?.group;
  if (group) return group === game.view.play.group ? showPlace("here") : stage({ type: "group", group });
  return stage(room ? { type: "go", to: piece("plan").rooms[room].number } : { type: "go", point: at });
}

function wholeMap() {
  const { bounds } = piece("plan");
  return boxOf([bounds.slice(0, 2), bounds.slice(2)], 5);
}

/** The view is about the group in hand and its scouts, and moves only now and then, so that the DM keeps their bearings. */
function home() {
  const whole = wholeMap();
  if (chart.large && Math.max(whole[2] - whole[0], 1.4 * (whole[3] - whole[1])) <= LARGEST_SHOWN_WHOLE) return whole;
  const [step, around] = chart.large ? [50, 90] : [5, 50];
  const [{ groups, tokens }, { play, characters }] = [piece("positions"), game.view];
  const theirs = tokens.filter(({ name }) => characters.some((it) => it.name === name && it.group === play.group));
  const at = middle(boxOf([groups[play.group] ?? whole.slice(0, 2), ...theirs.map((each) => each.at)]));
  return boxOf([at.map((feet) => Math.round(feet / step) * step)], around);
}

/** @param {PlayScreen} view */
function drawing({ play, location }) {
  if (chart.asPlayers)
    return board(inWords(), { key: "players", ".drawing": playersDrawing(), ".home": aboutTheParty() });
  const label = `Map of ${location}. Arrow keys move it, and Enter taps its middle. G lists its rooms and doors.`;
  return board(label, {
    key: `dm ${location}`,
    ".drawing": dmDrawing(play, editing.sketch, chart.large),
    ".leastFitted": chart.large ? 0 : READABLE_SCALE,
    ".bounds": wholeMap().map((edge, side) => (side === 2 ? edge + UNDER_THE_TOOLS : edge)),
    ".home": home(),
    ".followed": piece("positions").groups[play.group],
    ".onpick": pick,
    ".onsweep": editing.tool?.drag ? sweep : null,
  });
}

/** @param {PlayScreen} view */
export function mapPanel(view) {
  if (!pieces.has("plan")) return h(".map", { key: "map" });
  const { large, asPlayers } = chart;
  const urgent = asPlayers
    ? "This is all that the players have."
    : (editing.tool?.hint ?? (!piece("positions").placed && UNPLACED));
  /** @type {(name: string, label: string, action: () => void, more?: import("../../dom.js").Attributes) => import("../../dom.js").Child} */
  const tool = (name, label, action, more) => iconButton(name, label, action, { class: "icon", ...more });
  return h(
    ".map",
    { key: "map" },
    drawing(view),
    h(
      ".tools",
      large && [
        button([icon("pen"), "Edit"], edit, { "aria-pressed": Boolean(editing.tool) }),
        tool("scout", "Follow the party", () => theBoard().frame()),
        tool("path", "Show the whole map", () => theBoard().frame(asPlayers ? allKnown() : wholeMap())),
        tool("minus", "Zoom out", () => zoomBy(-1), { "data-repeat": true }),
        tool("plus", "Zoom in", () => zoomBy(1), { "data-repeat": true }),
      ],
      tool("eye", "See as players", seeAsPlayers, { "aria-pressed": asPlayers }),
      tool(large ? "no" : "fit", large ? "Shrink the map" : "Enlarge the map", enlarge),
    ),
    h(
      "p.hint",
      { class: urgent && "urgent", role: "status" },
      h(
        "small",
        urgent || [
          "Tap a room or a square to plan a path.",
          large && h("span.secret", " S secret, L locked, St stuck, ! trap"),
        ],
      ),
      !urgent && h("small", `1 square = ${piece("plan").square_feet} ft`),
    ),
  );
}
