// The DM's map: everything, with what only the DM knows in violet.

import { h } from "../dom.js";
import { game } from "../game.js";
import { perPiece, pieces } from "./feed.js";
import { layer, light, roomName } from "./known.js";
import { boxOf, corners, door, line, lines, litFirst, middle, outline, path, patterns, pin, stairs, token } from "./shapes.js";

const MOST_CAPTIONS = 12;
const PATCH_FEET = 100;
const LETTER_PIXELS = 7.3;

/** A browser skips a path that is out of view, but not part of one. */
const inPatches = (walls) => [...Map.groupBy(walls, ([x, y]) => `${Math.floor(x / PATCH_FEET)},${Math.floor(y / PATCH_FEET)}`).values()];

const fixtures = perPiece((plan) => {
  const [west, north, east, south] = plan.bounds;
  const floor = outline(plan.floor.length ? plan.floor : [corners(plan.bounds)]);
  const picture = { href: `/api/map/background/${plan.picture}`, x: west, y: north, width: east - west, height: south - north, preserveAspectRatio: "none" };
  return {
    under: h("g", patterns(plan.square_feet), plan.picture ? h("image", picture) : [plan.floor.length > 0 && path("rock", floor), path("unexplored", floor)]),
    over: h("g",
      !plan.picture && path("grid", floor),
      path("water", outline(plan.water)), path("difficult", outline(plan.difficult)), stairs(plan.stairs.map(({ box }) => corners(box))),
      inPatches(plan.walls).map((walls) => path("wall faint", lines(walls))), path("wall mended", lines(plan.mended)),
      path("lamps", plan.lights.map(({ at }) => `M${at}h0`).join(""))),
    names: h("g",
      Object.entries(plan.rooms).map(([key, room]) => roomName(room.middle, room.name, Math.min(9, (room.middle[1] - boxOf(room.shape[0])[1]) * 0.55), { "data-place": key })),
      plan.notes.map(({ at, text }, number) => pin(at, { class: "mark note", "data-note": number }, h("title", text), h("circle", { r: 9 }), h("text", { y: 4.5 }, "i")))),
  };
});

const fitted = perPiece(({ doors, hazards }) => {
  const onDoors = new Set(doors.map((each) => each.key));
  const shown = hazards.filter((each) => !["passed", "wrecked", "open"].includes(each.status) && !onDoors.has(each.where));
  const captions = shown.length <= MOST_CAPTIONS;
  return h("g", shown.map((each) => hazard(each, captions)), doors.map((each) => drawnDoor(each)));
});

const behindSecrets = perPiece((fittings) => h("g", path("behind-secrets", outline(fittings.behind_secrets))));

const drawnDoors = new Map();

/** One door opening must not draw hundreds again. */
function drawnDoor(each) {
  const facts = JSON.stringify(each);
  if (drawnDoors.get(each.key)?.facts !== facts) drawnDoors.set(each.key, { facts, drawn: dmDoor(each) });
  return drawnDoors.get(each.key).drawn;
}

function dmDoor(each) {
  const marks = [each.secret && "S", each.locked && "L", each.stuck && "St", each.trapped && "!"].filter(Boolean).join("");
  const facts = [each.open ? "open" : "shut", each.secret && "secret", each.locked && "locked", each.stuck && "stuck", each.trapped && "trapped"];
  const width = 10 + 9 * marks.length;
  return h("g", { key: each.key, "data-place": each.key },
    h("title", `${each.name}: ${facts.filter(Boolean).join(", ")}`),
    each.faces.map((face) => door(face, each, { class: each.hidden && "hidden" })),
    marks && pin(middle(each.faces[0]), { class: "mark badge-mark" }, h("rect", { x: -width / 2, y: -9.5, width, height: 19, rx: 9.5 }), h("text", { y: 4.5 }, marks)));
}

