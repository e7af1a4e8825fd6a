// A label that the map's edge would cut is moved inside it, or hidden once its middle is out of view.

const MARGIN = 3;

/** How far each has been moved, in pixels. @type {WeakMap<Element, number[]>} */
const shifts = new WeakMap();

/** @type {(start: number, end: number, least: number, most: number) => number} */
function inwards(start, end, least, most) {
  const middle = (start + end) / 2;
  if (middle < least || middle > most) return NaN;
  return Math.round(Math.max(least + MARGIN - start, 0) + Math.min(most - MARGIN - end, 0));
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
  labels.forEach((label, index) => {
    const [{ left, top, right, bottom }, [x, y]] = [boxes[index], shifts.get(label) ?? [0, 0]];
    const needed = [
      inwards(left - x, right - x, view.left, view.right),
      inwards(top - y, bottom - y, view.top, view.bottom),
    ];
    const isOut = needed.some(Number.isNaN);
    const shift = isOut ? [0, 0] : needed;
    shifts.set(label, shift);
    label.style.visibility = isOut ? "hidden" : "";
    label.style.translate = shift.some(Boolean) ? shift.map((pixels) => `${pixels / unit}px`).join(" ") : "";
  });
}
