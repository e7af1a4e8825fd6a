// The map as the server has sent it so far. Each event holds only the pieces that changed.

import { ride } from "../api.js";

/** `sheet`, `sight`, `names`, `tokens` and each `tile 0,0`. The DM has `plan`, `fittings` and `positions` too. */
export const pieces = new Map();

export const feed = { started: false };

const isTile = (name) => name.startsWith("tile ");

let listed = [];

/** Each [key, tile]. It is the same list until a tile changes. */
export const tiles = () => listed;

export function followMap(onChange) {
  ride("map", ({ afresh, changed }) => {
    if (afresh) pieces.clear();
    for (const [name, piece] of Object.entries(changed)) {
      if (piece) pieces.set(name, piece);
      else pieces.delete(name);
    }
    if (afresh || Object.keys(changed).some(isTile)) {
      listed = [...pieces].filter(([name]) => isTile(name)).map(([name, tile]) => [name.slice(5), tile]);
    }
    feed.started = true;
    onChange();
  });
}

/** Work something out once for each piece. What is drawn from a piece that has not changed is left alone. */
export function perPiece(work) {
  const done = new WeakMap();
  return (piece, ...rest) => {
    if (!done.has(piece)) done.set(piece, work(piece, ...rest));
    return done.get(piece);
  };
}
