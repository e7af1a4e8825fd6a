// The last few passages of the story, newest first.

/** @import { Paragraph, PlayerScreen } from "tenfoot" */

import { h } from "../dom.js";

const PASSAGES = 3;
const [LETTERS_IN_ALL, LETTERS_IN_A_COLUMN] = [330, 60];

/** @param {Paragraph[]} paragraphs */
const letters = (paragraphs) =>
  Math.max(
    LETTERS_IN_A_COLUMN,
    paragraphs.reduce((sum, each) => sum + each.text.length, 0),
  );

/**
 * An older passage is left out whole, rather than have the newest made small. The tray's words are not repeated.
 * @param {PlayerScreen} view
 */
export function story({ story, cue }) {
  const newest = story
    .slice(-PASSAGES)
    .reverse()
    .map(({ name, now, paragraphs }) => ({ name, paragraphs: paragraphs.filter(({ text }) => !(now && text === cue)) }))
    .filter((each) => each.paragraphs.length);
  let used = 0;
  const shown = newest.filter(({ paragraphs }, index) => {
    used += letters(paragraphs);
    return index === 0 || used <= LETTERS_IN_ALL;
  });
  return h(
    "ol.lately.fit",
    { tabindex: 0, "aria-label": "The story so far" },
    shown.map(({ name, paragraphs }) =>
      h(
        "li",
        { style: { "--share": letters(paragraphs) } },
        h("span.when", name),
        h(
          "p",
          paragraphs.map(({ kind, text }) => [kind === "aloud" ? h("i.serif", text) : text, " "]),
        ),
      ),
    ),
  );
}
