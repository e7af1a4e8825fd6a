// <map-board> shows a drawing in feet, and pans and zooms it by mouse, touch and keys.
//
// `.drawing` is what to show. `.home` is the box to frame until someone moves the view by hand.
// `.followed` is a point that takes the view home again when it moves out of sight.
// `.bounds` is all that there is to see: home is shifted so as to show as little as it can beyond them.
// `.onpick({at, under, menu})` hears of a tap, and the elements under it.
// With `.onsweep(from, to, done)`, a drag draws instead of panning.
// Whatever is drawn with the class `label` is shown whole, or not at all.

/** @import { Box, Point } from "./shapes.js" */

import { h, patch } from "../dom.js";
import { keepWhole } from "./labels.js";

/** @typedef {{at: Point, under: Element[], menu?: boolean}} Pick */
/** @typedef {(from: Point | null, to?: Point, done?: boolean) => unknown} Sweep */

const [LEAST_SCALE, MOST_SCALE, MOST_FITTED] = [0.05, 60, 11];
const [TAP_PIXELS, KEY_PIXELS, ZOOM_STEP] = [6, 60, 1.4];
const [STEADY, MOST_STEADY_FEET] = [0.15, 15];
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, number>} */
const ZOOM_KEYS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

class MapBoard extends HTMLElement {
  #svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  #world = this.#svg.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "g"));
  #resizing = new ResizeObserver(([{ contentRect }]) => this.#resized(contentRect));
  #pointers = new Map();
  /** @type {{at: Point, button: number, dragged: boolean} | null} */
  #press = null;
  #size = [0, 0];
  #unit = 1;
  /** @type {Box | null} */
  #home = null;
  /** Home as it was when it was last framed. @type {Box | null} */
  #framed = null;
  #byHand = false;
  #followed = "";
  #labelsDue = 0;
  centre = [0, 0];
  scale = 5;
  leastFitted = 0;
  /** @type {Box | null} */
  bounds = null;
  /** @type {((pick: Pick) => unknown) | null} */
  onpick = null;
  /** @type {Sweep | null} */
  onsweep = null;

