// What just happened, as a story. The rolls behind it are one tap deeper.

/** @import { Line, Paragraph, Passage, PlayScreen } from "tenfoot" */

import { api } from "../api.js";
import { dialog } from "../dialog.js";
import { button, dmOnly, h, icon, iconButton, redraw } from "../dom.js";
import { signed } from "../words.js";
import { game } from "./game.js";

const PAGE = 500;

/** @param {PlayScreen} view */
export const story = (view) =>
  h(
    "section.story",
    h(
      "header.row",
      h("h2.grow", "What just happened"),
      iconButton("d20", "The rolls", showRolls),
      button("Earlier", showEarlier, { class: "quiet" }),
    ),
    h(
      "ol.passages",
      { tabindex: 0, "aria-label": "The story", "aria-live": "polite" },
      view.story.length
        ? view.story.map((each, index) => passage(each, index < view.story.length - 1))
        : h("li.past", h("time", view.clock.round_name), h("p", "The party stands at the way in.")),
    ),
  );

/**
 * @param {Passage} told
 * @param {boolean} past
 */
const passage = ({ name, day, place, now, paragraphs }, past) =>
  h(
    "li",
    { key: `${day} ${place} ${name}`, class: past && "past" },
    h("time", name, now && h("span.roomy", ", now")),
    paragraphs.map(paragraph),
  );

/** @param {Paragraph} paragraph */
function paragraph({ kind, text }) {
  if (kind === "aloud") return h("p.say", `“${text}”`);
  return kind === "secret" ? h("p.secret", icon("hide"), h("span.unseen", "DM only: "), text) : h("p", text);
}

let followed = "";

/** A new line scrolls into view. Until one comes, the DM can read back. */
export function toTheNewest() {
  const list = /** @type {HTMLElement} */ (document.querySelector(".story ol"));
  const newest = `${innerWidth} ${list.clientHeight} ${JSON.stringify(game.view.story.at(-1))}`;
  if (newest !== followed) list.scrollTop = list.scrollHeight;
  followed = newest;
}

/** @param {Line} line */
const roll = ({ round, text, threat = 0, aloud, secret }) =>
  h(
    "li",
    { class: secret && "hidden" },
    h("time", round),
    h("span", { class: aloud && "aloud" }, secret && [dmOnly(), " "], text),
    threat !== 0 && h("b", { class: threat > 0 ? "ember" : "moss" }, signed(threat)),
  );

/**
 * A dialog that reads back through the log, a page at a time.
 * @template T
 * @param {string} title
 * @param {string} path
 * @param {(all: T[]) => import("../dom.js").Child} draw
 */
async function readBack(title, path, draw) {
  let [lines, count, more] = [PAGE / 2, -1, true];
  /** @type {import("../dom.js").Child} */
  let drawn;
  async function earlier() {
    lines *= 2;
    const all = await api(`${path}?lines=${lines}`);
    [more, count, drawn] = [all.length > count, all.length, draw(all)];
    redraw();
  }
  await earlier();
  dialog(title, () => [drawn, more && button("Earlier still", earlier)], "wide");
}

const showRolls = () =>
  readBack("Every roll, newest first", "/api/log", (/** @type {Line[]} */ lines) => h("ol.log", lines.map(roll)));

const showEarlier = () =>
  readBack("The story, newest first", "/api/story", (/** @type {Passage[]} */ all) =>
    h(
      "ol.passages",
      all
        .reverse()
        .map(({ name, day, place, paragraphs, rolls }) =>
          h(
            "li",
            h("time", `${name} · day ${day} · ${place}`),
            paragraphs.map(paragraph),
            rolls.length > 0 && h("details", h("summary", "The rolls"), h("ol.log", rolls.map(roll))),
          ),
        ),
    ),
  );
