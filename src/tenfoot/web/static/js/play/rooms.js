// Every room, and any one room's card with the DM's hand on it.

/** @import { ExitView, RoomCard, TreasureView } from "tenfoot" */

import { api } from "../api.js";
import { choices, closeDialog, dialog, form, section } from "../dialog.js";
import { button, h, redraw } from "../dom.js";
import { pieces } from "../map/feed.js";
import { distance } from "../words.js";
import { distanceField, dotted, entry, finder, inFeet, MOST_LISTED, notListed } from "./controls.js";
import { ask, game, groupInHand, send, stage } from "./game.js";
import { hazardEntry, makeUp } from "./hazards.js";
import { occupantLine, readAloud, treasureLine } from "./key.js";
import { doorChanges, showPlace } from "./map/places.js";

/** @type {(to: string, distance?: number) => Promise<void>} */
const goTo = (to, distance) => stage({ type: "go", to, distance }).then(closeDialog);

export async function showRooms() {
  // It opens before the list comes, or what is typed meanwhile would be taken for shortcuts.
  /** @type {RoomCard[] | undefined} */
  let rooms;
  let wanted = "";
  const asked = api("/api/rooms");
  const matching = () => (rooms ?? []).filter(({ label }) => label.toLowerCase().includes(wanted));
  dialog(
    "Rooms",
    () => {
      const found = matching();
      const doors = wanted
        ? (pieces.get("fittings")?.doors ?? []).filter(({ name }) => name.toLowerCase().includes(wanted))
        : [];
      /** @param {SubmitEvent & {target: HTMLFormElement}} event */
      async function onsubmit(event) {
        event.preventDefault();
        rooms = await asked;
        if (!event.target.isConnected) return;
        const meant = matching().find(({ number }) => number.toLowerCase() === wanted) ?? matching().at(0);
        return meant ? goTo(meant.number) : doors.length > 0 && showPlace(doors[0].key);
      }
      return [
        h(
          "form",
          { onsubmit },
          finder(game.view.play.mapped ? "Find a room or a door" : "Find a room", (text) => {
            wanted = text;
            redraw();
          }),
        ),
        h(
          "ul.listed",
          found.slice(0, MOST_LISTED).map(({ key, number, label, groups, entered, searched, size }) =>
            entry(
              label,
              dotted(
                groups.length ? `${groups.join(", ")} here` : entered ? "Entered" : "Not yet entered",
                searched && "searched",
                size,
              ),
              button("Read", () => showRoom(key), { "aria-label": `Read ${label}` }),
              !game.view.play.mapped &&
                button("How far…", () => sayHowFar(number, label), { "aria-label": `Say how far ${label} is` }),
              button("Go", () => goTo(number), {
                "aria-label": `Go to ${label}`,
                disabled: groups.includes(game.view.play.group),
              }),
            ),
          ),
          doors.slice(0, MOST_LISTED).map(({ key, name }) =>
            entry(
              name,
              "",
              button("Read", () => showPlace(key), { "aria-label": `Read ${name}` }),
            ),
          ),
        ),
        rooms ? notListed(found) : h("small", "Listing the rooms…"),
      ];
    },
    "wide",
  );
  rooms = await asked;
  redraw();
}

/** @type {(number: string, label: string) => void} */
const sayHowFar = (number, label) =>
  form(
    `Go to ${label}`,
    [{ ...distanceField("far", "How far it is"), required: true }],
    ({ far }) => goTo(number, inFeet(far)),
    { verb: "Choose it" },
  );

/** @param {string} key */
export async function showRoom(key) {
  /** @type {RoomCard} */
  let room = await ask("/api/room", key);
  /** @param {import("tenfoot").Command} command */
  async function change(command) {
    await send(command);
    room = await ask("/api/room", key);
    redraw();
  }
  /** @param {TreasureView} each */
  const treasure = (each) =>
    entry(
      h("span.plain", treasureLine(each)),
      "",
      each.state === "found" &&
        room.groups.length > 0 &&
        button("Take", () => change({ type: "take", what: each.key, group: room.groups[0] }), {
          "aria-label": `Take ${each.name}`,
        }),
      button(each.state === "unfound" ? "They find it" : "Not found", () =>
        change({ type: "set-treasure", what: each.key, room: key, found: each.state === "unfound" }),
      ),
    );
  /** @param {ExitView} each */
  const exit = (each) =>
    entry(
      each.label,
      dotted(
        each.direction,
        distance(each.feet, game.view.words),
        each.door_is.join(", "),
        each.one_way && "one way",
        each.note,
      ),
      each.door && button("Door…", () => showDoor(each), { "aria-label": `Change ${each.door_name}` }),
    );
  dialog(
    room.label,
    () => {
      const { play, groups } = game.view;
      const here = room.groups.includes(play.group);
      /** @type {(title: string, rows: import("../dom.js").Child[]) => import("../dom.js").Child} */
      const part = (title, rows) => rows.length > 0 && section(title, h("ul.listed", rows));
      return [
        h(
          "small",
          dotted(
            room.known_as && `Players know it as “${room.known_as}”`,
            room.size,
            room.shown ? "shown to players" : "not yet shown",
            room.searched && "searched",
          ),
        ),
        readAloud(room.say),
        room.note && h("p.key.noted", room.note),
        choices([
          !here && ["Go there", () => goTo(room.number)],
          ["Show it to players", () => send({ type: "show-room", room: key }), "Its read-aloud text"],
          ["Write in it…", () => write(room)],
          !here && [
            `Put ${groups.length > 1 ? play.group : "the party"} here`,
            () => send({ type: "place-group", where: key, group: groupInHand().name }),
            "No time passes",
          ],
          ["Add a hazard…", () => makeUp(room.number)],
          Boolean(pieces.get("plan")?.rooms[key]) && ["Tasks and map changes…", () => showPlace(key)],
        ]),
        part(
          "Here",
          room.occupants.map((each) =>
            entry(
              h("span.plain", occupantLine(each)),
              "",
              here &&
                each.patrol === null &&
                each.count !== 0 &&
                choices([["Meet them", () => send({ type: "add-patrol", kind: each.creature, group: play.group })]]),
            ),
          ),
        ),
        part("Treasure", room.treasure.map(treasure)),
        part("Hazards", room.hazards.map(hazardEntry)),
        part("Ways out", room.exits.map(exit)),
      ];
    },
    "wide",
  );
}

/** @param {ExitView} exit */
function showDoor({ door, door_name, door_is }) {
  /** @param {ExitView["door_is"][0]} state */
  const is = (state) => door_is.includes(state);
  if (pieces.get("fittings")?.doors.some(({ key }) => key === door)) return showPlace(door);
  dialog(door_name, () =>
    choices(
      doorChanges({
        key: door,
        name: door_name,
        open: is("open"),
        secret: is("secret"),
        locked: is("locked"),
        stuck: is("stuck"),
      }),
    ),
  );
}

/** @param {RoomCard} room */
function write({ key, label, name, known_as, say, note }) {
  form(
    `Write in ${label}`,
    [
      { name: "name", label: "Name, for you alone", value: name },
      { name: "known_as", label: "What players call it", value: known_as },
      { name: "say", label: "Read aloud", kind: "long", value: say },
      { name: "note", label: "Your notes", kind: "long", value: note },
    ],
    ({ name = "", known_as = "", say = "", note = "" }) =>
      send({ type: "write-room", room: key, name, known_as, say, note }),
  );
}
