// A file that the page has open. An edit shows at once, and goes to the server in order.

import { api, notify, Refusal } from "../api.js";
import { pageData, redraw } from "../dom.js";
import { History } from "./history.js";

const RETRY_MS = 1500;
const PAUSE_MS = 2000;

/** The server's outline, with each group as a Map. */
const grown = (outline) =>
  Array.isArray(outline) ? outline.map(grown)
    : outline?.pairs ? new Map(outline.pairs.map(([key, value]) => [key, grown(value)])) : outline;

/** An edit's value, as the server's outline will hold it. */
const held = (value) =>
  Array.isArray(value) ? value.map(held)
    : value?.constructor === Object ? new Map(Object.entries(value).map(([key, each]) => [key, held(each)])) : value == null ? null : String(value);

export const childOf = (parent, key) => (parent instanceof Map ? parent.get(key) : Array.isArray(parent) ? parent[key] : undefined);

function put(parent, key, value) {
  if (parent instanceof Map) parent.set(key, value);
  else parent[key] = value;
  return value;
}

/** Do to the tree what the server is about to do to the text. */
function foresee(tree, { do: action, keys, value, to }) {
  let parent = tree;
  for (const [depth, key] of keys.slice(0, -1).entries()) {
    const child = childOf(parent, key);
    if (child instanceof Object) parent = child;
    else if (action === "remove") return;
    else parent = put(parent, key, typeof keys[depth + 1] === "number" ? [] : new Map());
  }
  const key = keys.at(-1);
  if (action === "set") return put(parent, key, held(value));
  const isGroup = parent instanceof Map;
  const entries = isGroup ? [...parent] : parent;
  const index = isGroup ? entries.findIndex(([each]) => each === key) : key;
  if (index < 0) return;
  if (action === "insert") entries.splice(index, 0, held(value));
  if (action === "remove") entries.splice(index, 1);
  if (action === "move") entries.splice(to, 0, ...entries.splice(index, 1));
  if (action === "unwrap") entries.splice(index, 1, ...(entries[index][1] ?? []));
  if (action === "rename") entries[index][0] = to;
  if (isGroup) {
    parent.clear();
    for (const entry of entries) parent.set(...entry);
  }
}

/** A tree as text. JSON is YAML too, and an object would put numbered keys in an order of its own. */
function written(tree, indent = "") {
  if (!(tree instanceof Object)) return JSON.stringify(tree ?? null);
  const [open, close] = tree instanceof Map ? "{}" : "[]";
  const lines = [...tree.entries()].map(([key, value]) =>
    `\n${indent}  ${tree instanceof Map ? `${JSON.stringify(key)}: ` : ""}${written(value, `${indent}  `)}`);
  return `${open}${lines.join(",")}\n${indent}${close}`;
}

const nameOf = (source) => `${source?.origin}/${source?.name}`;

class PrepFile {
  /** What the server has yet to see: edits, and whole texts. */
  #waiting = [];
  #sending = null;
  #request = null;
  #lastField = null;
  #typedAt = 0;
  /** Each file that was open before, with its last text and its history. */
  #left = new Map();

  constructor(shown) {
    this.kind = shown.file.kind;
    this.#start(shown);
  }

