// The map as the server has sent it so far. Each event holds only the pieces that changed.

/** @import { DmMap, RoomName, Tile, Token } from "tenfoot" */
/** @import { Shape } from "./shapes.js" */

import { ride } from "../api.js";

/**
 * Only the DM has `plan`, `fittings` and `positions`.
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

/** @type {Map<string, Record<string, Tile>>} */
const byColumn = new Map();

/** The tiles of each column, by key. A column is the same object until one of its tiles changes. */
export const columns = () => [...byColumn.values()];

/**
 * @param {string} key
 * @param {Tile | null} tile
 */
function lay(key, tile) {
  const [name] = key.split(",");
  const column = { ...byColumn.get(name) };
  if (tile) column[key] = tile;
  else delete column[key];
  byColumn.set(name, column);
}

/** @param {() => void} onChange */
export function followMap(onChange) {
  ride("map", ({ afresh, changed }) => {
    if (afresh) for (const held of [pieces, byColumn]) held.clear();
    for (const [name, news] of Object.entries(changed)) {
      if (name.startsWith("tile ")) lay(name.slice(5), news);
      else if (news) pieces.set(name, news);
      else pieces.delete(name);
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
