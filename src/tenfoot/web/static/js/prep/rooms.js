// The Rooms tab: the list of rooms and levels, the page of the one that is chosen, and what is left to check.

import { button, h, icon } from "../dom.js";
import { checksPanel } from "./checks.js";
import { focusOn, strays } from "./fields.js";
import { adding, bare, keyed, labelOf, nextNumber, rooms } from "./key.js";
import { dungeon, isOpen, openLevel, otherLevels } from "./levels.js";
import { overviewPage } from "./overview.js";
import { askForText } from "./pasting.js";
import { place } from "./results.js";
import { roomPage } from "./room.js";
import { listOf, textOf } from "./tree.js";
import { OVERVIEW, showRoom, troubled, turnTo, view } from "./view.js";

/** @import { Keyed } from "./key.js" */
/** @import { Level } from "./levels.js" */

const MOST_LISTED = 120;
const MOST_OF_ANOTHER_LEVEL = 30;
const MANY = 30;

export function roomsTab() {
  const all = keyed();
  view.room = Math.min(view.room, all.length - 1);
  const isOverview = view.room <= OVERVIEW;
  const page = isOverview ? [!all.length && noRooms(), overviewPage()] : roomPage(rooms.at(view.room));
  return [
    h(
      "nav.room-list",
      { "aria-label": "Rooms" },
      all.length > MANY &&
        h("input", {
          type: "search",
          "aria-label": "Find a room",
          placeholder: "Find a room",
          ".value": view.sought,
          oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => turnTo({ sought: target.value }),
        }),
      h(
        ".levels",
        otherLevels().length
          ? dungeon.levels.map((level) =>
              isOpen(level) ? [h("p.cap.line", place.file.title), openRooms(all)] : shutLevel(level),
            )
          : openRooms(all),
      ),
      h(
        "footer.row",
        button([icon("plus"), "Room"], () => addRoom({ number: nextNumber() }), { "aria-label": "Add a room" }),
        button([icon("text"), all.length ? "Paste more" : "Paste"], () => askForText()),
      ),
    ),
    h(
      "article.page.panel",
      { key: view.room, "aria-label": isOverview ? "The whole level" : labelOf(all[view.room]) },
      strays(),
      page,
    ),
    checksPanel(),
  ];
}

/** @param {object} room */
function addRoom(room) {
  const index = keyed().length;
  place.step("the new room", adding(room));
  showRoom(index);
  focusOn(rooms.at(index, "name"));
}

const noRooms = () =>
  h(
    ".no-rooms",
    h("p.serif", "No rooms yet. Paste an adventure’s text, or write them one at a time."),
    button([icon("text"), "Paste an adventure"], () => askForText(), { class: "main" }),
  );

/** @param {Keyed} room @param {() => unknown} onclick @param {boolean} [current] @param {any} [mark] */
const row = ({ number, name }, onclick, current, mark) =>
  h(
    "li",
    h(
      "button",
      { type: "button", onclick, "aria-current": current ? "true" : null },
      h("span.n", number),
      " ",
      h("span.line.grow", { class: !name && "soft" }, name || "Unnamed"),
      mark,
    ),
  );

/** A long key shows the rooms around the chosen one. @param {Keyed[]} all */
function openRooms(all) {
  const toCheck = new Set(listOf(place.value, "to_check").map((check) => textOf(check, "room")));
  const toMend = new Set(troubled().map(({ room }) => room));
  /** @param {number} index */
  const mark = (index) => {
    const text = toMend.has(index) ? "Mend" : toCheck.has(all[index]?.number) && "Check";
    return text && h("span.tag.ember", icon("warn"), text);
  };
  const sought = all.length > MANY ? view.sought.trim().toLowerCase() : "";
  const found = [...all.keys()].filter((index) => labelOf(all[index]).toLowerCase().includes(sought));
  const half = MOST_LISTED / 2;
  const start = Math.max(
    0,
    Math.min(half * Math.floor(found.indexOf(view.room) / half - 0.5), found.length - MOST_LISTED),
  );
  const end = start + MOST_LISTED;
  const written = new Set(all.map(({ number }) => bare(number)));
  const onMap = sought ? [] : dungeon.on_map.filter(([number]) => !written.has(bare(number))).slice(0, MOST_LISTED);
  /** @param {string} label @param {number} index */
  const jump = (label, index) => h("li", h("button.soft", { type: "button", onclick: () => showRoom(index) }, label));
  return h(
    "ol",
    row({ number: "", name: "Story and goals" }, () => showRoom(OVERVIEW), view.room <= OVERVIEW, mark(OVERVIEW)),
    start > 0 && jump(`${start} earlier…`, found[start - 1]),
    found.slice(start, end).map((index) => row(all[index], () => showRoom(index), index === view.room, mark(index))),
    end < found.length && jump(`${found.length - end} more…`, found[end]),
    onMap.map(([number, name]) =>
      row({ number, name }, () => addRoom({ number, ...(name && { name }) }), false, h("small", "On the map")),
    ),
  );
}

/** @param {Level} level */
const shutLevel = (level) => [
  h("p.cap.line", level.title),
  h(
    "ol",
    level.rooms
      .slice(0, MOST_OF_ANOTHER_LEVEL)
      .map(([number, name], index) => row({ number, name }, () => openLevel(level, index))),
    (!level.rooms.length || level.rooms.length > MOST_OF_ANOTHER_LEVEL) &&
      row({ number: "", name: "Open this level" }, () => openLevel(level)),
  ),
];
