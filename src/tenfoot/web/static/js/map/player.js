// The map on the players' screen.

import { h, iconButton, patch } from "../dom.js";
import { board, theBoard, zoomBy } from "./board.js";
import { followMap, pieces } from "./feed.js";
import { aboutTheParty, allKnown, inWords, playersDrawing } from "./known.js";

followMap(() => {
  const section = document.getElementById("player-map");
  if (!section) return;
  section.hidden = !pieces.get("tokens")?.length;
  patch(section, !section.hidden && [
    board(inWords(), { ".drawing": playersDrawing(), ".home": aboutTheParty() }),
    h(".row.zoom",
      iconButton("scout", "Follow the party", () => theBoard().frame()),
      iconButton("fit", "Show all that is explored", () => theBoard().frame(allKnown())),
      iconButton("minus", "Zoom out", () => zoomBy(-1), { "data-repeat": true }),
      iconButton("plus", "Zoom in", () => zoomBy(1), { "data-repeat": true })),
  ]);
});