  #start(shown) {
    // `expanded` holds the parts whose further fields are showing, `refused` keys that cannot be used,
    // and `setAside` values that a switch took out of the file and its reverse puts back.
    Object.assign(this, { expanded: new Set(), refused: new Map(), setAside: new Map(), offline: false });
    const { text = shown.file.text, history = new History() } = this.#left.get(nameOf(shown.file.source)) ?? {};
    if (text !== shown.file.text) history.record(text);
    this.history = history;
    this.#lastField = null;
    this.#show(shown);
  }

  #show(shown) {
    this.shown = shown;
    if (this.#waiting.length) return;
    this.text = shown.file.text;
    this.tree = grown(shown.outline);
  }

  get source() { return this.shown.file.source; }

  get busy() { return Boolean(this.#sending); }

  get title() {
    const name = childOf(this.tree, "name");
    return (typeof name === "string" && name.trim()) || this.source?.name || `New ${this.kind}`;
  }

  /** Put another file in this one's place. */
  async take(shown) {
    await this.settled();
    this.#left.set(nameOf(this.source), { text: this.text, history: this.history });
    this.#start(shown);
    await lookAgain();
    // The last odds were those of another file.
    if (analysis.stale) analysis.odds = null;
    redraw();
  }

  /** Edits to one `field` in a row are one step to undo. */
  edit(edits, field) {
    for (const edit of edits) foresee(this.tree, edit);
    this.#queue({ edits, step: this.#isNewStep(field) });
  }

  /** A step to undo is a run of typing on one line. A paste, or a selection replaced, is one of its own. */
  retype(text, caret) {
    const isKey = Math.abs(text.length - this.text.length) === 1;
    const line = text.slice(0, caret).split("\n").length;
    if (performance.now() - this.#typedAt > PAUSE_MS) this.#lastField = null;
    this.#typedAt = performance.now();
    this.text = text;
    this.#queue({ text, step: this.#isNewStep(isKey && `line ${line}`) });
  }

  turn(way) {
    this.#lastField = null;
    this.refused.clear();
    this.#queue({ text: this.history.turn(way, this.text) });
  }

  /** All that the page holds, even with the server down, and a `warning` if that falls short. */
  async exported() {
    while (this.#sending && !this.offline) await this.#request;
    const retyped = this.#waiting.findLastIndex((change) => "text" in change);
    if (!this.#waiting.slice(retyped + 1).some((change) => change.edits.length)) return { text: this.#waiting[retyped]?.text ?? this.text };
    return retyped < 0
      ? { text: `${written(this.tree)}\n`, warning: "Tenfoot is not answering, so the export has your edits, but not the file’s comments or layout." }
      : { text: this.#waiting[retyped].text, warning: "Tenfoot is not answering, so the export has the text as you typed it, but not your later edits in the form." };
  }

  /** Save what the page holds, in a new file or over the `version` given. */
  async keep(over) {
    await this.settled();
    Object.assign(this.shown.file, over ?? { source: null });
    this.#queue({ edits: [] });
    await this.settled();
  }

  async settled() {
    while (this.#sending) await this.#sending;
  }

  #isNewStep(field) {
    const isNew = !field || field !== this.#lastField;
    this.#lastField = field;
    return isNew;
  }

  #queue(change) {
    this.#waiting.push(change);
    this.#sending ??= this.#sendAll();
    redraw();
  }

  async #sendAll() {
    while (this.#waiting.length) {
      await (this.#request = this.#sendOneStep());
      if (this.offline) await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    this.#sending = null;
    redraw();
  }

  async #sendOneStep() {
    const nextStep = this.#waiting.findIndex((change, index) => index && change.step);
    const changes = this.#waiting.slice(0, nextStep < 0 ? 200 : nextStep);
    const before = this.shown;
    const retyped = changes.findLastIndex((change) => "text" in change);
    const file = { ...before.file, text: changes[retyped]?.text ?? before.file.text };
    const edits = changes.slice(retyped + 1).flatMap((change) => change.edits);
    let shown = before;
    try {
      const showOdds = expectOdds();
      const answer = await api("/api/prep/edit", { file, edits, asked: { ...asked(), [this.kind]: "" } });
      shown = answer.shown;
      showOdds(answer.odds);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!this.offline) notify(error.message);
      this.offline = !error.body.error;
      if (this.offline) return redraw();
    }
    if (this.offline) notify();
    this.offline = false;
    this.#waiting.splice(0, changes.length);
    if (changes[0].step && shown.file.text !== before.file.text) this.history.record(before.file.text);
    this.#show(shown);
    if (this.#waiting.length) redraw();
  }
}

export const files = { location: new PrepFile(pageData.location), party: new PrepFile(pageData.party) };

/** `odds` are the last that could be worked out; they are `stale` while a file has mistakes. */
export const analysis = { moves: 1, span: 1, odds: pageData.odds, stale: !pageData.odds, onOdds() {} };

export const asked = () =>
  ({ location: files.location.shown.file.text, party: files.party.shown.file.text, moves: analysis.moves, span: analysis.span });

let newest = 0;

/** An answer that a later question has overtaken is dropped. */
function expectOdds() {
  const mine = ++newest;
  return (odds) => {
    if (mine !== newest) return;
    Object.assign(analysis, { odds: odds ?? analysis.odds, stale: !odds });
    analysis.onOdds();
  };
}

export const allSettled = () => Promise.all(Object.values(files).map((file) => file.settled()));

/** Of the open files, the one with the latest step among its "undos" or its "redos". */
export const nextToTurn = (way) =>
  Object.values(files).filter(({ history }) => history.latest(way)).sort((a, b) => b.history.latest(way) - a.history.latest(way))[0];

export async function lookAgain(part) {
  Object.assign(analysis, part);
  redraw();
  await allSettled();
  const showOdds = expectOdds();
  showOdds(await api("/api/prep/odds", asked()));
  redraw();
}
