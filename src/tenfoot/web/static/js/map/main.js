// The DM's map page.

import { button, dmOnly, h, icon, iconButton, mount, pageData, redraw, segments } from "../dom.js";
import { game, join, onView, send } from "../game.js";
import { useShortcuts } from "../keys.js";
import { nextRound, plan, runOn } from "../orders.js";
import { rollTheRest } from "../pending.js";
import { fightRound, foeDown } from "../table/fight.js";
import { showAdd, torchButton } from "../table/lights.js";
import { showClock, showGoals, showMenu } from "../table/menu.js";
import { redo, topBar, undo } from "../topbar.js";
import { rollThreat } from "../tray.js";
import { board, theBoard, zoomBy } from "./board.js";
import { dmDrawing } from "./drawing.js";
import { editing, sweep, TOOLS, useTool } from "./editing.js";
import { feed, followMap, pieces } from "./feed.js";
import { aboutTheParty, allKnown, inWords, playersDrawing } from "./known.js";
import { invitation, loading, showAbout, takeDrops } from "./loading.js";
import { findPlace, showHazard, showNote, showPlace } from "./places.js";
import { goTo, groupInHand, routes, setPace, stayPut, takeInHand } from "./planning.js";
import { boxOf } from "./shapes.js";
import { isEditing, side } from "./side.js";

const LARGEST_SHOWN_WHOLE = 320;
const MAP_FOLLOWS_MS = 80;
const [STEP_FEET, AROUND_FEET] = [50, 90];

const UNPLACED = "This map does not say where the party comes in. Tap where it does; players have no map until then.";

let asPlayers = false;

const onMap = (action) => (key) => pieces.size > 0 && action(key);
const exploring = (action) => (key) => ["threat", "turn", "replan"].includes(game.view.phase) && action(key);

function seeAsPlayers() {
  asPlayers = !asPlayers;
  useTool(null);
}

const showShortcuts = useShortcuts([
  [[" "], "Next minute, or next combat round", () => (game.view.phase === "fight" ? fightRound() : exploring(nextRound)()), "Space"],
  [["r"], "Run until something happens", exploring(() => runOn())],
  [[..."123456789"], "So many moves", (key) => setPace({ moves: Number(key) }), "1–9"],
  [["escape"], "Put the tool down, or stay put", () => (editing.tool ? useTool(null) : stayPut()), "Esc"],
  [["g"], "Rooms and doors by name", onMap(findPlace)],
  [["s"], "Tasks where they stand", onMap(() => showPlace("here"))],
  [["e"], "Edit the map", onMap(() => useTool(isEditing() ? null : TOOLS[0]))],
  [["p"], "See as the players do", onMap(seeAsPlayers)],
  [["t"], "Roll the threat step, when it is due", () => game.view.phase === "threat" && rollThreat()],
  [["a"], "Roll the awaited dice for me", rollTheRest],
  [["x"], "A foe falls", () => game.view.phase === "fight" && foeDown()],
  [["l"], "Add a light or timer", showAdd],
  [["z", "u", "ctrl+z"], "Undo", undo],
  [["y", "ctrl+y", "ctrl+shift+z"], "Redo", redo],
  [[], "Move the map; Home goes back", null, "Arrows"],
  [[], "Zoom", null, "+ −"],
  [[], "Tap the middle of the map", null, "Enter"],
]);

/** A door comes before whoever is drawn over it. */
function pick({ at, under, menu }) {
  const [place, hazard, note, character] = ["place", "hazard", "note", "character"].map((kind) =>
    under.map((each) => each.closest(`[data-${kind}]`)).find(Boolean)?.dataset[kind]);
  const { tool } = editing;
  if (tool?.tap && !menu) return tool.tap(at);
  if (!tool && !menu && !pieces.get("positions").placed) return send({ type: "place-group", where: at });
  if (place) return showPlace(place);
  if (hazard) return showHazard(hazard);
  if (note) return showNote(note);
  if (!character) return menu || tool ? showPlace(at) : goTo(at);
  const { group } = game.view.characters.find((each) => each.name === character);
  return group === groupInHand().name ? showPlace("here") : takeInHand(group);
}

const wholeMap = () => {
  const { bounds } = pieces.get("plan");
  return boxOf([bounds.slice(0, 2), bounds.slice(2)], 5);
};

