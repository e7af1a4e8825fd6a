// A file that the page has open. An edit shows at once, and goes to the server in order.

import { api, notify, Refusal } from "../api.js";
import { pageData, redraw } from "../dom.js";
import { History } from "./history.js";
import { foresee, grown, textOf, written } from "./tree.js";

/** @import { Edit, Key, Tree } from "./tree.js" */
/** @import { Way } from "./history.js" */
/** @typedef {"location" | "party"} Kind */
/** @typedef {{origin: string, name: string, data?: string}} Source */
/** @typedef {{line: number, message: string, keys?: Key[]}} Mistake */
/** @typedef {{kind: Kind, text: string, source: Source, version: string, named_after: string}} Stored */
/**
 * @typedef {{file: Stored, outline: unknown, mistakes: Mistake[], file_name: string, unsaved: string, conflict:
 *   boolean}} Shown
 */
/** @typedef {{old: string, new: string}} Renumbering */
/**
 * @typedef {{text: string, numbering: Renumbering[]}} Version Its `numbering` is what the map and other levels have
 *   followed.
 */
/**
 * @typedef {{edits?: Edit[], text?: string, step?: string | false, renumbered?: Renumbering[]}} Change `step` names the
 *   step to undo that it starts.
 */

const RETRY_MS = 1500;
const PAUSE_MS = 2000;
const AN_EDIT = "the last edit";

/** @param {Source} source */
export const nameOf = (source) => `${source?.origin}/${source?.name}`;

/** Of several values typed into one field in a row, only the last needs sending. @param {Edit[]} edits */
const lastOfEach = (edits) =>
  edits.filter((edit, index) => {
    const next = edits[index + 1];
    return !(edit.do === "set" && next?.do === "set" && JSON.stringify(edit.keys) === JSON.stringify(next.keys));
  });

/** What leads from one version's numbers to another's. @param {Renumbering[]} from @param {Renumbering[]} to */
function between(from, to) {
  const backwards = from.filter((each) => !to.includes(each)).reverse();
  return [...backwards.map((each) => ({ old: each.new, new: each.old })), ...to.filter((each) => !from.includes(each))];
}

export class PrepFile {
  /** What the server has yet to see. @type {Change[]} */
  #waiting = [];
  /** @type {Promise<void> | null} */
  #sending = null;
  /** @type {Promise<void> | null} */
  #request = null;
  /** @type {string | false | undefined} */
  #lastField;
  #typedAt = 0;
  /** Each file that was open before. @type {Map<string, Version & {history: History<Version>}>} */
  #left = new Map();
  /** The parts whose further fields are showing. @type {Set<string>} */
  expanded = new Set();
  /** Keys that cannot be used, and why. @type {Map<string, string>} */
  refused = new Map();
  /** Values that a switch took out of the file, and that its reverse puts back. @type {Map<string, string>} */
  setAside = new Map();
  /** @type {History<Version>} */
  history = new History();
  /** @type {Tree} */
  tree;
  text = "";
  /** @type {Renumbering[]} */
  #numbering = [];
  /** It rises once the map has followed a room's new number. */
  timesRenumbered = 0;
  offline = false;
  /** Whether its file may still take a new name with its title. */
  #followsTitle = true;

  /** @param {Shown} shown */
  constructor(shown) {
    this.kind = shown.file.kind;
    this.shown = shown;
    this.#show(shown);
  }

