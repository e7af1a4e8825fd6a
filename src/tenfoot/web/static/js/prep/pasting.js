// Bringing in an adventure's text or a table, as a new dungeon or into the open one.

import { api, Refusal } from "../api.js";
import { dialog, section } from "../dialog.js";
import { button, h, icon, redraw } from "../dom.js";
import { counted } from "../words.js";
import { files } from "./document.js";
import { PASTED, picker } from "./dropping.js";
import { indexOf, keyed } from "./key.js";
import { openText } from "./shelf.js";
import { showRoom, turnTo } from "./view.js";

/** @typedef {{title: string, rooms: number, first: string[]}} Heading */
/** @typedef {{text: string | null, headings: Heading[], under: string, summary: string, room: string}} Pasted */
/**
 * @typedef {object} Asking
 * @property {File} [file] Text that is here already.
 * @property {boolean} [table]
 * @property {Record<string, string | undefined>} [fresh] It makes a new dungeon, with these keys set.
 * @property {() => unknown} [done] Called when the text is in.
 */

/**
 * The last text whose rooms were found under a heading, so that the DM can pick another.
 * @type {{again: (() => void) | null}}
 */
export const lastPaste = { again: null };

/**
 * Text that comes for a `fresh` dungeon is read at once, and the dialog stays only for a question.
 * @param {Asking} asking
 */
export function askForText({ file, table = false, fresh, done } = {}) {
  /** @type {{text: string, name: string, problem: string, busy: boolean, headings: Heading[], isNew: boolean}} */
  const paste = { text: "", name: "", problem: "", busy: false, headings: [], isNew: Boolean(fresh) };
  /** @type {() => void} */
  let close;

  /** @param {() => Promise<unknown>} work */
  async function attempt(work) {
    if (paste.busy) return;
    Object.assign(paste, { busy: true, problem: "" });
    redraw();
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      paste.problem = error.message;
    } finally {
      paste.busy = false;
      redraw();
    }
  }

  /** @param {File} chosen */
  async function read(chosen) {
    paste.text = await api(`/api/prep/text?${new URLSearchParams({ name: chosen.name })}`, chosen);
    paste.name = chosen.name === PASTED ? "" : chosen.name.replace(/\.\w+$/, "");
    paste.headings = [];
  }

  /** @param {boolean} isNew */
  async function bring(isNew, under = "") {
    paste.isNew = isNew;
    /** @type {Pasted} */
    let found = { text: null, headings: [], under, summary: "", room: "" };
    /** @param {string} [into] */
    async function imported(into) {
      found = await api("/api/prep/paste", { text: paste.text, name: paste.name, table, under, into });
      return found.text;
    }
    if (isNew) await imported();
    else await files.location.rewrite("the paste", imported);
    paste.headings = found.headings;
    if (found.text === null) return;
    if (isNew) await openText(found.text, fresh);
    lastPaste.again = isNew && found.under && found.headings.length > 1 ? show : null;
    close();
    turnTo({
      pasted: found.summary,
      sought: "",
      tab: found.room || (keyed().length && !found.summary.includes("table")) ? "rooms" : "encounters",
    });
    if (found.room) showRoom(indexOf(found.room));
    done?.();
  }

  /** @param {boolean} isNew @param {string} label @param {boolean} isMain */
  const action = (isNew, label, isMain) =>
    button(label, () => attempt(() => bring(isNew)), {
      class: isMain && "main",
      disabled: paste.busy || !paste.text.trim(),
    });

  function show() {
    const isBundled = files.location.source?.origin === "bundled";
    close = dialog(
      table ? "Paste a table" : "Paste an adventure",
      () => [
        paste.headings.length > 0 &&
          section(
            "These rooms have no numbers. Which heading holds them?",
            h(
              ".long-choices",
              h(
                ".choices",
                paste.headings.map(({ title, rooms, first }) =>
                  button([h("span", title), h("small", `${counted(rooms, "room")}: ${first.join(", ")}`)], () =>
                    attempt(() => bring(paste.isNew, title)),
                  ),
                ),
              ),
            ),
          ),
        h("textarea.pasted", {
          "aria-label": table ? "The table" : "The adventure’s text",
          rows: paste.headings.length ? 4 : 12,
          ".value": paste.text,
          placeholder: table
            ? "d6\n1-3 1d6 goblins\n4-6 A draught"
            : "Markdown, or text copied from a PDF or a web page",
          oninput(/** @type {{target: HTMLInputElement}} */ { target }) {
            Object.assign(paste, { text: target.value, headings: [] });
            redraw();
          },
        }),
        h(
          "p",
          { role: "status", class: paste.problem ? "problem" : "soft" },
          paste.problem ||
            (paste.busy
              ? "Reading it…"
              : table || fresh
                ? ""
                : "Rooms that you have already are updated by number, and your edits stay."),
        ),
        h(
          ".row.wrap.end",
          picker(".btn.quiet.first", "Choose a file", [icon("text"), "Choose a file"], (chosen) =>
            attempt(() => read(chosen)),
          ),
          !fresh && action(false, table ? "Add the table" : "Add to this dungeon", table || !isBundled),
          !table && action(true, "Make a new dungeon", Boolean(fresh) || isBundled),
        ),
      ],
      "wide",
    );
    /** @type {HTMLElement | null} */ (document.querySelector("dialog .pasted"))?.focus();
  }

  show();
  return (
    file &&
    attempt(async () => {
      await read(file);
      if (fresh) await bring(true);
    })
  );
}
