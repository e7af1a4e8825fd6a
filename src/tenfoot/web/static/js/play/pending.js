// Asking for real dice, or for the DM's ruling.

/** @import { Answer, DmPending, PlayScreen, RolledView, RollerView } from "tenfoot" */

import { Refusal } from "../api.js";
import { number } from "../dialog.js";
import { button, dmOnly, h, icon } from "../dom.js";
import { sentence } from "../words.js";
import { game, send } from "./game.js";

const MOST_COUNTS = 6;

/**
 * It names the revision on the screen, so a second press cannot answer the next question.
 * @param {Omit<Answer, "type">} fields
 */
const answer = (fields) => send({ type: "answer", revision: game.view.revision, ...fields });

const boxes = () => [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(".pending input"))];

/**
 * A key that is pressed outside the boxes goes into the first.
 * @param {string} key
 */
export function typeDice(key) {
  const box = boxes().at(0);
  (box ?? /** @type {HTMLElement | null} */ (document.querySelector(".pending button")))?.focus();
  if (box) box.value += key;
}

function totals() {
  const filled = boxes().filter((box) => box.dataset.who && box.value.trim());
  return Object.fromEntries(filled.map(({ value, dataset: { who = "" } }) => [who, number(value, who)]));
}

/** Totals that are typed but not yet entered go with it. */
export const rollTheRest = async () => game.view.pending?.kind !== "ruling" && answer({ totals: totals(), auto: true });

/**
 * Faces with anything between them. Those of a die with under ten sides can be run together.
 * @param {string} text
 * @param {number | null} [sides]
 */
function facesIn(text, sides) {
  if (/[^\d\s,;+.]/.test(text)) throw new Refusal("Type only the faces, with spaces between them.");
  return (text.match(sides && sides < 10 ? /\d/g : /\d+/g) ?? []).map(Number);
}

/**
 * @param {DmPending} pending
 * @param {PlayScreen} view
 */
export function pendingPanel(pending, view) {
  const body = { pool, roll, ruling, check, group_check: check }[pending.kind];
  return h(
    "section.onward.pending",
    { key: `${view.seconds} ${pending.title}`, "aria-label": "Awaited roll" },
    h(
      ".row.spread",
      h("h3", pending.title),
      pending.dc != null ? dmOnly(`DC ${pending.dc}`) : pending.secret && dmOnly(),
    ),
    body(pending, view),
  );
}

/** @param {DmPending} pending */
function pool({ dice, sides, hits_on }) {
  const [hits, count] = [hits_on === 6 ? "sixes" : `${hits_on}s`, dice ?? 0];
  /** @param {string} text */
  function read(text) {
    const faces = facesIn(text, sides);
    return count > 1 && faces.length === 1 ? { hits: faces[0] } : { faces };
  }
  return [
    h(
      ".row.hits",
      { role: "group", "aria-label": `Count of ${hits}` },
      h("span", `How many ${hits}?`),
      Array.from({ length: Math.min(count, MOST_COUNTS - 1) + 1 }, (_, hits) => button(hits, () => answer({ hits }))),
    ),
    typed(
      count > 1 ? "Or type every face for the players to see, or just the count" : "Or type the face",
      count > 1 ? "6 3 1" : "4",
      read,
    ),
  ];
}

/** @param {DmPending} pending */
const roll = ({ prompt }) => typed(prompt, "4 2", (text) => ({ faces: facesIn(text) }));

/** @param {DmPending} pending */
const ruling = ({ options = [] }) =>
  h(
    ".row.hits",
    options.map((word) => button(sentence(word), () => answer({ word }))),
  );

/**
 * @param {string} label
 * @param {string} hint
 * @param {(text: string) => Omit<Answer, "type">} read
 */
function typed(label, hint, read) {
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const [box] = boxes();
    await answer(read(box.value));
    box.value = "";
  }
  return h(
    "form.row.typed",
    { onsubmit },
    h(
      "label.grow",
      h("small", label),
      h("input", { name: "typed", placeholder: hint, required: true, autocomplete: "off", inputmode: "decimal" }),
    ),
    h("button.btn", "Enter"),
  );
}

/**
 * @param {DmPending} pending
 * @param {PlayScreen} view
 */
function check({ rollers = [], rolled = [], dc, needed, kind, secret }, view) {
  const order = [...view.characters.map((character) => character.name), "DM"];
  const rows = [...rollers, ...rolled].sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (Object.keys(totals()).length) await answer({ totals: totals() });
    boxes().at(0)?.focus();
  }

  /**
   * @param {RollerView | RolledView} each
   * @param {number} index
   */
  function row(each, index) {
    const [id, name] = [`total-${index}`, each.name === "DM" ? "The foes" : each.name];
    if ("mode" in each) {
      const edge = each.mode !== "normal" && (each.mode === "advantage" ? icon("up", "moss") : icon("down", "ember"));
      return h(
        "li",
        { key: each.name },
        h(
          "label",
          { for: id, title: each.why },
          h("span.serif.line", name),
          h("small.row", each.dice?.replace(/^d20(?=[+-])/, "").replace("-", "−"), edge, h("span.line", each.why)),
        ),
        h("input.n", {
          id,
          "data-who": each.name,
          inputmode: "numeric",
          placeholder: each.chance == null ? "total" : "roll",
          autocomplete: "off",
        }),
      );
    }
    const passes = each.total != null && dc != null && each.total >= dc;
    return h(
      "li",
      { key: each.name },
      h(
        "p",
        h("span.serif.line", name),
        dc == null
          ? h("small", "In")
          : h("small", h("b", { class: passes ? "moss" : "ember" }, passes ? "Pass" : "Fail")),
      ),
      h("span.total", each.total ?? "–"),
    );
  }

  return h(
    "form.col",
    { onsubmit },
    h("ul.rollers", rows.map(row)),
    h(
      ".row",
      h(
        "small.grow",
        kind === "group_check" && `${needed} of ${rows.length} must pass. `,
        view.game.dcs ? "Type each total, bonus included." : "Type what each die shows.",
        !secret && " Phones can send theirs.",
      ),
      h("button.btn", "Enter"),
    ),
  );
}
