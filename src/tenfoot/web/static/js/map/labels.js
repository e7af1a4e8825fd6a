// A label that the map's edge would cut is moved inside it, or hidden once its middle is out of view.
// From far off, rooms' names that run into each other are hidden too, or they would cover the map.

const [MARGIN, CELL] = [3, 8];

/** How far each has been moved, in pixels. @type {WeakMap<Element, number[]>} */
const shifts = new WeakMap();

/** @type {(start: number, end: number, least: number, most: number) => number} */
function inwards(start, end, least, most) {
  const middle = (start + end) / 2;
  if (middle < least || middle > most) return NaN;
  return Math.round(Math.max(least + MARGIN - start, 0) + Math.min(most - MARGIN - end, 0));
}

/**
 * The places in the list of the boxes that overlap another, to the nearest cell of a grid.
 * @param {(DOMRect | null)[]} boxes
 */
function overlapping(boxes) {
  const [holders, found] = [new Map(), new Set()];
  boxes.forEach((box, index) => {
    if (!box) return;
    const [left, top, right, bottom] = [box.left, box.top, box.right, box.bottom].map((it) => Math.round(it / CELL));
    for (let x = left; x < right; x++)
      for (let y = top; y < bottom; y++) {
        const cell = `${x},${y}`;
        if (holders.has(cell)) found.add(index).add(holders.get(cell));
        else holders.set(cell, index);
      }
  });
  return found;
}

/**
 * @param {HTMLElement} board
 * @param {number} unit Pixels on the screen to each of a label's own.
 */
export function keepWhole(board, unit) {
  const view = board.getBoundingClientRect();
  const labels = /** @type {SVGElement[]} */ ([...board.querySelectorAll(".label")]);
  // All are measured before any is moved, so that the page is laid out once.
  const boxes = labels.map((label) => label.getBoundingClientRect());
  const isFar = board.hasAttribute("data-far");
  const crowded = overlapping(boxes.map((box, index) => (isFar && labels[index].matches(".room") ? box : null)));
  labels.forEach((label, index) => {
    const [{ left, top, right, bottom }, [x, y]] = [boxes[index], shifts.get(label) ?? [0, 0]];
    const needed = [
      inwards(left - x, right - x, view.left, view.right),
      inwards(top - y, bottom - y, view.top, view.bottom),
    ];
    const isOut = crowded.has(index) || needed.some(Number.isNaN);
    const shift = isOut ? [0, 0] : needed;
    shifts.set(label, shift);
    label.style.visibility = isOut ? "hidden" : "";
    label.style.translate = shift.some(Boolean) ? shift.map((pixels) => `${pixels / unit}px`).join(" ") : "";
  });
}
