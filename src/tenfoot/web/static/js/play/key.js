// A room's words: what is read aloud, and what is for the DM alone.

/** @import { DmHazard, OccupantView, RoomCard, TreasureView } from "tenfoot" */
/** @import { Attributes, Child } from "../dom.js" */

import { dmOnly, h } from "../dom.js";
import { sentence, spaced } from "../words.js";
import { dotted } from "./controls.js";

const LONG_TEXT = 220;

/** A note that was written with no full stop must not run into what follows it. @param {string} [note] */
const asSentence = (note) => note && `${note.replace(/[\p{L}\d)]$/u, "$&.")} `;

/** @type {(text: string, attributes?: Attributes) => Child} */
export const readAloud = (text, attributes) =>
  text && h("p.read", { class: text.length > LONG_TEXT && "long", ...attributes }, h("span.cap", "Read aloud"), text);

/**
 * @param {[string, Child][]} rows Those with nothing in them are left out.
 * @param {Attributes} attributes
 */
export function dmKey(rows, attributes) {
  const filled = rows.filter(([, what]) => what);
  return h(
    ".key",
    attributes,
    dmOnly(),
    filled.length
      ? h(
          "dl",
          filled.map(([term, what]) => [h("dt", term), h("dd", what)]),
        )
      : h("p.soft", "Nothing is written here."),
  );
}

/**
 * @param {RoomCard} room
 * @returns {[string, Child][]}
 */
export function roomRows({ note, occupants, treasure, hazards, exits }) {
  /** @type {<T>(all: T[], line: (each: T) => Child) => Child} */
  const lines = (all, line) => all.length > 0 && all.map((each) => h("p", line(each)));
  /** A door's note is on its lock too. @param {string} note */
  const isNew = (note) => note && !hazards.some((each) => each.hazard.note === note);
  return [
    ["Notes", note],
    ["Here", lines(occupants, occupantLine)],
    ["Treasure", lines(treasure, treasureLine)],
    ["Hazards", lines(hazards, (each) => hazardLine(each))],
    [
      "Ways",
      lines(
        exits.filter((each) => isNew(each.note) || each.hidden),
        (each) => [h("b", each.label), each.hidden && ", by a secret door", ". ", isNew(each.note) && each.note],
      ),
    ],
  ];
}

/** @param {OccupantView} occupant */
export const occupantLine = ({ name, text, attitude, reaction, stats, note }) => [
  h("b", name || text),
  asSentence([name && text, attitude ?? reaction].map((each) => (each ? `, ${each}` : "")).join("")) || ". ",
  note,
  stats && h("span.stat", stats),
];

/** @param {TreasureView} treasure */
export const treasureLine = ({ name, contents, note, dc, locked, state }) => [
  sentence(name),
  contents.length > 0 && `: ${contents.join(", ")}`,
  ". ",
  asSentence(sentence(note)),
  h(
    "span.state",
    dotted(
      state === "unfound" ? `Not found${dc === null ? "" : `, DC ${dc}`}` : h("b.moss", sentence(state)),
      locked && "locked",
    ),
  ),
];

/** @param {DmHazard} hazard */
export function hazardFacts({ kind, hazard }) {
  const dcs = Object.entries({
    DC: hazard.dc,
    avoid: hazard.avoid_dc,
    disable: hazard.disable_dc,
    force: hazard.force_dc,
  });
  return [spaced(kind), ...dcs.filter(([, dc]) => dc != null).map((pair) => pair.join(" "))].join(", ");
}

/** @param {DmHazard} hazard */
export const hazardState = ({ kind, status, known }) => {
  if (status !== "set") return h("b.moss", sentence(status));
  if (kind === "lock" || kind === "stuck-door") return known ? "Still shut" : "Not yet tried";
  return known ? h("b.moss", "Found") : "Not found";
};

/**
 * @param {DmHazard} each
 * @param {boolean} withPlace
 */
export const hazardLine = (each, withPlace = false) => [
  each.name,
  withPlace && each.place && `, ${each.place}`,
  ` (${hazardFacts(each)}). `,
  asSentence(each.hazard.note),
  h("span.state", hazardState(each)),
  each.hazard.stats && h("span.stat", each.hazard.stats),
];
