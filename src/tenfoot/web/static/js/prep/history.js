// The texts that a file has had. None is ever dropped, and steps are numbered across all files.

let steps = 0;

export class History {
  undos = [];
  redos = [];

  /** `text` is about to change. What was undone stays within reach, further back. */
  record(text) {
    const undone = this.redos.splice(0).reverse().map((each) => each.text);
    for (const each of undone.length ? [text, ...undone, text] : [text]) this.undos.push({ text: each, step: ++steps });
  }

  /** The text to go to from `text`, `way` being "undos" or "redos". */
  turn(way, text) {
    this[way === "undos" ? "redos" : "undos"].push({ text, step: ++steps });
    return this[way].pop().text;
  }

  /** Higher for a later step, and 0 with none. */
  latest(way) { return this[way].at(-1)?.step ?? 0; }
}
