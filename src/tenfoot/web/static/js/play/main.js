// The DM's screen. Each panel is drawn from the server's view, and holds no rules.

import { h, mount, redraw } from "../dom.js";
import { followMap } from "../map/feed.js";
import { fitCards, needs } from "./cards.js";
import { addNote, callCheck, rollDice } from "./dice.js";
import { foeDown } from "./fight.js";
import { game, isExploring, join, lookAhead, onView, press, send, stage } from "./game.js";
import { showHazards } from "./hazards.js";
import { useShortcuts } from "./keys.js";
import { lamp, showLights, togglePause } from "./lights.js";
import { editing, useTool } from "./map/editing.js";
import { takeDrops, veil } from "./map/loading.js";
import { chart, edit, enlarge, seeAsPlayers } from "./map/panel.js";
import { showMenu } from "./menu.js";
import { mainButton, pace, pressMain, secondButton } from "./pace.js";
import { party } from "./party.js";
import { rollTheRest, typeDice } from "./pending.js";
import { room } from "./room.js";
import { showRooms } from "./rooms.js";
import { story, toTheNewest } from "./story.js";
import { redo, showRules, topBar, undo } from "./top.js";
import { changeThreat, rollThreat, tray } from "./tray.js";

/** @param {() => unknown} action */
const exploring = (action) => () => isExploring() && action();
/** @param {() => unknown} action */
const onMap = (action) => () => game.view.play.mapped && action();

function backOut() {
  if (editing.tool) useTool(null);
  else if (chart.large) enlarge();
  else if (isExploring()) return stage({ type: "stay" });
}

/** @param {string} digit */
const number = (digit) =>
  game.view.pending ? typeDice(digit) : isExploring() && stage({ type: "pace", moves: Number(digit) });

const showShortcuts = useShortcuts([
  [[" "], "The amber button", () => (game.view.pending ? typeDice("") : pressMain()), "Space"],
  [["r"], "The button above it", exploring(() => press(() => game.view.play.second))],
  [[..."0123456789"], () => (game.view.game.paces ? "So many moves, or real dice" : "Real dice"), number, "0–9"],
  [["escape"], "Stay put, or shrink the map", backOut, "Esc"],
  [["g"], "Every room", showRooms],
  [["s"], "Search here", exploring(() => game.view.play.search && press(game.view.play.search))],
  [
    ["t"],
    () => `Roll the ${game.view.game.threat ? "threat step" : "check"}, when it is due`,
    () => game.view.phase === "threat" && rollThreat(),
  ],
  [["a"], "Roll the awaited dice for me", () => game.view.pending && rollTheRest()],
  [["+", "="], () => game.view.game.threat && "Raise threat by 1", () => changeThreat(1)],
  [["-"], () => game.view.game.threat && "Lower threat by 1", () => changeThreat(-1)],
  [["f"], () => `Fight the nearest ${game.view.words.patrol}`, exploring(() => send({ type: "fight-start" }))],
  [["x"], "A foe falls", () => game.view.phase === "fight" && foeDown()],
  [["l"], "Lights and timers", showLights],
  [["w"], () => game.view.real_time && "Pause or resume real time", () => game.view.real_time && togglePause()],
  [["h"], "Hazards", showHazards],
  [["c"], "Call for a check", callCheck],
  [["d"], "Roll dice", rollDice],
  [["n"], "Write a note", addNote],
  [["z", "u", "ctrl+z"], "Undo", undo],
  [["y", "ctrl+y", "ctrl+shift+z"], "Redo", redo],
  [["b"], "Enlarge or shrink the map", onMap(enlarge)],
  [["e"], "Edit the map", onMap(edit)],
  [["p"], "See the map as players do", onMap(seeAsPlayers)],
  [[], "Move the map. After a tap on it, + and − zoom", null, "Arrows"],
  [["i"], "The rules", showRules],
  [["m"], "Everything else", menu],
]);

function menu() {
  showMenu(showShortcuts);
}

function screen() {
  const { view } = game;
  return [
    topBar(view, menu),
    h(
      "main.play",
      { class: chart.large && view.play.mapped && "large" },
      story(view),
      room(view),
      needs(view),
      h("section.gauges", { "aria-label": "Threat and light" }, tray(view), lamp(view)),
      party(view),
      pace(view),
      secondButton(view),
      mainButton(view),
    ),
    veil(),
  ];
}

function fit() {
  fitCards();
  toTheNewest();
  setTimeout(lookAhead);
}

onView((view, before) => {
  if (view.location !== before.location) document.title = `${view.location} · Tenfoot`;
  if (!view.play.mapped) editing.tool = null;
});
followMap(redraw);
join();
takeDrops();
addEventListener("resize", fit);
mount(/** @type {HTMLElement} */ (document.getElementById("page")), () => {
  requestAnimationFrame(fit);
  return screen();
});
