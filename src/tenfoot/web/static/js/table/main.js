// The DM's screen.

import { h, mount, pageData } from "../dom.js";
import { game, join, onView } from "../game.js";
import { useShortcuts } from "../keys.js";
import { nextRound, runOn, setMarch } from "../orders.js";
import { giveHits, pendingCard, rollTheRest } from "../pending.js";
import { redo, topBar, undo } from "../topbar.js";
import { changeThreat, rollThreat, tray } from "../tray.js";
import { fightPanel, fightRound, foeDown, startFight } from "./fight.js";
import { hazardCards, showHazards } from "./hazards.js";
import { lightsAndTimers, showAdd } from "./lights.js";
import { log } from "./log.js";
import { addNote, callCheck, rollDice, showClock, showGoals, showMenu } from "./menu.js";
import { patrolCards } from "./patrols.js";
import { everyoneSearches } from "./tasks.js";
import { groupInHand, turnPanel } from "./turn.js";

const inPhase = (actions) => (key) => (actions[game.view.phase] ?? actions.otherwise)?.(key);
const exploring = (action) => inPhase({ threat: action, turn: action, replan: action });

const setMoves = exploring((moves) => setMarch(groupInHand(), { moves }));

const showShortcuts = useShortcuts([
  [[" "], "Next minute, or next combat round", inPhase({ fight: () => fightRound(), answer: focusDice, otherwise: nextRound }), "Space"],
  [["r"], "Run until something happens", exploring(() => runOn())],
  [[..."0123456789"], "So many moves, or so many sixes", (key) => (game.view.pending ? giveHits : setMoves)(Number(key)), "0–9"],
  [["s"], "Search the room", exploring(everyoneSearches)],
  [["t"], "Roll the threat step, when it is due", inPhase({ threat: rollThreat })],
  [["a"], "Roll the awaited dice for me", rollTheRest],
  [["+", "="], "Raise threat by 1", () => changeThreat(1)],
  [["-"], "Lower threat by 1", () => changeThreat(-1)],
  [["f"], "Fight the nearest patrol", exploring(() => startFight())],
  [["x"], "A foe falls", inPhase({ fight: foeDown })],
  [["l"], "Add a light or timer", showAdd],
  [["h"], "Hazards", showHazards],
  [["c"], "Call for a check", callCheck],
  [["d"], "Roll dice", rollDice],
  [["n"], "Write a note", addNote],
  [["z", "u", "ctrl+z"], "Undo", undo],
  [["y", "ctrl+y", "ctrl+shift+z"], "Redo", redo],
  [["m"], "Everything else", () => showMenu(showShortcuts)],
]);

function focusDice() {
  (document.querySelector(".pending input") ?? document.querySelector(".pending button")).focus();
}

function screen() {
  const { view } = game;
  const cards = [...patrolCards(view), ...hazardCards(view)].filter(Boolean);
  return [
    topBar(view, { goals: showGoals, clock: showClock, menu: () => showMenu(showShortcuts) }),
    h("main.table-view", { class: view.characters.every((each) => each.light === "dark") && "in-the-dark" },
      h(".col.danger", { "data-cards": Math.min(cards.length, 2) }, tray(view), cards.length > 0 && h(".col.cards", cards)),
      view.pending ? pendingCard(view) : view.fight ? fightPanel(view) : turnPanel(view),
      h("aside.col.side", lightsAndTimers(view), log(view))),
  ];
}

onView((view, before) => {
  if (view.location !== before?.location) document.title = `${view.location} · Tenfoot`;
});
join(pageData);
mount(document.getElementById("page"), screen);
