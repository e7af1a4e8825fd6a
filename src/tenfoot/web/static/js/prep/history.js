// What Undo can go back to. Nothing is ever dropped, and steps are numbered across all histories.

/** @typedef {"undos" | "redos"} Way */

let steps = 0;

/** @template T */
export class History {
  /** @type {{held: T, label: string, step: number}[]} */
  undos = [];
  /** @type {{held: T, label: string, step: number}[]} */
  redos = [];

  /**
   * `held` is about to change. What was undone stays within reach, further back.
   * @param {T} held @param {string} label
   */
  record(held, label) {
    const undone = this.redos.splice(0).reverse();
    const now = { held, label };
    for (const each of undone.length ? [now, ...undone, now] : [now]) this.undos.push({ ...each, step: ++steps });
  }

  /** What to go to from `held`. @param {Way} way @param {T} held */
  turn(way, held) {
    const last = this[way].pop();
    if (last) this[way === "undos" ? "redos" : "undos"].push({ held, label: last.label, step: ++steps });
    return last ? last.held : held;
  }

  /** @param {Way} way */
  latest(way) {
    return this[way].at(-1);
  }
}
