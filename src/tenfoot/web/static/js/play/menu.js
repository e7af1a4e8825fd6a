// Everything that is not on the screen itself.

import { choices, dialog, section } from "../dialog.js";
import { dmOnly, h } from "../dom.js";
import { showLinks } from "../links.js";
import { openRecap } from "../recap.js";
import { spaced, withArticle } from "../words.js";
import { showParty, showSplit } from "./characters.js";
import { addNote, callCheck, rollDice } from "./dice.js";
import { showLocations } from "./files.js";
import { game, send } from "./game.js";
import { showGoals, showHaul } from "./goals.js";
import { showHazards } from "./hazards.js";
import { showLights, showSupplies } from "./lights.js";
import { showMap } from "./map/loading.js";
import { showPatrols } from "./patrols.js";
import { showLevers, showSettings } from "./settings.js";
import { showClock } from "./time.js";

/** @param {() => void} showShortcuts */
export function showMenu(showShortcuts) {
  const { view } = game;
  dialog(
    "More",
    () => [
      view.secret && h("p.key.noted", dmOnly(), " ", view.secret),
      section(
        "Dice",
        choices([
          ["Call for a check", callCheck],
          ["Roll dice", rollDice],
          view.can_reroll && ["Roll that again", () => send({ type: "reroll" }), "The log keeps both"],
          ...view.tables.map(
            (name) =>
              /** @type {import("../dialog.js").Choice} */ ([
                `Roll on ${spaced(name)}`,
                () => send({ type: "roll-table", name }),
              ]),
          ),
        ]),
      ),
      section(
        "The place",
        choices([
          ["Hazards", showHazards],
          [`Add or hold ${withArticle(view.words.patrol)}`, showPatrols],
          !view.fight && ["A fight with your own foes", () => send({ type: "fight-start", no_patrol: true })],
          ["Goals", showGoals],
          ["Time", showClock, "Skip ahead, or go to town"],
          [view.play.mapped ? "The map" : "Add a map", showMap],
          ["Another location", showLocations],
        ]),
      ),
      section(
        "The party",
        choices([
          ["Characters and order", showParty],
          [view.groups.length > 1 ? "Groups" : "Split the party", showSplit],
          ["Lights and timers", showLights],
          ["Supplies", showSupplies],
          ["The haul", showHaul, view.haul.length > 0 && `${view.haul.length} taken`],
          ["Write a note", addNote],
        ]),
      ),
      section(
        "The table",
        choices([
          ["Settings", showSettings],
          ["Levers and house rules", showLevers, "Pacing"],
          ["Post, journal and print", openRecap],
          ["Player screen", showLinks],
          ["Prep", () => location.assign("/prep")],
          ["Keyboard shortcuts", showShortcuts],
          ["Your expeditions", () => location.assign("/home")],
        ]),
      ),
    ],
    "wide",
  );
}
