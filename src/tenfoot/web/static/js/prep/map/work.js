// The open location's map: what the server last said of it, and each change to it, one after another.

import { api, notify, Refusal } from "../../api.js";
import { redraw } from "../../dom.js";
import { nameOf } from "../document.js";
import { place } from "../results.js";
import { recordStep } from "../undoing.js";

/** @import { Board, Played, Stroke, Walk } from "tenfoot" */

const DRAWS_AREAS = ["fill", "rectangle", "outline", "pin"];
const MOST_BYTES = 200e6;

export class Work {
  /** @type {Board | null} */ board = null;
  /** @type {Walk[]} */ ways = [];
  /** @type {{share: number, doing: string} | null} */ progress = null;
  problem = "";
  /** @type {Promise<unknown>} */ settled = Promise.resolve();
  #following = "";
  #textAsked = "";
  #busy = 0;

  /** @returns {string} */
  get named() {
    return place.at("map").text || place.at("optional_map").text || "";
  }

  /** @param {string} path @param {Record<string, string>} [more] */
  address(path, more) {
    const { origin, name } = place.file.source ?? {};
    return `${path}?${new URLSearchParams({ origin, name, map: this.board?.map ?? "", ...more })}`;
  }

  /** Catch up when the location, or the map that it names, is another: by Undo, say. */
  follow() {
    const wanted = this.#wanted();
    if (this.#busy) return;
    if (wanted === this.#following) {
      if (this.#textAsked !== place.file.shown.file.version) this.#askHowItPlays();
      return;
    }
    this.#following = wanted;
    this.inTurn(async () => {
      const map = place.file.source && this.named;
      this.problem = "";
      this.board = null;
      try {
        if (map) this.#show(await api(this.address("/api/tracing", { map })));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.problem = error.message;
      }
    });
  }

  /** Take up what another tab has traced, so that no room is given a second time. */
  catchUp() {
    return this.inTurn(async () => {
      const { board } = this;
      // A map that no longer opens says so at the next tap.
      const now = board && (await api(this.address("/api/tracing")).catch(() => null));
      if (now && now.version !== board?.version) this.#show(now);
    });
  }

  #wanted() {
    const { source, timesRenumbered } = place.file;
    return JSON.stringify([nameOf(source), this.named, timesRenumbered]);
  }

  /** Quick taps are taken in order, and none is lost. @param {() => Promise<unknown>} task */
  inTurn(task) {
    this.#busy++;
    const done = this.settled.then(task).finally(() => {
      this.#busy--;
      redraw();
    });
    this.settled = done.catch(() => {});
    return done.then();
  }

  /** @param {Board} board */
  #show(board) {
    this.board = board;
    this.#askHowItPlays();
  }

  /** Lengths, and what the text makes of the doors, take longer than a tap, so they come after it. */
  #askHowItPlays() {
    const { board } = this;
    const { version } = place.file.shown.file;
    this.#textAsked = version;
    if (!board) return;
    api(this.address("/api/tracing/played")).then(
      (/** @type {Played} */ { ways, drawing }) => {
        if (this.board !== board || this.#textAsked !== version) return;
        this.ways = ways;
        board.drawing = drawing ?? board.drawing;
        redraw();
      },
      () => {},
    );
  }

  /** Call it `inTurn`. @param {Stroke} stroke @param {string} label */
  async strike(stroke, label) {
    await place.file.own();
    const before = this.board;
    /** @type {Board} */
    const after = await api(this.address("/api/tracing"), stroke);
    if (after.map !== before?.map) return this.#name(after, label);
    // Until the text has had its say again, the doors that it changed do not flick back to the guess.
    const doorways = after.drawing.doorways.map((each) => {
      const was = before.drawing.doorways.find(({ at }) => String(at) === String(each.at));
      return was && DRAWS_AREAS.includes(stroke.tool) ? was : each;
    });
    this.#show({ ...after, drawing: { ...after.drawing, doorways } });
    this.#following = this.#wanted();
    if (after.version === before.version) return;
    const address = this.address("/api/tracing/restore");
    /** @param {Board} to @param {Board} from */
    const restore = (to, from) => () =>
      this.inTurn(async () => {
        const board = await api(address, { version: to.version, over: from.version });
        if (this.board?.map === board.map) this.#show(board);
      });
    recordStep(label, { undo: restore(before, after), redo: restore(after, before) });
  }

  /** Have the location's file name this map. @param {Board} board @param {string} label */
  async #name(board, label) {
    this.problem = "";
    this.#show(board);
    place.step(label, place.at("map").setting(board.map));
    await place.file.settled();
    this.#following = this.#wanted();
  }

  blank() {
    return this.inTurn(async () => {
      await place.file.own();
      await this.#name(await api(this.address("/api/tracing/blank"), {}), "the blank page");
    });
  }

  /** @param {File} file */
  drop(file) {
    return this.inTurn(async () => {
      try {
        this.#tell({ share: 0, doing: `Reading ${file.name}` });
        notify();
        const meant = nameOf(await place.file.own());
        const board = await this.#send(file);
        if (meant !== nameOf(place.file.source))
          throw new Refusal(`You left that dungeon before “${file.name}” was read. Drop it there again.`);
        await this.#name(board, "the map");
      } finally {
        this.progress = null;
      }
    });
  }

  /** @param {{share: number, doing: string}} progress */
  #tell(progress) {
    this.progress = progress;
    redraw();
  }

  /** @param {File} file @returns {Promise<Board>} */
  async #send(file) {
    const lost = new Refusal(`“${file.name}” did not arrive. Check that Tenfoot is running, and try again.`);
    const fail = () => Promise.reject(lost);
    if (file.size > MOST_BYTES) throw new Refusal(`“${file.name}” is over 200 MB. Save a smaller copy.`);
    const address = this.address("/api/tracing/drop", { file: file.name });
    const response = await fetch(address, { method: "POST", body: file }).catch(fail);
    if (!response.ok || !response.body) throw new Refusal((await response.json().catch(fail)).error);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = ""; ; ) {
      const { value, done } = await reader.read().catch(fail);
      if (done) throw lost;
      const lines = (rest + value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines.map((each) => JSON.parse(each))) {
        if (line.error) throw new Refusal(line.error);
        if (line.board) return line.board;
        this.#tell(line);
      }
    }
  }
}