/** A large map is shown about the party, and moves only now and then, so that the DM keeps their bearings. */
function home() {
  const whole = wholeMap();
  if (Math.max(whole[2] - whole[0], 1.4 * (whole[3] - whole[1])) <= LARGEST_SHOWN_WHOLE) return whole;
  const at = pieces.get("positions").groups[groupInHand().name] ?? whole.slice(0, 2);
  const inside = (feet, axis) => Math.max(whole[axis] + AROUND_FEET, Math.min(whole[axis + 2] - AROUND_FEET, feet));
  return boxOf([at.map((feet, axis) => inside(Math.round(feet / STEP_FEET) * STEP_FEET, axis))], AROUND_FEET);
}

function chart(view, all, chosen) {
  if (asPlayers) return board(inWords(), { key: "players", ".drawing": playersDrawing(), ".home": aboutTheParty() });
  const drawing = dmDrawing({ routes: all, chosen, haste: plan.preview?.threat, sketch: editing.sketch });
  const label = `Map of ${view.location}. Arrow keys move it, and Enter taps its middle. G lists its rooms and doors.`;
  return board(label, { key: "dm", ".drawing": drawing, ".home": home(), ".onpick": pick, ".onsweep": editing.tool?.drag ? sweep : null });
}

function torch(view) {
  const lit = view.lights.filter((each) => each.lit);
  const light = lit.find((each) => !each.replaced) ?? lit[0];
  if (!light && view.supplies.torches && view.place_light !== "bright") return torchButton(view);
  return button(light
    ? [icon("flame", "amber"), h("span.line", light.name), light.seconds_left !== null && h("b", light.time_text), light.low && h("span.tag.ember", icon("warn"), "Low")]
    : [icon("flame", "soft"), "Light something"], showAdd, { class: "quiet torch" });
}

const tools = (view) =>
  h(".row.tools",
    segments("Map tool", [[false, [icon("path"), "Plan a path"]], [true, [icon("pen"), "Edit"]]], isEditing(), (edit) => {
      asPlayers = false;
      useTool(edit ? TOOLS[0] : null);
    }),
    h(".row.grow", torch(view)),
    button([icon("eye"), h("span.roomy", "See as players")], seeAsPlayers, { "aria-label": "See as players", "aria-pressed": asPlayers }),
    h(".row.zoom",
      iconButton("scout", "Follow the party", () => theBoard().frame()),
      iconButton("fit", "Show the whole map", () => theBoard().frame(asPlayers ? allKnown() : wholeMap())),
      iconButton("minus", "Zoom out", () => zoomBy(-1), { "data-repeat": true }),
      iconButton("plus", "Zoom in", () => zoomBy(1), { "data-repeat": true })));

function key() {
  const { square_feet, remarks } = pieces.get("plan");
  const swatch = (kind, label) => h("span.row", h("i.swatch", { class: kind }), label);
  const hint = asPlayers ? "This is all that the players have." : editing.tool?.hint ?? (!pieces.get("positions").placed && UNPLACED);
  return h(".row.key",
    hint ? h("p.grow.amber", { role: "status" }, hint) : h(".row.grow.legend",
      swatch("in-bright", "Bright"), swatch("in-dim", "Dim"), swatch("known", "Explored"), swatch("unknown", "Unexplored"),
      dmOnly("DM only: S secret, L locked, St stuck, ! trap")),
    h("span.square-feet", `One square is ${square_feet} ft`),
    button(remarks.length ? `About (${remarks.length})` : "About", showAbout, { class: "quiet", title: "What was read, skipped or guessed" }));
}

function screen() {
  const { view } = game;
  const mapped = pieces.size > 0;
  const all = mapped && !view.pending && !view.fight ? routes() : [];
  const chosen = all.find((route) => route.group === groupInHand().name);
  const veil = loading.reading ? `Reading ${loading.reading}…` : loading.hovering && "Drop it to play on it";
  return [
    topBar(view, { goals: showGoals, clock: showClock, menu: () => showMenu(showShortcuts) }),
    h("main.map-view",
      h("section.panel.map",
        mapped ? [tools(view), chart(view, all, chosen), key()] : (feed.started || !pageData.mapped) && invitation(),
        veil && h("p.veil.serif", { role: "status" }, veil)),
      side(view, chosen)),
  ];
}

// A move's status comes just before its map. Waiting for both draws the page once, and never half moved.
let drawn = null;
let waiting = null;

function drawBoth() {
  clearTimeout(waiting);
  waiting = null;
  redraw();
}

onView((view, before) => {
  if (pieces.size && view.feet_moved !== before.feet_moved) waiting ??= setTimeout(drawBoth, MAP_FOLLOWS_MS);
});
followMap(drawBoth);
join(pageData.view);
takeDrops();
mount(document.getElementById("page"), () => (drawn = waiting ? drawn : screen()));
