// Traps, locks and other hazards: one of them, the whole list, and making one up.

/** @import { Act, DmHazard, HazardMenu, PlayScreen } from "tenfoot" */

import { choices, closeDialog, dialog, form, section } from "../dialog.js";
import { button, h, redraw } from "../dom.js";
import { sentence } from "../words.js";
import {
  dcField,
  distanceField,
  doerPick,
  dotted,
  entry,
  finder,
  groupField,
  inFeet,
  MOST_LISTED,
  names,
  notListed,
  titled,
} from "./controls.js";
import { ask, game, press, send, stage } from "./game.js";
import { hazardFacts, hazardState } from "./key.js";

/** @param {PlayScreen} view */
export const places = (view) => [...new Set(view.hazards.map((each) => each.place).filter(Boolean))];

/** @param {DmHazard} each */
export const hazardEntry = (each) =>
  entry(
    each.name,
    dotted(sentence(hazardFacts(each)), each.place, hazardState(each)),
    each.kind !== "secret-door" &&
      each.status === "set" &&
      button("They reach it", () => reach(each), { "aria-label": `They reach ${each.name}` }),
    button("More", () => showHazard(each.key), { "aria-label": `More about ${each.name}` }),
  );

/**
 * Those who are set to scout this round get their check.
 * @param {DmHazard} hazard
 */
const reach = ({ key }) =>
  send({ type: "meet-hazard", name: key, group: game.view.play.group, scout: game.view.play.orders.scout ?? [] }).then(
    closeDialog,
  );

export function showHazards() {
  let wanted = "";
  dialog(
    "Hazards",
    () => {
      const { hazards, room_count } = game.view;
      const found = hazards.filter((each) => `${each.name} ${each.place}`.toLowerCase().includes(wanted));
      return [
        hazards.length > 8 &&
          finder("Find a hazard", (text) => {
            wanted = text;
            redraw();
          }),
        h("ul.listed", found.slice(0, MOST_LISTED).map(hazardEntry)),
        notListed(found),
        room_count > 0 && h("small", "Those in other rooms are on those rooms’ cards."),
        choices([["Make one up…", () => makeUp()]]),
      ];
    },
    "wide",
  );
}

/** @param {string} name */
export async function showHazard(name) {
  /** @type {HazardMenu} */
  const { hazard: each, tries } = await ask("/api/play/hazard", name);
  let who = "";
  /** @param {Act} act */
  const attempt = (act) => (act.stage?.type === "task" ? stage({ ...act.stage, who: who ? [who] : [] }) : press(act));
  dialog(each.name, () => [
    h("p", dotted(sentence(hazardFacts(each)), each.place, hazardState(each))),
    each.hazard.note && h("p.key.noted", each.hazard.note),
    each.hazard.say && h("p.aloud", `“${each.hazard.say}”`),
    tries.length > 0 &&
      section(
        "Try it",
        h(
          "span.pick",
          doerPick("Who tries", names(), (name) => {
            who = name;
          }),
        ),
        choices(tries.map((act) => [act.on ? `Call off: ${act.label}` : act.label, () => attempt(act), act.hint])),
      ),
    section(
      "Your say",
      choices([
        each.kind !== "secret-door" && each.status === "set" && ["They reach it", () => reach(each)],
        ["lock", "stuck-door"].includes(each.kind) &&
          each.status === "set" && [
            "It is opened",
            () => send({ type: "set-hazard", name: each.key, status: "open" }),
            "By a key, or from inside",
          ],
        !each.known && ["They find it", () => send({ type: "set-hazard", name: each.key, known: true })],
        ["Change it…", () => overrule(each)],
        game.view.play.mapped && ["Erase it", () => send({ type: "erase-mark", where: each.key }), "If you added it"],
      ]),
    ),
  ]);
}

/** @param {DmHazard} hazard */
function overrule({ key, name, status, known }) {
  form(
    name,
    [
      {
        name: "status",
        label: "It is",
        kind: "select",
        options: titled("set", "jammed", "wrecked", "sprung", "open", "passed"),
        value: status,
      },
      { name: "known", label: "The party knows of it", kind: "check", value: known },
    ],
    (values) => send({ type: "set-hazard", name: key, ...values }),
  );
}

/**
 * @param {string} [name]
 * @returns {(import("../dialog.js").Field | false)[]}
 */
export const hazardFields = (name) => [
  { name: "name", label: "Name", value: name, hint: "Tripwire", required: true },
  {
    name: "kind",
    label: "Kind",
    kind: "select",
    options: titled("trap", "ambush", "secret-door", "lock", "stuck-door", "landmark", "unseen"),
  },
  dcField("dc", "DC to notice or open", "15"),
  dcField("avoid_dc", "DC to avoid springing", "The same"),
  dcField("disable_dc", "DC to disable", "The same"),
  game.view.game.threat && {
    name: "threat",
    label: `${sentence(game.view.words.threat)} when sprung`,
    kind: "number",
    hint: "0",
  },
  { name: "creature", label: "In ambush: what", hint: "goblin" },
  { name: "number", label: "In ambush: how many", hint: "1d4" },
  { name: "say", label: "Read aloud when sprung" },
  { name: "note", label: "Your own note" },
];

/** @param {string} [room] */
export function makeUp(room) {
  form(
    "Make up a hazard",
    [
      ...hazardFields(),
      {
        name: "on",
        label: "It is on",
        kind: "select",
        options: [
          ["path", "The path"],
          ["door", "A door"],
          ["lid", "A lid"],
        ],
      },
      !room && distanceField("ahead", "How far ahead", null, "Right here"),
      { name: "where", label: room ? "Where" : "Or at a place", value: room, suggest: places(game.view) },
      !room && groupField(),
    ],
    ({ ahead, group, ...hazard }) => send({ type: "add-hazard", hazard, group, ahead: inFeet(ahead) }),
    { verb: "Add" },
  );
}