function hazard({ key, name, at: [x, y], size, known, status, dc }, captions) {
  const state = status === "set" ? (known ? "Found" : "DM only") : status[0].toUpperCase() + status.slice(1);
  return h("g.mark", { key, "data-hazard": key, class: known && "found" },
    h("title", `${name}: ${state}, DC ${dc}`),
    size > 0 && h("rect.square", { x: x - size / 2, y: y - size / 2, width: size, height: size }),
    pin([x, y], {}, path("spikes", "M-10,7l3.3,-14l3.4,14L0,-7l3.3,14L6.7,-7L10,7z", { transform: size ? null : "translate(0 6)" })),
    captions && size > 0 && callout([x + size / 2, y], "caption", [[name, "strong"], [`${state} · DC ${dc}`]]));
}

/** A card beside a point. Each row is [text, tone]. */
function callout(at, kind, rows, [dx, dy] = [14, 0]) {
  const shown = rows.filter((row) => row?.[0]);
  const width = 20 + Math.max(...shown.map(([text, tone]) => text.length * LETTER_PIXELS * (tone ? 1.08 : 0.9)));
  const height = 10 + 18 * shown.length;
  const [x, y] = [dx < 0 ? dx - width : dx, dy - height / 2];
  return pin(at, { class: `callout ${kind}` },
    path("lead", `M0,0L${dx},${dy}`), h("rect", { x, y, width, height, rx: 8 }),
    shown.map(([text, tone], row) => h("text", { x: x + 10, y: y + 19 + 18 * row, class: tone }, text)));
}

function patrol({ id, at, count, text, seen, held, way }) {
  const [from, to] = way.slice(-2);
  const heading = to && (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  return h("g.prowling", { key: id },
    to && [path("way", line(way)), pin(to, {}, path("arrow", "M-8,-6L0,0L-8,6", { transform: `rotate(${heading})` }))],
    token({ kind: "patrol", at, label: count, name: text }),
    pin(at, {}, h("text.strong", { y: 40 }, text), h("text", { y: 56 }, [!seen && "not yet seen", held && "held"].filter(Boolean).join(", "))));
}

function route({ group, now, later }) {
  const whole = [...now, ...later];
  if (!whole.length) return null;
  return h("g.route", { key: group },
    path("under", line(whole)), later.length > 0 && path("later", line(later)), now.length > 0 && path("now", line(now)),
    now.length > 0 && later.length > 0 && pin(now.at(-1), {}, h("circle.halt", { r: 5 })),
    pin(whole.at(-1), {}, h("circle.goal", { r: 8 }), h("circle.halt", { r: 2.5 })));
}

/** The card stands clear of the path, on past its end, unless that is off the map. */
function cost({ now, later, text, moves_text, whole_text }, haste, bounds) {
  const end = later.at(-1) ?? now.at(-1);
  if (!end) return null;
  const [start, share] = [now[0] ?? later[0], (end[0] - bounds[0]) / (bounds[2] - bounds[0])];
  const toTheWest = share > 0.8 || (share > 0.2 && end[0] < start[0]);
  const toTheNorth = end[1] > bounds[1] + 15 && (end[1] < start[1] || end[1] > bounds[3] - 15);
  const rows = [[text, "strong"], haste > 0 && [`+${haste} ${game.view.words.threat}`, "strong cost"], [moves_text], [whole_text.split(":")[0]]];
  return callout(end, "price", rows, [toTheWest ? -36 : 36, toTheNorth ? -46 : 46]);
}

/** `chosen` is the route of the group in hand, and `sketch` what the DM is drawing. */
export function dmDrawing({ routes, chosen, haste, sketch }) {
  const [plan, positions] = [pieces.get("plan"), pieces.get("positions")];
  const { under, over, names } = fixtures(plan);
  const asKnown = (...layers) => h("g", { transform: `translate(${plan.origin})` }, layers);
  return h("g.whole", { key: "dm", class: plan.picture && "pictured" },
    under, behindSecrets(pieces.get("fittings")), asKnown(layer("floor"), light(plan.picture)), over, asKnown(layer("walls")),
    names, fitted(pieces.get("fittings")),
    h("g", routes.map(route)),
    h("g", positions.patrols.map(patrol)),
    h("g", litFirst(positions.tokens).map((each) => token(each, { "data-character": each.kind === "character" && each.name }))),
    chosen && cost(chosen, haste, plan.bounds),
    path("sketch", sketch));
}
