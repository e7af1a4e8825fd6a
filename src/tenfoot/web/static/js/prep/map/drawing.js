// The map as it is drawn: the picture, what is traced on it, and what the players would get.

import { h } from "../../dom.js";

/** @import { Patch, Ruling, Sketch } from "tenfoot" */

/** @param {number[][]} points */
const line = (points) => `M${points.join("L")}`;

/** @param {Patch[]} patches */
const outlines = (patches) => patches.flatMap((each) => each.shape.map((ring) => `${line(ring)}Z`)).join("");

/** @param {Patch} patch @param {number[]} at */
export function holds({ shape }, [x, y]) {
  let inside = false;
  for (const ring of shape) {
    ring.forEach(([x1, y1], index) => {
      const [x0, y0] = ring.at(index - 1) ?? [x1, y1];
      if (y0 > y !== y1 > y && x < x0 + ((y - y0) / (y1 - y0)) * (x1 - x0)) inside = !inside;
    });
  }
  return inside;
}

/** @param {Patch} patch */
export function widthOf({ shape }) {
  const across = shape[0].map(([x]) => x);
  return across.reduce((a, b) => Math.max(a, b)) - across.reduce((a, b) => Math.min(a, b));
}

/**
 * Panning draws many times, so each is built once for a sketch.
 * @template T @param {(sketch: Sketch) => T} build @returns {(sketch: Sketch) => T}
 */
function once(build) {
  const built = new WeakMap();
  return (sketch) => built.get(sketch) ?? built.set(sketch, build(sketch)).get(sketch);
}

/** @param {Sketch} sketch @param {string[]} kinds */
const across = (sketch, ...kinds) =>
  sketch.doorways.flatMap((each) => (kinds.includes(each.kind) ? line(each.ends) : [])).join("");

/** @param {Sketch} sketch */
const walls = (sketch) => sketch.walls.map(([x0, y0, x1, y1]) => `M${x0},${y0}L${x1},${y1}`).join("");

export const traced = once((sketch) => {
  const walled = sketch.patches.filter((each) => !each.pin);
  const kindOf = (/** @type {Patch} */ each) => (each.hidden ? "behind" : each.number ? "filled" : "passage");
  return h("g", [
    ["passage", "filled", "behind"].map((kind) =>
      h("path.floor", { class: kind, d: outlines(walled.filter((each) => kindOf(each) === kind)) }),
    ),
    h("path.walls", { d: walls(sketch) + across(sketch, "wall") }),
    h("path.opening", { d: across(sketch, "open", "stairs") }),
    h("path.jamb", { d: across(sketch, "door") }),
    h("path.leaf", { d: across(sketch, "door") }),
  ]);
});

/** @param {Sketch} sketch @param {number} scale */
export function gridLines({ grid, box }, scale) {
  if (!grid?.drawn) return null;
  const { square, angle, origin } = grid;
  const tile = { id: "found-grid", width: square, height: square, patternUnits: "userSpaceOnUse" };
  return [
    h(
      "pattern",
      { ...tile, patternTransform: `translate(${origin}) rotate(${angle})` },
      h("path.ruled", { d: `M0 ${square}V0H${square}`, "stroke-width": 1.6 / scale }),
    ),
    h("rect", { width: box[2], height: box[3], fill: "url(#found-grid)" }),
  ];
}

/** The shape that is being drawn, where it will snap to. @param {number[][]} points @param {Ruling | null} grid */
export function inHand(points, grid, isRectangle = false, snaps = true) {
  const { square = 1, angle = 0, origin = [0, 0], drawn = false } = grid ?? {};
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  const snap = (/** @type {number} */ value) => (drawn && snaps ? Math.round(value / square) * square : value);
  const upright = points
    .map(([x, y]) => [x - origin[0], y - origin[1]])
    .map(([x, y]) => [snap(x * cos + y * sin), snap(y * cos - x * sin)]);
  const [a, b = a] = upright;
  const corners = isRectangle ? [a, [b[0], a[1]], b, [a[0], b[1]], a] : upright;
  return h(
    "g",
    { transform: `translate(${origin}) rotate(${angle})` },
    h("path.in-hand", { d: line(corners) }),
    h("path.corners", { d: upright.map((at) => `M${at}h0`).join("") }),
  );
}

export const forPlayers = once((sketch) => {
  const seen = sketch.patches.filter((each) => !each.pin && !each.hidden);
  const points = seen.flatMap((each) => each.shape[0]);
  const [west, north, east, south] = points.length
    ? points.reduce(
        ([a, b, c, d], [x, y]) => [Math.min(a, x), Math.min(b, y), Math.max(c, x), Math.max(d, y)],
        [...points[0], ...points[0]],
      )
    : sketch.box;
  const edge = Math.max(east - west, south - north) / 25;
  const viewBox = [west - edge, north - edge, east - west + 2 * edge, south - north + 2 * edge].join(" ");
  return h(
    "svg",
    { viewBox, role: "img", "aria-label": "The players’ map, with no numbers and no secret doors" },
    h("path.rock", { d: outlines(seen) + walls(sketch) }),
    seen.map((each) => h("path.ground", { d: outlines([each]) })),
    h("path.doors", { d: across(sketch, "door") }),
  );
});
