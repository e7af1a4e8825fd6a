// The map as the server has sent it so far. Each event holds only the pieces that changed.

/** @import { DmMap, RoomName, Tile, Token } from "tenfoot" */
/** @import { Shape } from "./shapes.js" */

import { ride } from "../api.js";

/**
 * There is also each `tile 0,0`. Only the DM has `plan`, `fittings` and `positions`.
 * @typedef {DmMap & {
 *   sheet: {square_feet: number, picture: boolean}, sight: {seen: Shape[], bright: Shape[]}, names: RoomName[], tokens: Token[],
 * }} Pieces
 */

/** @type {{get<Name extends keyof Pieces>(name: Name): Pieces[Name] | undefined} & Map<string, any>} */
export const pieces = new Map();

/**
 * For use once there is a map.
 * @type {<Name extends keyof Pieces>(name: Name) => Pieces[Name]}
 */
export const piece = (name) => pieces.get(/** @type {string} */ (name));

/** @param {string} name */
const isTile = (name) => name.startsWith("tile ");

/** @type {[string, Tile][]} */
let listed = [];

/** Each [key, tile]. It is the same list until a tile changes. */
export const tiles = () => listed;

/** @param {() => void} onChange */
export function followMap(onChange) {
  ride("map", ({ afresh, changed }) => {
    if (afresh) pieces.clear();
    for (const [name, news] of Object.entries(changed)) {
      if (news) pieces.set(name, news);
      else pieces.delete(name);
    }
    if (afresh || Object.keys(changed).some(isTile)) {
      listed = [...pieces].filter(([name]) => isTile(name)).map(([name, tile]) => [name.slice(5), tile]);
    }
    onChange();
  });
}

/**
 * Work something out once for each piece. What is drawn from a piece that has not changed is left alone.
 * @template {object} Piece
 * @template {unknown[]} Rest
 * @template Drawn
 * @param {(piece: Piece, ...rest: Rest) => Drawn} work
 * @returns {(piece: Piece, ...rest: Rest) => Drawn}
 */
export function perPiece(work) {
  const done = new WeakMap();
  return (piece, ...rest) => {
    if (!done.has(piece)) done.set(piece, work(piece, ...rest));
    return done.get(piece);
  };
}
