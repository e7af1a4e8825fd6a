// The pile of dice: hits together on the left, the rest beside them, sized to whatever room there is.

/** @import { PileView } from "tenfoot" */

import { bar, h, patch } from "./dom.js";
import { counted } from "./words.js";

/** @typedef {{face?: number | null, hit?: boolean, fresh?: boolean, times?: number}} Die */
/** @typedef {Die & {x: number, y: number, size: number, turn: number}} Placed */

const MOST_DRAWN = 120;
const PITCH = 1.3;

/**
 * `roll` is the view's pile. Dice that threat has gained since are drawn as outlines, still to be rolled.
 * @type {(roll: PileView | null, threat: number, resting?: boolean) => import("./dom.js").Child}
 */
export const pile = (roll, threat, resting = false) =>
  h("dice-pile", {
    class: resting && "resting",
    role: "img",
    "aria-label": spoken(roll, threat),
    ".shown": JSON.stringify([roll, threat]),
  });

/**
 * In the pile's place, for a threat that is never rolled.
 * @type {(threat: number, from: number) => import("./dom.js").Child}
 */
export const countdown = (threat, from) =>
  h(".countdown", { role: "img", "aria-label": `${threat} left of ${from}` }, bar(threat / from));

/**
 * @param {PileView | null} roll
 * @param {number} threat
 */
function spoken(roll, threat) {
  if (!roll) return `${counted(threat, "die", "dice")}, not yet rolled`;
  const faces = roll.faces.length && roll.dice <= 20 ? `: ${roll.faces.join(", ")}` : "";
  return `${roll.verdict} on ${counted(roll.dice, "die", "dice")}${faces}`;
}

