// What the DM's map and the players' are both drawn with. Lengths are in feet, and inside a pin in pixels.

/** @import { Token } from "tenfoot" */
/** @import { Attributes, Child } from "../dom.js" */

import { h } from "../dom.js";

/** @typedef {number[]} Point */
/** @typedef {number[]} Box West, north, east and south. */
/** @typedef {Point[][]} Shape */

/** @type {(points: Point[]) => string} */
export const line = (points) => `M${points.join("L")}`;

/** @type {(segments?: number[][]) => string} */
export const lines = (segments = []) => segments.map(([x0, y0, x1, y1]) => `M${x0},${y0}L${x1},${y1}`).join("");

/** @type {(shapes?: Shape[]) => string} */
export const outline = (shapes = []) => shapes.map((rings) => rings.map((ring) => `${line(ring)}z`).join("")).join("");

/** @type {(box: Box) => Shape} */
export const corners = ([west, north, east, south]) => [
  [
    [west, north],
    [east, north],
    [east, south],
    [west, south],
  ],
];

/** @type {(segment: number[]) => Point} */
export const middle = ([x0, y0, x1, y1]) => [(x0 + x1) / 2, (y0 + y1) / 2];

/** @type {(kind: string, d: string, attributes?: Attributes) => Child} */
export const path = (kind, d, attributes) => d && h("path", { class: kind, d, ...attributes });

/** @param {Point[]} points */
export function boxOf(points, margin = 0) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    [box[0], box[1]] = [Math.min(box[0], x - margin), Math.min(box[1], y - margin)];
    [box[2], box[3]] = [Math.max(box[2], x + margin), Math.max(box[3], y + margin)];
  }
  return box;
}

/**
 * Something at a place that keeps its size on the screen.
 * @type {(at: Point, attributes: Attributes, ...children: Child[]) => Child}
 */
export const pin = (at, attributes, ...children) =>
  h("g", { transform: `translate(${at})`, ...attributes }, h("g.pin", children));

export const TOKEN_RADIUS = 14.5;

const HATCH = [25, 110, 60, 130, -10, 150, 70, 140, 15];

/** @type {(square: number) => Child} */
export const patterns = (square) =>
  h(
    "defs",
    tiling("grid", square, h("path", { d: `M0,${square}V0H${square}` })),
    tiling(
      "rock",
      7.5,
      HATCH.map((angle, n) =>
        h("path", {
          d: "M.3,.5h1.9M.3,1.25h1.9M.3,2h1.9",
          transform: `translate(${(n % 3) * 2.5} ${Math.floor(n / 3) * 2.5}) rotate(${angle} 1.25 1.25)`,
        }),
      ),
    ),
    tiling("rubble", 2.5, h("path", { d: "M.3,1l.4,-.7l.4,.7M1.5,2.2l.35,-.6l.35,.6" })),
    tiling("treads", 1.9, h("path", { d: "M0,.5h1.9" })),
    tiling("risers", 1.9, h("path", { d: "M.5,0v1.9" })),
    h(
      "radialGradient",
      { id: "firelight" },
      h("stop", { "stop-color": "#ffd27c" }),
      h("stop", { offset: 0.45, "stop-color": "#e39a40", "stop-opacity": 0.6 }),
      h("stop", { offset: 1, "stop-color": "#c9873a", "stop-opacity": 0 }),
    ),
  );

/** @type {(id: string, size: number, ...marks: Child[]) => Child} */
const tiling = (id, size, ...marks) =>
  h("pattern", { id, width: size, height: size, patternUnits: "userSpaceOnUse" }, marks);

/**
 * Steps run across the longer side.
 * @type {(shapes?: Shape[]) => Child}
 */
export const stairs = (shapes = []) =>
  shapes.map((shape) => {
    const [west, north, east, south] = boxOf(shape[0]);
    return path(east - west > south - north ? "stairs across" : "stairs", outline([shape]));
  });

/**
 * A door is drawn along the x axis about its middle. An open one stands ajar from its hinge.
 * @param {number[]} segment
 * @param {{kind: string, open: boolean}} door
 * @param {Attributes} [attributes]
 */
