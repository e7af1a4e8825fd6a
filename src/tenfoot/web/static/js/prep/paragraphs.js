// A room's read-aloud text and its notes, a paragraph to a box, so that one tap moves a paragraph across.

import { h, iconButton } from "../dom.js";
import { mistakesAt } from "./fields.js";

/** @import { Cursor } from "./cursor.js" */

const BREAK = "\n\n";

const SIDES = {
  say: {
    other: "note",
    label: "Read aloud",
    hint: "What the party sees, hears and smells",
    mark: "hide",
    move: "Move to notes",
  },
  note: {
    other: "say",
    label: "Notes",
    hint: "Anything that only you should know",
    mark: "eye",
    move: "Move to read aloud",
  },
};

/** @param {Cursor} room @param {"say" | "note"} side @param {number} index */
export function moving(room, side, index) {
  const [from, to] = [room.at(side), room.at(SIDES[side].other)];
  const parts = from.text.split(BREAK);
  const [moved] = parts.splice(index, 1);
  return [
    to.setting([to.text.trim(), moved.trim()].filter(Boolean).join(BREAK)),
    parts.length ? from.setting(parts.join(BREAK)) : from.removal(),
  ];
}

/** @param {Cursor} room @param {string} paragraph */
export const placeInNotes = (room, paragraph) =>
  room
    .at("note")
    .text.split(BREAK)
    .findIndex((each) => each.trim() === paragraph.trim());

/** @param {Cursor} room @param {"say" | "note"} side */
export function paragraphs(room, side) {
  const cursor = room.at(side);
  const { label, hint, mark, move } = SIDES[side];
  const parts = cursor.text.split(BREAK);
  /** @param {number} index */
  const startOf = (index) => parts.slice(0, index).reduce((sum, part) => sum + part.length + BREAK.length, 0);

  /**
   * The caret goes to that place in the whole text, whichever box it is now in.
   * @param {string} whole @param {number} caret
   */
  function write(whole, caret) {
    cursor.file.edit([cursor.setting(whole)], { field: cursor.id });
    const now = whole.split(BREAK);
    let index = 0;
    let left = caret;
    while (index < now.length - 1 && left > now[index].length) left -= now[index++].length + BREAK.length;
    for (const [at, part] of now.entries()) {
      const box = /** @type {HTMLTextAreaElement} */ (document.getElementById(`${cursor.id}:${at}`));
      if (box.value !== part) box.value = part;
      if (at !== index || now.length === parts.length) continue;
      box.focus();
      box.setSelectionRange(Math.max(0, left), Math.max(0, left));
    }
  }

  return [
    parts.map((part, index) =>
      h(
        ".paragraph",
        // The wrapper holds a hidden copy of the text, which gives the box its height.
        h(
          ".grows",
          { "data-text": `${part} ` },
          h("textarea", {
            id: `${cursor.id}:${index}`,
            rows: 1,
            ".value": part,
            placeholder: parts.length === 1 && hint,
            "aria-label": index ? `${label}, paragraph ${index + 1}` : label,
            oninput(/** @type {{target: HTMLInputElement}} */ { target }) {
              write(
                parts.map((each, at) => (at === index ? target.value : each)).join(BREAK),
                startOf(index) + (target.selectionStart ?? 0),
              );
            },
            onkeydown(/** @type {KeyboardEvent & {target: HTMLInputElement}} */ event) {
              if (event.key !== "Backspace" || !index || event.target.selectionEnd) return;
              event.preventDefault();
              const end = startOf(index) - BREAK.length;
              write(cursor.text.slice(0, end) + cursor.text.slice(end + BREAK.length), end);
            },
          }),
        ),
        part.trim() && iconButton(mark, move, () => room.step("the move", ...moving(room, side, index))),
      ),
    ),
    mistakesAt(cursor),
  ];
}
