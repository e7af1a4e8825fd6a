// The DM's map: everything, with what only the DM knows in violet.

/** @import { Fittings, MapDoor, MapHazard, MapPatrol, Plan, PlayView, Route, Token } from "tenfoot" */
/** @import { Child } from "../../dom.js" */
/** @import { Point } from "../../map/shapes.js" */

import { h } from "../../dom.js";
import { apart } from "../../map/board.js";
import { perPiece, piece } from "../../map/feed.js";
import { crowding, layer, light, roomName } from "../../map/known.js";
import {
  boxOf,
  corners,
  door,
  line,
  lines,
  middle,
  outline,
  path,
  patterns,
  pin,
  stairs,
  token,
  tokens,
} from "../../map/shapes.js";

const MOST_CAPTIONS = 12;
const AT_ARMS_LENGTH = 7.5;
const PATCH_FEET = 100;
const LETTER_PIXELS = 7.3;
const BESIDE_A_TRAP = 24;
const SPIKES = "M-10,7l3.3,-14l3.4,14L0,-7l3.3,14L6.7,-7L10,7z";
/** Any other hazard is drawn as spikes. @type {Partial<Record<MapHazard["kind"], string>>} */
const LETTERS = { lock: "L", "stuck-door": "St", "secret-door": "S", landmark: "i" };

/**
 * A browser skips a path that is out of view, but not part of one.
 * @param {number[][]} walls
 */
function inPatches(walls) {
  /** @type {Record<string, number[][]>} */
  const patches = {};
  for (const wall of walls) {
    const key = `${Math.floor(wall[0] / PATCH_FEET)},${Math.floor(wall[1] / PATCH_FEET)}`;
    patches[key] ??= [];
    patches[key].push(wall);
  }
  return Object.values(patches);
}

const fixtures = perPiece((/** @type {Plan} */ plan) => {
  const [west, north, east, south] = plan.bounds;
  const floor = outline(plan.floor.length ? plan.floor : [corners(plan.bounds)]);
  const picture = {
    href: `/api/map/background/${plan.picture}`,
    x: west,
    y: north,
    width: east - west,
    height: south - north,
    preserveAspectRatio: "none",
  };
  return {
    under: h(
      "g",
      patterns(plan.square_feet),
      plan.picture ? h("image", picture) : [plan.floor.length > 0 && path("rock", floor), path("unexplored", floor)],
    ),
    over: h(
      "g",
      !plan.picture && path("grid", floor),
      path("water", outline(plan.water)),
      path("difficult", outline(plan.difficult)),
      stairs(plan.stairs.map(({ box }) => corners(box))),
      inPatches(plan.walls).map((walls) => path("wall faint", lines(walls))),
      path("wall mended", lines(plan.mended)),
      path("lamps", plan.lights.map(({ at }) => `M${at}h0`).join("")),
    ),
    names: Object.entries(plan.rooms).map(
      ([
        key,
        {
          name,
          shape,
          middle: [x, y],
        },
      ]) => {
        const at = [x, y - Math.min(9, (y - boxOf(shape[0])[1]) * 0.55)];
        const clear = roomName(at, name, [], { "data-room": key });
        return (/** @type {Token[]} */ all) => {
          const crowd = crowding(at, all);
          return crowd.length ? roomName(at, name, crowd, { "data-room": key }) : clear;
        };
      },
    ),
    notes: h(
      "g",
      plan.notes.map(({ at, text }, number) =>
        pin(
          at,
          { class: "mark note", "data-note": String(number) },
          h("title", text),
          h("circle", { r: 9 }),
          h("text", { y: 4.5 }, "i"),
        ),
      ),
    ),
  };
});

const fitted = perPiece((/** @type {Fittings} */ { doors, hazards }) => {
  const onDoors = new Set(doors.map((each) => each.key));
  const shown = hazards.filter(
    (each) => !["passed", "wrecked", "open"].includes(each.status) && !onDoors.has(each.where),
  );
  const captions = shown.length <= MOST_CAPTIONS;
  return h(
    "g",
    shown.map((each) => hazard(each, captions)),
    doors.map((each) => drawnDoor(each)),
  );
});

const behindSecrets = perPiece((/** @type {Fittings} */ fittings) =>
  h("g", path("behind-secrets", outline(fittings.behind_secrets))),
);

const drawnDoors = new Map();

/**
 * One door opening must not draw hundreds again.
 * @param {MapDoor} each
 * @returns {Child}
 */
function drawnDoor(each) {
  const facts = JSON.stringify(each);
  if (drawnDoors.get(each.key)?.facts !== facts) drawnDoors.set(each.key, { facts, drawn: dmDoor(each) });
  return drawnDoors.get(each.key).drawn;
}

/** @param {MapDoor} each */
function dmDoor(each) {
  const marks = [each.secret && "S", each.locked && "L", each.stuck && "St", each.trapped && "!"]
    .filter(Boolean)
    .join("");
  const facts = [
    each.open ? "open" : "shut",
    each.secret && "secret",
    each.locked && "locked",
    each.stuck && "stuck",
    each.trapped && "trapped",
  ];
  return h(
    "g",
    { key: each.key, "data-door": each.key },
    h("title", `${each.name}: ${facts.filter(Boolean).join(", ")}`),
    each.faces.map((face) => door(face, each, { class: each.hidden && "hidden" })),
    marks && badge(middle(each.faces[0]), marks, "mark"),
  );
}