export function door(segment, { kind, open }, attributes) {
  const [x0, y0, x1, y1] = segment;
  const half = Math.hypot(x1 - x0, y1 - y0) / 2;
  /** @type {(length: number, more?: Attributes) => Child} */
  const leaf = (length, more) =>
    h("rect.leaf", { x: 0.25 - half, y: -0.8, width: Math.max(0.1, length - 0.5), height: 1.6, rx: 0.2, ...more });
  const transform = `translate(${middle(segment)}) rotate(${(Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI})`;
  return h(
    "g.door",
    { transform, ...attributes, class: [kind, open && "open", attributes?.class].filter(Boolean).join(" ") },
    h("rect.reach", { x: -half, y: -1.8, width: 2 * half, height: 3.6 }),
    open
      ? [
          path("sill", `M${-half},0H${half}`),
          leaf(Math.min(2 * half, 4), { y: -0.45, height: 0.9, transform: `rotate(-65 ${0.6 - half} 0)` }),
        ]
      : kind === "portcullis"
        ? path("bars", `M${0.8 - half},0H${half}`)
        : leaf(2 * half),
  );
}

/** @type {Record<Token["kind"], (token: Token) => Child>} */
const FIGURES = {
  character: ({ lit }) => [lit && h("circle.halo", { r: 17.5 }), h("circle.face", { r: 13 })],
  patrol: () => path("face", "M0,-19L19,0L0,19L-19,0z"),
  hazard: () => path("face", "M0,-15L14,10H-14z"),
  light: ({ lit }) => [
    h("circle.face", { r: 10, class: lit && "lit" }),
    h("use", { href: "#flame", x: -8, y: -8, width: 16, height: 16 }),
  ],
};

/**
 * Scouts, or a second group, step clear of a larger ring of tokens that would hide them.
 * The size of a token in feet depends on the zoom, which only the style sheet knows.
 * @param {Token[]} ring
 * @param {Token[][]} larger
 */
function steppingClear(ring, larger) {
  /** @param {Token[]} other */
  const offset = (other) => ring[0].at.map((feet, axis) => feet - other[0].at[axis]);
  const [nearest] = [...larger].sort((one, other) => Math.hypot(...offset(one)) - Math.hypot(...offset(other)));
  if (!nearest) return undefined;
  const feet = Math.hypot(...offset(nearest));
  const [east, south] = offset(nearest).map((each) => each / feet);
  const radii = ring.flatMap(({ aside: own = [0, 0] }) =>
    nearest.map(({ aside = [0, 0] }) => {
      const [x, y] = [aside[0] - own[0], aside[1] - own[1]];
      const across = x * south - y * east;
      return Math.abs(across) < 2 ? x * east + y * south + Math.sqrt(4 - across ** 2) : 0;
    }),
  );
  const step = `max(0px, ${Math.max(...radii) * TOKEN_RADIUS}px * var(--token) - ${feet}px)`;
  return `calc(${east} * ${step}) calc(${south} * ${step})`;
}

/** @type {(all: Token[], attributesOf?: (each: Token) => Attributes) => Child} */
export function tokens(all, attributesOf) {
  const party = all.filter((each) => each.kind === "character");
  const rings = [...new Set(party.map(({ at }) => String(at)))]
    .map((point) => all.filter(({ at }) => String(at) === point))
    .sort((one, other) => other.length - one.length);
  const steps = new Map(rings.map((ring, rank) => [String(ring[0].at), steppingClear(ring, rings.slice(0, rank))]));
  // A halo lies under its bearer's neighbours.
  return [...all.filter((each) => each.lit), ...all.filter((each) => !each.lit)].map((each) =>
    token(each, { style: { translate: steps.get(String(each.at)) ?? "none" }, ...attributesOf?.(each) }),
  );
}

/** @type {(each: Token, attributes?: Attributes) => Child} */
export const token = (each, attributes) =>
  h(
    "g",
    { transform: `translate(${each.at})`, ...attributes },
    h(
      "g.token",
      { class: each.kind },
      h(
        "g",
        { transform: `translate(${(each.aside ?? [0, 0]).map((radii) => radii * TOKEN_RADIUS)})` },
        h("title", each.name),
        FIGURES[each.kind](each),
        h("text", { y: 5 }, each.label),
      ),
    ),
  );
