// What the party knows: the ground that it remembers, the light that it sees by, and who stands where.

/** @import { Tile, Token } from "tenfoot" */
/** @import { Attributes, Child } from "../dom.js" */

import { h } from "../dom.js";
import { columns, perPiece, piece } from "./feed.js";
import { boxOf, door, lines, outline, path, patterns, pin, stairs, TOKEN_RADIUS, tokens } from "./shapes.js";

const TILE_FEET = 50;
const NIGHT = "M-1e4,-1e4H1e4V1e4H-1e4z";
const NAME_FEET = { across: 20, down: 13 };
const GLOW_FEET = 22;
const [NEAR_FEET, VIEW_FEET] = [25, 70];

let edition = 0;

/** A tile's part of each layer. Its picture gets a new address each time, since the mask has changed. */
const layersOf = perPiece((/** @type {Tile} */ tile, /** @type {string} */ key) => {
  const [floor, walls] = [outline(tile.floor), lines(tile.walls)];
  const [x, y] = key.split(",").map((number) => Number(number) * TILE_FEET);
  return {
    box: boxOf(tile.floor.flatMap((shape) => shape[0])),
    rock: path("rock", walls, { key }),
    floor: path("explored", floor, { key }),
    grid: path("grid", floor, { key }),
    picture: h("image", {
      key,
      href: `/api/player/map/tiles/${key}?${++edition}`,
      x,
      y,
      width: TILE_FEET + 0.05,
      height: TILE_FEET + 0.05,
    }),
    ground: h(
      "g",
      { key },
      path("water", outline(tile.water)),
      path("difficult", outline(tile.difficult)),
      stairs(tile.stairs),
    ),
    walls: path("wall", walls, { key }),
    doors: h(
      "g",
      { key },
      (tile.doors ?? []).map((each) => door(each.segment, each)),
    ),
  };
});

/** A move changes a tile or two of hundreds, so only their columns are gone through again. */
const stacked = perPiece((/** @type {Record<string, Tile>} */ column) => {
  const each = Object.entries(column).map(([key, tile]) => layersOf(tile, key));
  return { each, box: around(each.map(({ box }) => box)), drawn: new Map() };
});

/** @type {(boxes: number[][]) => number[]} */
const around = (boxes) =>
  [Math.min, Math.min, Math.max, Math.max].map((most, side) => most(...boxes.map((box) => box[side])));

/** @type {(name: Exclude<keyof ReturnType<typeof layersOf>, "box">) => Child} */
export const layer = (name) =>
  h(
    "g",
    columns().map((column) => {
      const { each, drawn } = stacked(column);
      if (!drawn.has(name)) drawn.set(name, h("g", ...each.map((layers) => layers[name])));
      return drawn.get(name);
    }),
  );

/**
 * Over a picture, whatever is not in the light is shaded. Over bare ground, the light is painted.
 * @param {boolean} overPicture
 */
export function light(overPicture) {
  const [seen, bright] = [piece("sight").seen, piece("sight").bright].map(outline);
  const flames = piece("tokens").filter((each) => each.lit);
  /** @type {(kind: string, lit: string) => Child} */
  const shade = (kind, lit) => path(kind, NIGHT + lit, { key: kind });
  return h(
    "g.light",
    overPicture
      ? [shade("night", seen), shade("dusk", bright), path("rim", seen)]
      : [
          path("dim", seen),
          path("bright", bright),
          h("clipPath", { id: "in-bright" }, path("", bright)),
          h(
            "g",
            { "clip-path": "url(#in-bright)" },
            flames.map(({ at: [cx, cy] }) => h("circle.glow", { cx, cy, r: GLOW_FEET })),
          ),
        ],
  );
}

/** @type {(at: number[], all: Token[]) => Token[]} */
export const crowding = ([x, y], all) =>
  all.filter(({ at }) => Math.abs(at[0] - x) < NAME_FEET.across && Math.abs(at[1] - y) < NAME_FEET.down);

/**
 * A name rises clear of the tokens that crowd it. Their size depends on the zoom, which only the style sheet knows.
 * @type {(at: number[], name: string, crowd: Token[], attributes?: Attributes) => Child}
 */
export const roomName = (at, name, crowd, attributes = {}) => {
  const tops = crowd.map(
    (each) =>
      `${each.at[1] - at[1]}px + ${((each.aside?.[1] ?? 0) - 1) * TOKEN_RADIUS}px * var(--token) - 9px * var(--pin)`,
  );
  const style = { translate: `0 min(${["0px", ...tops]})` };
  return h("g", { style }, pin(at, attributes, h("text.room.label", { y: 4 }, name)));
};

export function playersDrawing() {
  const { square_feet, picture } = piece("sheet");
  return h(
    "g",
    { key: "players", class: picture && "pictured" },
    patterns(square_feet),
    picture ? layer("picture") : [layer("rock"), layer("floor")],
    light(picture),
    !picture && layer("grid"),
    layer("ground"),
    layer("walls"),
    layer("doors"),
    piece("names").map(({ at, name }) => roomName(at, name, crowding(at, piece("tokens")))),
    tokens(piece("tokens")),
  );
}

function party() {
  const places = piece("tokens")
    .filter((each) => each.kind === "character")
    .map((each) => each.at);
  return places.length ? places : [[0, 0]];
}

export function allKnown() {
  const box = around([boxOf(party()), ...columns().map((column) => stacked(column).box)]);
  return boxOf([box.slice(0, 2), box.slice(2)], 6);
}

/** The party, and as much of what is known about it as can be read from across a room. */
export function aboutTheParty() {
  // Tokens do not shrink with the map, so groups that are far apart need a wider margin.
  const [west, north, east, south] = boxOf(party());
  const margin = Math.max(NEAR_FEET, 0.3 * Math.max(east - west, south - north));
  const [known, near, far] = [allKnown(), boxOf(party(), margin), boxOf(party(), VIEW_FEET)];
  return known.map((edge, side) =>
    side < 2 ? Math.min(near[side], Math.max(edge, far[side])) : Math.max(near[side], Math.min(edge, far[side])),
  );
}

export function inWords() {
  /** @param {string[]} kinds */
  const named = (kinds) =>
    piece("tokens")
      .filter((each) => kinds.includes(each.kind))
      .map((each) => each.name);
  const [rooms, others] = [piece("names").map((each) => each.name), named(["patrol", "hazard"])];
  return [
    "The party’s map.",
    rooms.length > 0 && `Explored: ${rooms.join(", ")}.`,
    others.length > 0 && `On it: ${others.join(", ")}.`,
    "Arrow keys move it; plus and minus zoom.",
  ]
    .filter(Boolean)
    .join(" ");
}