  connectedCallback() {
    this.#svg.setAttribute("aria-hidden", "true");
    this.append(this.#svg);
    this.#resizing.observe(this);
    this.onpointerdown = this.#down;
    this.onpointermove = this.#move;
    this.onpointerup = this.onpointercancel = this.#up;
    this.addEventListener("contextmenu", (event) => event.preventDefault());
    // The click that follows a touch would press whatever a pick has just opened under the finger.
    this.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    this.addEventListener("wheel", this.#wheel, { passive: false });
    addEventListener("keydown", this.#key);
  }

  disconnectedCallback() {
    this.#resizing.disconnect();
    removeEventListener("keydown", this.#key);
  }

  /** @param {import("../dom.js").Child} layers */
  set drawing(layers) {
    patch(this.#world, layers);
    this.#fitLabels();
  }

  #fitLabels() {
    cancelAnimationFrame(this.#labelsDue);
    this.#labelsDue = requestAnimationFrame(() => keepWhole(this, this.#unit));
  }

  /** @param {Box} box */
  set home(box) {
    // A small shift is not worth a jolt to the eye, or drawing everything again.
    const slack = Math.min(STEADY * Math.min(box[3] - box[1], this.#size[1] / this.scale), MOST_STEADY_FEET);
    this.#home = box;
    if (this.#framed?.every((edge, side) => Math.abs(edge - box[side]) <= slack)) return;
    if (!this.#byHand) this.frame();
  }

  /** @param {Point | undefined} at */
  set followed(at) {
    const isOut = at?.some((feet, axis) => Math.abs(feet - this.centre[axis]) * this.scale > this.#size[axis] / 2);
    if (this.#byHand && isOut && String(at) !== this.#followed) this.frame();
    this.#followed = String(at);
  }

  /**
   * Frame a box, or with none go home and follow it again.
   * @param {Box} [box]
   */
  frame(box) {
    this.#byHand = Boolean(box);
    this.#framed = this.#home;
    const [west, north, east, south] = box ?? this.#home ?? [-20, -20, 20, 20];
    const fitted = Math.min(this.#size[0] / (east - west), this.#size[1] / (south - north));
    const [scale, bounds] = [clamp(fitted, this.leastFitted, MOST_FITTED * this.#unit), box ? null : this.bounds];
    const centre = [(west + east) / 2, (north + south) / 2].map((feet, axis) => {
      if (!bounds) return feet;
      const half = Math.min(this.#size[axis] / scale, bounds[axis + 2] - bounds[axis]) / 2;
      return clamp(feet, bounds[axis] + half, bounds[axis + 2] - half);
    });
    this.#show(centre, scale);
  }

  /**
   * The point under `[x, y]`, in pixels from the middle, stays where it is.
   * @param {number} by
   * @param {Point} about
   */
  zoom(by, [x, y] = [0, 0]) {
    const scale = clamp(this.scale * by, LEAST_SCALE, MOST_SCALE);
    const shift = 1 / this.scale - 1 / scale;
    this.#byHand = true;
    this.#show([this.centre[0] + x * shift, this.centre[1] + y * shift], scale);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #pan(x, y) {
    this.#byHand = true;
    this.#show([this.centre[0] - x / this.scale, this.centre[1] - y / this.scale], this.scale);
  }

  /**
   * @param {Point} centre
   * @param {number} scale
   */
  #show(centre, scale) {
    scale = clamp(scale, LEAST_SCALE, MOST_SCALE);
    Object.assign(this, { centre, scale });
    const [x, y] = centre.map((feet, axis) => this.#size[axis] / 2 - feet * scale);
    this.#world.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    // Labels keep their size on the screen, and tokens fill their square until that is too small to read.
    this.style.setProperty("--pin", String(this.#unit / scale));
    this.style.setProperty("--token", String(clamp(0.14, (0.8 * this.#unit) / scale, (1.7 * this.#unit) / scale)));
    this.toggleAttribute("data-far", scale < 2.2 * this.#unit);
    this.#fitLabels();
  }

  /** @param {DOMRectReadOnly} box */
  #resized({ width, height }) {
    this.#size = [width, height];
    this.#unit = parseFloat(getComputedStyle(this).fontSize) / 15;
    if (this.#byHand) this.#show(this.centre, this.scale);
    else this.frame();
  }

  /** @param {MouseEvent} event */
  #fromMiddle({ clientX, clientY }) {
    const { left, top, width, height } = this.getBoundingClientRect();
    return [clientX - left - width / 2, clientY - top - height / 2];
  }

  /** @param {Point} pixels */
  #under([x, y]) {
    const { left, top, width, height } = this.getBoundingClientRect();
    return document.elementsFromPoint(left + width / 2 + x, top + height / 2 + y);
  }

  /** @param {Point} pixels */
  #feet = (pixels) => pixels.map((each, axis) => Math.round(100 * (this.centre[axis] + each / this.scale)) / 100);

  /** @param {PointerEvent} event */
  #down(event) {
    const at = this.#fromMiddle(event);
    this.#pointers.set(event.pointerId, at);
    this.#press = this.#pointers.size === 1 ? { at, button: event.button, dragged: false } : null;
    if (!this.#press) this.onsweep?.(null);
    this.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [was, at, press] = [this.#pointers.get(event.pointerId), this.#fromMiddle(event), this.#press];
    if (press) press.dragged ||= apart(at, press.at) > TAP_PIXELS;
    if (!was || (press && !press.dragged)) return;
    this.#pointers.set(event.pointerId, at);
    const other = [...this.#pointers.values()].find((each) => each !== at);
    if (other) {
      this.#pan((at[0] - was[0]) / 2, (at[1] - was[1]) / 2);
      this.zoom(apart(at, other) / (apart(was, other) || 1), [(at[0] + other[0]) / 2, (at[1] + other[1]) / 2]);
    } else if (this.onsweep && press?.button === 0) this.onsweep(this.#feet(press.at), this.#feet(at), false);
    else this.#pan(at[0] - was[0], at[1] - was[1]);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    this.#press = null;
    this.#pointers.delete(event.pointerId);
    if (!press || event.type === "pointercancel") this.onsweep?.(null);
    else if (!press.dragged)
      this.onpick?.({ at: this.#feet(press.at), under: this.#under(press.at), menu: press.button === 2 });
    else if (press.button === 0) this.onsweep?.(this.#feet(press.at), this.#feet(this.#fromMiddle(event)), true);
  }

  /** @param {WheelEvent} event */
  #wheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.zoom(Math.exp(-clamp(pixels * (event.ctrlKey ? 0.01 : 0.002), -0.5, 0.5)), this.#fromMiddle(event));
  };

  /** @param {KeyboardEvent} event */
  #key = (event) => {
    const [key, target] = [event.key, /** @type {Element} */ (event.target)];
    if (event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest("input, select, textarea, dialog")) return;
    const pixels = event.shiftKey ? 10 : KEY_PIXELS;
    if (key in ARROWS) this.#pan(ARROWS[key][0] * pixels, ARROWS[key][1] * pixels);
    else if (key in ZOOM_KEYS) this.zoom(ZOOM_KEYS[key]);
    else if (key === "Home") this.frame();
    else if (key === "Enter" && target === this) this.onpick?.({ at: this.#feet([0, 0]), under: this.#under([0, 0]) });
    else return;
    event.preventDefault();
  };
}

/** @type {(a: Point, b: Point) => number} */
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

customElements.define("map-board", MapBoard);

export const theBoard = () => /** @type {MapBoard} */ (document.querySelector("map-board"));

/** @param {number} steps */
export const zoomBy = (steps) => theBoard().zoom(ZOOM_STEP ** steps);

/** @type {(label: string, properties: import("../dom.js").Attributes) => import("../dom.js").Child} */
export const board = (label, properties) =>
  h("map-board", { tabindex: 0, role: "application", "aria-label": label, ...properties });