/** @type {(at: Point, letters: string, kind?: string, aside?: number) => Child} */
function badge(at, letters, kind = "", aside = 0) {
  const width = 10 + 9 * letters.length;
  return pin(
    at,
    { class: `${kind} badge-mark` },
    h("rect", { x: aside - width / 2, y: -9.5, width, height: 19, rx: 9.5 }),
    h("text", { x: aside, y: 4.5 }, letters),
  );
}

/**
 * @param {MapHazard} hazard
 * @param {boolean} captions
 */
function hazard({ key, name, kind, at: [x, y], size, known, status, dc }, captions) {
  const letters = LETTERS[kind];
  const state = status === "set" ? (known ? "Found" : "DM only") : status[0].toUpperCase() + status.slice(1);
  return h(
    "g.mark",
    { key, "data-hazard": key, class: known && "found" },
    h("title", `${name}: ${state}${dc === null ? "" : `, DC ${dc}`}`),
    size > 0 && h("rect.square", { x: x - size / 2, y: y - size / 2, width: size, height: size }),
    letters
      ? badge([x, y], letters, "", size ? 0 : BESIDE_A_TRAP)
      : pin([x, y], {}, path("spikes", SPIKES, { transform: size ? null : "translate(0 6)" })),
    captions && size > 0 && callout([x + size / 2, y], "caption", name),
  );
}

/**
 * A label beside a point.
 * @param {Point} at
 * @param {string} kind
 * @param {string} text
 */
function callout(at, kind, text, [dx, dy] = [10, 0]) {
  const width = 18 + text.length * LETTER_PIXELS;
  const x = dx < 0 ? dx - width : dx;
  return pin(
    at,
    { class: `callout ${kind}` },
    h(
      "g.label",
      h("rect", { x, y: dy - 12, width, height: 24, rx: 6 }),
      h("text", { x: x + width / 2, y: dy + 5 }, text),
    ),
  );
}

/**
 * One that has reached the party stands beside it, where its token is not hidden.
 * @param {MapPatrol} patrol
 * @param {Point[]} party
 */
function patrol({ id, at, count, text, seen, held, way }, party) {
  const [from, to] = way.slice(-2);
  const heading = to && (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  const beside = party.some((each) => apart(each, at) <= AT_ARMS_LENGTH);
  return h(
    "g.prowling",
    { key: id },
    to && [path("way", line(way)), pin(to, {}, path("arrow", "M-8,-6L0,0L-8,6", { transform: `rotate(${heading})` }))],
    token({
      kind: "patrol",
      at,
      label: String(count),
      name: text,
      aside: beside ? [2.6 + piece("positions").tokens.length / 5, 0] : [0, 0],
    }),
    !beside &&
      pin(
        at,
        {},
        h(
          "g.label",
          h("text.strong", { y: 40 }, text),
          h("text", { y: 56 }, [!seen && "not yet seen", held && "held"].filter(Boolean).join(", ")),
        ),
      ),
  );
}

/** @param {Route} route */
function route({ group, now, later }) {
  const whole = [...now, ...later];
  if (!whole.length) return null;
  return h(
    "g.route",
    { key: group },
    path("under", line(whole)),
    later.length > 0 && path("later", line(later)),
    now.length > 0 && path("now", line(now)),
    now.length > 0 && later.length > 0 && pin(now[now.length - 1], {}, h("circle.halt", { r: 5 })),
    pin(whole[whole.length - 1], {}, h("circle.goal", { r: 8 }), h("circle.halt", { r: 2.5 })),
  );
}

/**
 * The label stands back along the path from its end, where it is sure to be on the map.
 * @param {Route} route
 * @param {string} text
 */
function cost({ now, later }, text) {
  const whole = [...now, ...later];
  const [start, end] = [whole[0], whole[whole.length - 1]];
  return end && callout(end, "price", text, [end[0] > start[0] ? -14 : 14, end[1] > start[1] ? 24 : -24]);
}

/**
 * @param {PlayView} play
 * @param {string} sketch What the DM is drawing.
 * @param {boolean} priced Whether there is room for the cost beside the path.
 */
export function dmDrawing({ routes, group, main }, sketch, priced) {
  const chosen = routes.find((each) => each.group === group);
  const [plan, positions] = [piece("plan"), piece("positions")];
  const { under, over, names, notes } = fixtures(plan);
  /** @param {Child[]} layers */
  const asKnown = (...layers) => h("g", { transform: `translate(${plan.origin})` }, layers);
  return h(
    "g.whole",
    { key: "dm", class: plan.picture && "pictured" },
    under,
    behindSecrets(piece("fittings")),
    asKnown(layer("floor"), light(Boolean(plan.picture))),
    over,
    asKnown(layer("walls")),
    h(
      "g",
      names.map((name) => name(positions.tokens)),
    ),
    notes,
    fitted(piece("fittings")),
    h("g", routes.map(route)),
    h(
      "g",
      tokens(positions.tokens, (each) => ({ "data-character": each.kind === "character" && each.name })),
    ),
    h(
      "g",
      positions.patrols.map((each) => patrol(each, Object.values(positions.groups))),
    ),
    priced && chosen && routes.length === 1 && cost(chosen, main.hint ?? ""),
    path("sketch", sketch),
  );
}
