// Which part of the map is in view, and the fingers or mouse that move it, tap it or draw on it.

/** @typedef {[number, number]} Point */
/**
 * @typedef {object} Hand
 * @property {(at: Point) => void} tap
 * @property {(at: Point | null) => void} hover
 * @property {() => boolean} drags Whether one finger draws, and so leaves panning to two.
 * @property {(from: Point, to: Point, done: boolean) => void} drag
 * @property {() => void} cancel
 * @property {() => void} paint
 */

const STILL_PX = 8;
const MOST_ZOOM = 40;

export class Camera {
  scale = 1;
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  #box = [0, 0, 1, 1];
  #moved = false;
  /** @type {Map<number, Point>} */ #fingers = new Map();
  /** @type {{from: Point, doing: "tap" | "pan" | "draw"} | null} */ #gesture = null;

  /** @param {Hand} hand */
  constructor(hand) {
    this.hand = hand;
  }

  /** Keep the whole `box` in view until the DM moves it. @param {number[]} box @param {Element} element */
  frame(box, element) {
    if (String(box) !== String(this.#box)) this.#moved = false;
    this.#box = box;
    this.width = element.clientWidth;
    this.height = element.clientHeight;
    if (this.#moved) return;
    this.scale = this.#fitting();
    this.x = (this.width - (box[0] + box[2]) * this.scale) / 2;
    this.y = (this.height - (box[1] + box[3]) * this.scale) / 2;
  }

  #fitting() {
    const [west, north, east, south] = this.#box;
    return Math.min(this.width / (east - west), this.height / (south - north)) || 1;
  }

  fit() {
    this.#moved = false;
    this.hand.paint();
  }

  /** @param {number[]} at @returns {Point} */
  onScreen([x, y]) {
    return [x * this.scale + this.x, y * this.scale + this.y];
  }

  /** @param {Point} at @returns {Point} */
  #onMap([x, y]) {
    return [(x - this.x) / this.scale, (y - this.y) / this.scale];
  }

  /** Zoom about a point of the screen, and carry it `to` another. @param {number} by @param {Point} [from] */
  zoom(by, from = [this.width / 2, this.height / 2], to = from) {
    const [x, y] = this.#onMap(from);
    const [west, north, east, south] = this.#box;
    this.scale = within(this.scale * by, this.#fitting() / 2, this.#fitting() * MOST_ZOOM);
    // The middle of the view stays on the map, so it cannot be lost.
    this.x = within(to[0] - x * this.scale, this.width / 2 - east * this.scale, this.width / 2 - west * this.scale);
    this.y = within(to[1] - y * this.scale, this.height / 2 - south * this.scale, this.height / 2 - north * this.scale);
    this.#moved = true;
    this.hand.paint();
  }

  listeners = {
    /** @param {PointerEvent} event */
    onpointerdown: (event) => {
      if (event.button > 1) return;
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      this.#fingers.set(event.pointerId, placeOf(event));
      if (this.#gesture?.doing === "draw") this.hand.cancel();
      this.#gesture = { from: placeOf(event), doing: this.#fingers.size > 1 || event.button ? "pan" : "tap" };
    },
    /** @param {PointerEvent} event */
    onpointermove: (event) => {
      const [at, last, gesture] = [placeOf(event), this.#fingers.get(event.pointerId), this.#gesture];
      if (!last || !gesture) return this.hand.hover(event.pointerType === "touch" ? null : this.#onMap(at));
      if (gesture.doing === "tap") {
        if (apart(at, gesture.from) < STILL_PX) return;
        gesture.doing = this.hand.drags() ? "draw" : "pan";
      }
      this.#fingers.set(event.pointerId, at);
      if (gesture.doing === "draw") return this.hand.drag(this.#onMap(gesture.from), this.#onMap(at), false);
      const other = [...this.#fingers].find(([id]) => id !== event.pointerId)?.[1];
      if (!other) return this.zoom(1, last, at);
      this.zoom(apart(at, other) / (apart(last, other) || 1), between(last, other), between(at, other));
    },
    /** @param {PointerEvent} event */
    onpointerup: (event) => {
      const gesture = this.#gesture;
      if (!this.#fingers.delete(event.pointerId) || this.#fingers.size) return;
      this.#gesture = null;
      if (gesture?.doing === "tap") this.hand.tap(this.#onMap(gesture.from));
      if (gesture?.doing === "draw") this.hand.drag(this.#onMap(gesture.from), this.#onMap(placeOf(event)), true);
    },
    onpointercancel: () => {
      if (this.#gesture?.doing === "draw") this.hand.cancel();
      this.#fingers.clear();
      this.#gesture = null;
    },
    onpointerleave: () => this.hand.hover(null),
    /** @param {WheelEvent} event */
    onwheel: (event) => {
      event.preventDefault();
      const turn = event.deltaY * (event.deltaMode ? 20 : 1) * (event.ctrlKey ? 0.01 : 0.002);
      this.zoom(Math.exp(-within(turn, -0.5, 0.5)), placeOf(event));
    },
  };
}

/** @param {MouseEvent} event @returns {Point} */
function placeOf(event) {
  const { left, top } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** @param {number} value @param {number} least @param {number} most */
export const within = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {number[]} a @param {number[]} b */
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Point} a @param {Point} b @returns {Point} */
const between = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