  /** @param {Shown} shown */
  #show(shown) {
    this.shown = shown;
    if (!this.#followsTitle) shown.file.named_after = "";
    if (this.#waiting.length) return;
    this.text = shown.file.text;
    this.tree = grown(shown.outline);
  }

  get source() {
    return this.shown.file.source;
  }

  get busy() {
    return Boolean(this.#sending);
  }

  get title() {
    return textOf(this.tree, "name").trim() || this.source?.name || `New ${this.kind}`;
  }

  /** Put another file in this one's place. @param {Shown} shown */
  async take(shown) {
    await this.settled();
    this.#left.set(nameOf(this.source), { text: this.text, numbering: this.#numbering, history: this.history });
    const left = this.#left.get(nameOf(shown.file.source));
    const { text = shown.file.text, numbering = [], history = new History() } = left ?? {};
    if (text !== shown.file.text) history.record({ text, numbering }, "the change from elsewhere");
    this.#numbering = numbering;
    for (const each of [this.expanded, this.refused, this.setAside]) each.clear();
    this.history = history;
    this.#lastField = false;
    this.#followsTitle = true;
    this.#show(shown);
    // The last odds were those of another file.
    analysis.odds = null;
    await lookAgain();
  }

  /** Make it the DM's own, under a name that stays, so that other files and games can refer to it. */
  async own() {
    await this.settled();
    this.#followsTitle = false;
    this.shown.file.named_after = "";
    if (this.source?.origin !== "kept") await this.keep({});
    if (this.shown.unsaved) throw new Refusal(`The ${this.kind} is not saved. ${this.shown.unsaved}`);
    return this.source;
  }

  /**
   * Edits to one `field` in a row are one step to undo.
   * @param {Edit[]} edits @param {{field?: string, label?: string, renumbered?: Renumbering[]}} [how]
   */
  edit(edits, { field, label = AN_EDIT, renumbered } = {}) {
    for (const edit of edits) foresee(this.tree, edit);
    this.#queue({ edits, step: this.#isNewStep(field) && label, renumbered });
  }

  /**
   * A step to undo is a run of typing on one line. A paste, or a selection replaced, is one of its own.
   * @param {string} text @param {number} caret
   */
  retype(text, caret) {
    const isKey = Math.abs(text.length - this.text.length) === 1;
    const line = text.slice(0, caret).split("\n").length;
    if (performance.now() - this.#typedAt > PAUSE_MS) this.#lastField = false;
    this.#typedAt = performance.now();
    this.text = text;
    this.#queue({ text, step: this.#isNewStep(isKey && `line ${line}`) && "the typing" });
  }

  /**
   * One step in which `rewritten` gives the whole new text, or null. If the DM edits meanwhile, it is asked again.
   * @param {string} label @param {(text: string) => Promise<string | null>} rewritten
   */
  async rewrite(label, rewritten) {
    let before, text;
    do {
      await this.settled();
      before = this.shown;
      text = await rewritten(this.text);
    } while (this.busy || this.shown !== before);
    if (text === null || text === this.text) return;
    this.#lastField = false;
    this.#queue({ text, step: label });
    await this.settled();
  }

  /** @param {Way} way */
  turn(way) {
    this.#lastField = false;
    this.refused.clear();
    const { text, numbering } = this.history.turn(way, { text: this.text, numbering: this.#numbering });
    const renumbered = between(this.#numbering, numbering);
    this.#numbering = numbering;
    this.#queue({ text, renumbered });
  }

  /** All that the page holds, even with the server down, and a `warning` if that falls short. */
  async exported() {
    while (this.#sending && !this.offline) await this.#request;
    const retyped = this.#waiting.findLastIndex((change) => "text" in change);
    const text = this.#waiting[retyped]?.text ?? this.text;
    if (!this.#waiting.slice(retyped + 1).some((change) => change.edits?.length)) return { text };
    const lacks = "Tenfoot is not answering, so the export has";
    return retyped < 0
      ? { text: `${written(this.tree)}\n`, warning: `${lacks} your edits, but not the file’s comments or layout.` }
      : { text, warning: `${lacks} the text as you typed it, but not your later edits in the form.` };
  }

  /** Save what the page holds, in a new file, or with `over` in its own. @param {object} [over] */
  async keep(over) {
    await this.settled();
    Object.assign(this.shown.file, over ?? { source: null });
    this.#queue({ edits: [] });
    await this.settled();
  }

  async settled() {
    while (this.#sending) await this.#sending;
  }

  /** @param {string | false} [field] */
  #isNewStep(field) {
    const isNew = !field || field !== this.#lastField;
    this.#lastField = field;
    return isNew;
  }

  /** @param {Change} change */
  #queue(change) {
    this.#waiting.push(change);
    this.#sending ??= this.#sendAll();
    redraw();
  }

  async #sendAll() {
    while (this.#waiting.length) {
      this.#request = this.#sendOneStep();
      await this.#request;
      if (this.offline) await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    this.#sending = null;
    redraw();
  }

  async #sendOneStep() {
    const nextStep = this.#waiting.findIndex((change, index) => index && change.step);
    const changes = this.#waiting.slice(0, nextStep < 0 ? undefined : nextStep);
    const before = this.shown;
    const retyped = changes.findLastIndex((change) => "text" in change);
    const file = { ...before.file, text: changes[retyped]?.text ?? before.file.text };
    const edits = lastOfEach(changes.slice(retyped + 1).flatMap((change) => change.edits ?? []));
    const renumbered = changes.flatMap((change) => change.renumbered ?? []);
    let shown = before;
    try {
      const showOdds = analysis.showing ? expectOdds() : null;
      const answer = await api("/api/prep/edit", {
        file,
        edits,
        renumbered,
        asked: showOdds && { ...asked(), [this.kind]: "" },
      });
      shown = answer.shown;
      showOdds?.(answer.odds);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!this.offline) notify(error.message);
      this.offline = !error.body.error;
      if (this.offline) return redraw();
    }
    if (this.offline) notify();
    this.offline = false;
    this.#waiting.splice(0, changes.length);
    const { step } = changes[0];
    if (step && shown.file.text !== before.file.text) {
      this.history.record({ text: before.file.text, numbering: this.#numbering }, step);
      this.#numbering = [...this.#numbering, ...(changes[0].renumbered ?? [])];
    }
    this.timesRenumbered += renumbered.length;
    this.#show(shown);
    if (this.#waiting.length) redraw();
  }
}

export const files = { location: new PrepFile(pageData.location), party: new PrepFile(pageData.party) };

/**
 * The charts are worked out only while they are `showing`. `odds` are the last that could be; they are
 * `stale` while a file has mistakes.
 * @type {{showing: boolean, moves: number, span: number, odds: any, stale: boolean, onOdds: () => void}}
 */
export const analysis = { showing: false, moves: 1, span: 1, odds: null, stale: false, onOdds() {} };

export const asked = () => ({
  location: files.location.shown.file.text,
  party: files.party.shown.file.text,
  moves: analysis.moves,
  span: analysis.span,
});

let newest = 0;

/** An answer that a later question has overtaken is dropped. */
function expectOdds() {
  const mine = ++newest;
  return (/** @type {unknown} */ odds) => {
    if (mine !== newest) return;
    Object.assign(analysis, { odds: odds ?? analysis.odds, stale: !odds });
    analysis.onOdds();
  };
}

export const allSettled = () => Promise.all(Object.values(files).map((file) => file.settled()));

/** @param {Partial<typeof analysis>} [part] */
export async function lookAgain(part) {
  Object.assign(analysis, part);
  redraw();
  if (!analysis.showing) return;
  await allSettled();
  const showOdds = expectOdds();
  showOdds(await api("/api/prep/odds", asked()));
  redraw();
}
