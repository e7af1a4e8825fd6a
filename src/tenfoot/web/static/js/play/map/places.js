// The menu of a door or an area on the map: what is there, the tasks that it takes, and the DM's hand on it.

/** @import { TaskOffer as Task, MapDoor, MapPlace } from "tenfoot" */
/** @import { Choice } from "../../dialog.js" */

import { api } from "../../api.js";
import { choices, closeDialog, dialog, form, section } from "../../dialog.js";
import { button, h } from "../../dom.js";
import { piece } from "../../map/feed.js";
import { sentence, spaced } from "../../words.js";
import { doerPick, dotted, entry } from "../controls.js";
import { game, groupInHand, send, stage } from "../game.js";
import { showHazard } from "../hazards.js";
import { markHazard, markNote } from "./editing.js";

const FLAGS = /** @type {const} */ ([
  ["secret", "DC to find it"],
  ["locked", "DC to pick it"],
  ["stuck", "DC to force it"],
]);

/** @param {string | number[]} where A key or a point. */
export async function showPlace(where) {
  /** @type {MapPlace} */
  const place = await api("/api/map/place", { where, group: groupInHand().name });
  const door = piece("fittings").doors.find(({ key }) => key === place.key);
  let who = "";
  /** @type {(choice: Task) => Choice} */
  const task = ({ task, target, label, times, long }) => [
    label,
    () => stage({ type: "task", task, target, who: who ? [who] : [], at: place.key }),
    dotted(times.length > 1 ? `${times[0]} for one` : times[0], long && !place.near && "go there first"),
  ];
  dialog(
    place.name,
    () => [
      h("p.soft", place.size_text),
      place.note && h("p.key.noted", place.note),
      h(
        "ul.listed",
        place.hazards.map(({ key, name, kind, dc, known, status, note }) =>
          entry(
            name,
            dotted(
              sentence(spaced(kind)),
              dc !== null && `DC ${dc}`,
              status === "set" ? !known && "not found" : status,
              note,
            ),
            button("More", () => showHazard(key), { "aria-label": `More about ${name}` }),
          ),
        ),
      ),
      section(
        "Tasks",
        h(
          ".row",
          h(
            "span.pick.grow",
            doerPick("Who does it", groupInHand().members, (name) => {
              who = name;
            }),
          ),
          button(door ? "Go to the door" : "Go there", () => stage({ type: "go", to: place.key }).then(closeDialog), {
            class: !place.near && "main",
          }),
        ),
        choices(place.choices.map(task)),
      ),
      section("Change it", choices(door ? [...doorChanges(door), ...leafChanges(door)] : areaChanges(place))),
    ],
    "wide",
  );
}

/**
 * @param {Pick<MapDoor, "key" | "name" | "open" | "secret" | "locked" | "stuck">} door
 * @returns {Choice[]}
 */
export function doorChanges(door) {
  /** @param {object} fields */
  const change = (fields) => send({ type: "set-door", door: door.key, ...fields });
  /** @type {(flag: typeof FLAGS[number]) => Choice} */
  const turned = ([flag, label]) =>
    door[flag]
      ? [`Not ${flag}`, () => change({ [flag]: false })]
      : !game.view.game.dcs
        ? [`Make it ${flag}`, () => change({ [flag]: true })]
        : [
            `Make it ${flag}…`,
            () =>
              form(`${door.name}: ${flag}`, [{ name: "dc", label, kind: "number", hint: "15" }], ({ dc }) =>
                change({ [flag]: true, dc }),
              ),
          ];
  return [[door.open ? "Shut it" : "Open it", () => change({ open: !door.open })], ...FLAGS.map(turned)];
}

/** @type {(door: MapDoor) => Choice[]} */
const leafChanges = ({ key, kind: now }) => [
  ["Add a trap…", () => markHazard(key)],
  .../** @type {const} */ (["door", "portcullis", "window"])
    .filter((kind) => kind !== now)
    .map((kind) => /** @type {Choice} */ ([`It is a ${kind}`, () => send({ type: "set-door", door: key, kind })])),
];

/** @type {(place: MapPlace) => Choice[]} */
const areaChanges = ({ key, at }) => [
  [
    `Put ${game.view.groups.length > 1 ? groupInHand().name : "the party"} here`,
    () => send({ type: "place-group", where: key, group: groupInHand().name }),
  ],
  ["Reveal it", () => send({ type: "show-area", area: key })],
  ["Hide it", () => send({ type: "show-area", area: key, hide: true })],
  ["Difficult ground", () => send({ type: "mark-difficult", area: key })],
  ["Add a trap…", () => markHazard(key)],
  ["Add a note…", () => markNote(at)],
];

/** @param {number} number */
export function showNote(number) {
  const { at, text } = piece("plan").notes[number];
  dialog("A note", () => [h("p.key.noted", text), choices([["Go there", () => stage({ type: "go", point: at })]])]);
}
