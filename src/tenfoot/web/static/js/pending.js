// The card that asks for real dice, or for the DM's ruling.

import { Refusal } from "./api.js";
import { number } from "./dialog.js";
import { button, dmOnly, h, icon } from "./dom.js";
import { game, send } from "./game.js";
import { sentence, signed } from "./words.js";

/** It names the revision on the screen, so a second press cannot answer the next question. */
const answer = (fields) => send({ type: "answer", revision: game.view.revision, ...fields });

export const giveHits = (hits) => game.view.pending.kind === "pool" && answer({ hits });

export const rollTheRest = () => document.querySelector(".pending [data-rest]")?.click();

/** Faces with anything between them. Those of a die with under ten sides can be run together. */
export function facesIn(text, sides) {
  if (/[^\d\s,;+.]/.test(text)) throw new Refusal("Type only the faces, with spaces between them.");
  return (text.match(sides < 10 ? /\d/g : /\d+/g) ?? []).map(Number);
}

export function pendingCard(view) {
  const { pending } = view;
  const body = { pool, roll, ruling }[pending.kind] ?? check;
  return h("section.panel.col.pending", { key: `${view.seconds} ${pending.title}`, class: `for-${pending.kind}` },
    h(".row.spread", h("h2", pending.title),
      pending.dc != null ? dmOnly(`DC ${pending.dc}, DM only`) : pending.secret && dmOnly()),
    body(pending, view));
}

function pool({ dice, sides, hits_on }, view) {
  const hits = hits_on === 6 ? "sixes" : `${hits_on}s`;
  return [
    h("p.soft", `The ${view.words.threat} step of ${view.clock.round_name.toLowerCase()}. How many ${hits}?`),
    h(".hits", { role: "group", "aria-label": `Count of ${hits}` },
      Array.from({ length: Math.min(dice, 11) + 1 }, (_, count) => button(count, () => giveHits(count)))),
    dice > 11 && typed("More than that", "How many", (text) => ({ hits: number(text, "How many") })),
    typed("Or type the faces, for the players to see", "6 3 1", (text) => ({ faces: facesIn(text, sides) })),
    rollForMe(),
  ];
}

const roll = ({ prompt }) => [typed(prompt, "4 2", (text) => ({ faces: facesIn(text) })), rollForMe()];

const ruling = ({ options }) =>
  h(".hits", options.map((word, index) => button(sentence(word), () => answer({ word }), { class: !index && "main" })));

const rollForMe = () =>
  h(".row.end.last", button([icon("d20"), "Roll for me", h("kbd", "A")], () => answer({ auto: true }), { "data-rest": true }));

function typed(label, hint, read) {
  async function onsubmit(event) {
    event.preventDefault();
    await answer(read(event.target.elements.typed.value));
    event.target.reset();
  }
  return h("form.row.typed", { onsubmit },
    h("label.grow", h("small", label), h("input", { name: "typed", placeholder: hint, required: true, autocomplete: "off", inputmode: "decimal" })),
    h("button.btn", "Enter"));
}

function check(pending, view) {
  const { rollers = [], rolled = [], dc, needed } = pending;
  const order = [...view.characters.map((character) => character.name), "DM"];
  const rows = [...rollers, ...rolled].sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
  const passes = (row) => row.total != null && row.total >= dc;
  const short = needed - rolled.filter(passes).length;

  async function enter(element, auto) {
    const inputs = [...element.querySelectorAll("input")];
    const filled = inputs.filter((input) => input.value.trim());
    if (!filled.length && !auto) return inputs[0]?.focus();
    const totals = Object.fromEntries(filled.map((input) => [input.dataset.who, number(input.value, input.dataset.who)]));
    await answer({ totals, auto });
    element.reset();
    if (!auto) element.querySelector("input")?.focus();
  }

  function row(each, index) {
    const name = each.name === "DM" ? "The foes" : each.name;
    const owed = "mode" in each;
    const edge = { advantage: icon("up", "moss"), disadvantage: icon("down", "ember") }[each.mode];
    return h("li", { key: each.name },
      h("label", { for: owed && `total-${index}` }, h("span.serif", name),
        h("small.row", edge, sentence([each.why, owed && signed(each.bonus)].filter(Boolean).join(", ")))),
      owed
        ? h("input.n", { id: `total-${index}`, "data-who": each.name, inputmode: "numeric", placeholder: "total", autocomplete: "off" })
        : h("span.total", each.total ?? "–"),
      owed ? h("span.soft", "Waiting") : dc == null ? h("span.soft", "In")
        : passes(each) ? h("b.row.moss", icon("ok"), "Pass") : h("b.row.ember", icon("no"), "Fail"));
  }

  return h("form.col.grow", { onsubmit: async (event) => { event.preventDefault(); await enter(event.target, false); } },
    h("small", pending.kind === "group_check" && `${needed} of ${rows.length} must pass. `,
      "Type each total, bonus included.", !pending.secret && " Players can send theirs from their phones."),
    h("ul.rollers", rows.map(row)),
    h(".row.last",
      h("small.grow", pending.kind === "group_check" && dc != null && (short > 0 ? `${short} more to pass.` : "Enough have passed.")),
      button([icon("d20"), "Roll the rest"], (event) => enter(event.currentTarget.form, true), { "data-rest": true }),
      h("button.btn.main", "Enter")));
}
