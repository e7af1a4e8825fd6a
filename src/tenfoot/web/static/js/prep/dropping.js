// Files and text that are chosen, dropped on a page, or pasted outside any field.

import { notify } from "../api.js";
import { h } from "../dom.js";

/** The name of text that came with none. */
export const PASTED = "Pasted text";

/** @param {string} text */
export const pastedFile = (text) => new File([text], PASTED);

/**
 * A Universal VTT file is a picture with walls, and no key. It goes where a picture goes.
 * @param {File} file
 */
export function kindOf({ name, type }) {
  if (type.startsWith("image/") || /\.(png|jpe?g|webp|\w+vtt)$/i.test(name)) return "picture";
  if (/\.tenfoot$/i.test(name)) return "save";
  return /\.(ya?ml|json|zip)$/i.test(name) ? "location" : "text";
}

/** A level has one text and one map. Those after the first are named, so none seems to be in. @param {File[]} files */
function oneOfEach(files) {
  const kinds = files.map(kindOf);
  const spare = files.filter((_, at) => ["text", "picture"].includes(kinds[at]) && kinds.indexOf(kinds[at]) < at);
  if (spare.length) {
    const names = spare.map(({ name }) => `“${name}”`).join(", ");
    notify(`Left out: ${names}. Bring one text and one map at a time. In Prep, each level you add takes its own.`);
  }
  return files.filter((file) => !spare.includes(file));
}

/** @param {(files: File[]) => unknown} take */
export function takeDrops(take) {
  /** @param {Event} event @param {DataTransfer | null} held */
  function arrive(event, held) {
    const inField = event.target instanceof Element && event.target.closest("input:not([type=file]), textarea");
    const [dropped, text] = [[...(held?.files ?? [])], held?.getData("text/plain") ?? ""];
    if (event.defaultPrevented || (inField && (event.type === "paste" || !dropped.length))) return;
    event.preventDefault();
    // A spreadsheet or a word processor also puts a picture of its text on the clipboard.
    const isText = text.trim() && (!dropped.length || (event.type === "paste" && /[\n\t]/.test(text)));
    if (isText || dropped.length) return take(isText ? [pastedFile(text)] : oneOfEach(dropped));
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => arrive(event, event.dataTransfer));
  addEventListener("paste", (event) => arrive(event, /** @type {ClipboardEvent} */ (event).clipboardData));
}

/**
 * A file chooser that looks like its `face`.
 * @param {string} selector @param {string} label @param {any} face @param {(file: File) => unknown} take
 */
export const picker = (selector, label, face, take) =>
  h(
    `label.picker${selector}`,
    face,
    h("input", {
      type: "file",
      "aria-label": label,
      async onchange(/** @type {{target: HTMLInputElement}} */ { target }) {
        const file = target.files?.[0];
        try {
          if (file) await take(file);
        } finally {
          target.value = "";
        }
      },
    }),
  );