customElements.define(
  "dice-pile",
  class extends HTMLElement {
    /** @type {[PileView | null, number] | undefined} */
    #shown;
    /** @type {DOMRectReadOnly | undefined} */
    #box;
    #rolls = 0;
    #observer = new ResizeObserver(([{ contentRect }]) => {
      this.#box = contentRect;
      this.#draw();
    });

    connectedCallback() {
      this.#observer.observe(this);
    }

    disconnectedCallback() {
      this.#observer.disconnect();
    }

    /** @param {string} text */
    set shown(text) {
      const shown = JSON.parse(text);
      if (this.#shown && shown[0] && JSON.stringify(shown[0]) !== JSON.stringify(this.#shown[0])) this.#rolls++;
      this.#shown = shown;
      this.#draw();
    }

    #draw() {
      if (!this.#box?.width || !this.#box.height || !this.#shown) return;
      const [roll, threat] = this.#shown;
      const dice = diceOf(roll, threat);
      if (!dice.length) return patch(this, h("p", "No dice yet"));
      const placed =
        dice.length > MOST_DRAWN ? tally(dice, roll, this.#box) : scatter(dice, this.#box, roll?.rolled_in ?? 0);
      // Swapping between two like animations starts it again without rebuilding the dice.
      patch(
        this,
        h(
          "svg",
          { class: this.#rolls && `rolling-${this.#rolls % 2}`, "aria-hidden": true },
          dice.length <= 40 &&
            placed
              .filter((die) => die.hit)
              .map(({ x, y, size }) => h("circle", { cx: x, cy: y, r: size * 1.05, fill: "url(#glow)" })),
          placed.map((die) => drawn(die, roll?.sides)),
        ),
      );
    }
  },
);

/**
 * @param {PileView | null} roll
 * @param {number} threat
 * @returns {Die[]}
 */
function diceOf(roll, threat) {
  const rolled = !roll
    ? []
    : Array.from({ length: roll.faces.length || roll.dice }, (_, index) => {
        const face = roll.faces[index] ?? (index < roll.hits ? roll.hits_on : null);
        return { face, hit: face !== null && face === roll.hits_on };
      });
  const gained = roll?.hits_on === null ? 0 : Math.max(0, threat - rolled.length);
  return [...rolled, ...Array.from({ length: gained }, () => ({ fresh: true }))];
}

/**
 * @param {Die[]} dice
 * @param {DOMRectReadOnly} box
 * @param {number} seed
 */
function scatter(dice, { width, height }, seed) {
  const [hits, rest] = [dice.filter((die) => die.hit), dice.filter((die) => !die.hit)];
  const boost = !rest.length ? 1 : dice.length <= 16 ? 1.45 : dice.length <= 48 ? 1.2 : 1;
  const gap = hits.length && rest.length ? 0.2 : 0;
  const largest = Math.max(Math.min(width, height) * 0.42, Math.min(height, 52));
  let best = { cell: 0, hitColumns: 0, columns: 0, wide: 0 };
  for (let rows = 1; rows <= 14; rows++) {
    const hitColumns = Math.ceil(hits.length / Math.max(1, Math.floor(rows / boost + 0.3)));
    const columns = Math.ceil(rest.length / rows);
    const tall = Math.max(Math.ceil(rest.length / columns) || 0, (Math.ceil(hits.length / hitColumns) || 0) * boost);
    const wide = hitColumns * boost + gap + columns;
    const cell = Math.min(width / wide, height / tall, largest);
    if (cell > best.cell) best = { cell, hitColumns, columns, wide };
  }
  const { cell, hitColumns, columns, wide } = best;
  const left = (width - wide * cell) / 2;
  const loose = dice.length <= 16 ? 1 : 0.5;

  /** @type {(some: Die[], count: number, from: number, pitch: number) => Placed[]} */
  const block = (some, count, from, pitch) =>
    some.map((die, index) => {
      const rows = Math.ceil(some.length / count);
      const full = some.length - (rows - 1) * count;
      const inColumn = index < full * rows ? rows : rows - 1;
      const along = index < full * rows ? index : index - full;
      const [column, row] = [Math.floor(along / inColumn), along % inColumn];
      /** @param {number} salt */
      const wobble = (salt) => Math.sin(seed * 7.1 + index * 12.9898 + salt * 78.233 + from) * loose;
      const spare = Math.min(pitch * 0.25, (height - inColumn * pitch) / 2);
      return {
        ...die,
        x: from + (column + 0.5 + wobble(1) * 0.03) * pitch,
        y:
          height / 2 +
          (row - (inColumn - 1) / 2) * pitch +
          (inColumn === rows ? ((column % 2) - 0.5) * spare * loose : 0),
        size: pitch / PITCH,
        turn: wobble(3) * 16,
      };
    });
  return [
    ...block(hits, hitColumns, left, cell * boost),
    ...block(rest, columns, left + (hitColumns * boost + gap) * cell, cell),
  ];
}

/**
 * Too many to draw: one die for each face, with its count.
 * @param {Die[]} dice
 * @param {PileView | null} roll
 * @param {DOMRectReadOnly} box
 * @returns {Placed[]}
 */
function tally(dice, roll, { width, height }) {
  const kinds = new Map();
  for (const die of dice) {
    const face = die.hit || (roll && roll.sides <= 8) ? die.face : null;
    const key = die.fresh ? "fresh" : face;
    kinds.set(key, { ...die, face, times: (kinds.get(key)?.times ?? 0) + 1 });
  }
  const sorted = [...kinds.values()].sort(
    (a, b) => Number(Boolean(b.hit)) - Number(Boolean(a.hit)) || (b.face ?? 0) - (a.face ?? 0),
  );
  const rows = sorted.length > 3 && width < height * 3 ? 2 : 1;
  const columns = Math.ceil(sorted.length / rows);
  const size = Math.min(width / columns / 1.5, height / rows / 1.7);
  return sorted.map((die, index) => ({
    ...die,
    x: ((index % columns) + 0.5) * (width / columns),
    y: (Math.floor(index / columns) + 0.5) * (height / rows) - size * 0.26,
    size,
    turn: 0,
  }));
}

/**
 * @param {Placed} die
 * @param {number} [sides]
 */
function drawn({ x, y, size, turn, face: shown, hit, fresh, times }, sides) {
  const face = shown ?? 0;
  const ink = hit ? "#fff3dc" : "#2a1a0e";
  const mark =
    sides === 6 && face <= 6
      ? h("use", { href: `#pips${face}`, fill: ink })
      : h("text", { fill: ink, y: face > 99 ? 15 : 21, "font-size": face > 99 ? 42 : 60 }, face);
  return h(
    "g",
    {
      transform: `translate(${x.toFixed(1)} ${y.toFixed(1)}) rotate(${turn.toFixed(0)}) scale(${(size / 100).toFixed(3)})`,
    },
    h(
      "g",
      { class: !fresh && "die" },
      h("use", { href: fresh ? "#die-new" : hit ? "#die-hit" : "#die" }),
      face ? mark : null,
    ),
    times && h("text.times", { y: 104, "font-size": 38 }, `× ${times}`),
  );
}
