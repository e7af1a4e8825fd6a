// The map on the players' screen.

import { h, iconButton } from "../dom.js";
import { board, theBoard, zoomBy } from "../map/board.js";
import { followMap, pieces } from "../map/feed.js";
import { aboutTheParty, allKnown, inWords, playersDrawing } from "../map/known.js";

/** @type {ReturnType<typeof h> | null} */
let drawn = null;

/** The same description until the map changes, so that other news does not draw it again. */
export const map = () => drawn;

/** @param {() => void} onChange */
export function watchMap(onChange) {
  followMap(() => {
    drawn = pieces.get("tokens")?.length ? describe() : null;
    onChange();
  });
}

const describe = () =>
  h(
    "section.player-map",
    board(inWords(), { ".drawing": playersDrawing(), ".home": aboutTheParty() }),
    h(
      ".row.zoom",
      iconButton("scout", "Follow the party", () => theBoard().frame()),
      iconButton("fit", "Show all that is explored", () => theBoard().frame(allKnown())),
      iconButton("minus", "Zoom out", () => zoomBy(-1), { "data-repeat": true }),
      iconButton("plus", "Zoom in", () => zoomBy(1), { "data-repeat": true }),
    ),
  );
