// The DM's threat tray: the pile, what it brought, and what is coming.

import { form } from "./dialog.js";
import { button, h, icon, iconButton } from "./dom.js";
import { game, send } from "./game.js";
import { plan } from "./orders.js";
import { pile } from "./pile.js";
import { percent, sentence, withArticle } from "./words.js";

const MOST_NOTCHES = 24;

export const rollThreat = () => send({ type: "threat" });

export const changeThreat = (by) => send({ type: "set-threat", by });

export function adjustThreat() {
  const { threat, words } = game.view;
  form(`Set ${words.threat}`, [
    { name: "to", label: sentence(words.threat), kind: "number", value: threat, required: true },
    { name: "reason", label: "Why, for the log", hint: "A shout echoes" },
  ], (values) => send({ type: "set-threat", ...values }));
}

/** The `compact` tray leaves out the track, the cue and the facts. */
export function tray(view, { compact = false } = {}) {
  const { threat, words } = view;
  const next = view.marks.find((mark) => mark.threat > threat);
  const chance = plan.preview?.patrol_next;
  const how = plan.preview?.simulated ? ", by simulation" : "";
  const known = chance != null && view.patrol_kinds.length > 0;
  const due = view.phase === "threat";
  const unrolled = due || view.pending?.kind === "pool";
  return h("section.tray.threat", { class: compact && "compact", "aria-label": sentence(words.threat) },
    h(".row.spread",
      h("h2", { title: view.threat_name }, `${sentence(words.threat)} `, h("b", threat)),
      compact
        ? h("small.right", known && [h("b", percent(chance)), ` ${words.patrol} next step${how}`, h("br")], next && `${sentence(next.text)} at ${next.threat}`)
        : h(".row.adjust",
          iconButton("minus", `Lower ${words.threat} by 1`, () => changeThreat(-1), { disabled: !threat, "data-repeat": true }),
          iconButton("plus", `Raise ${words.threat} by 1`, () => changeThreat(1), { "data-repeat": true }),
          iconButton("pen", `Set ${words.threat}`, adjustThreat))),
    pile(view.pile, threat, unrolled || view.safe),
    verdict(view, unrolled ? null : view.pile),
    due && button([icon("d20"), `Roll this ${words.round}’s ${words.threat} step`, h("kbd", "T")], rollThreat, { class: "due" }),
    !compact && [
      view.cue && h("p.aloud", { title: "To read aloud" }, `“${view.cue}”`),
      view.marks.length > 0 && track(view),
      h(".facts",
        known && h("p", h("b", percent(chance)), h("small", `chance of ${withArticle(words.patrol)} in the next step${how}`)),
        next && h("p", h("b", `${next.threat - threat} to go`), h("small", `next threshold is ${next.threat}: ${next.text}`))),
    ]);
}

function verdict({ safe, needs_dm, words }, roll) {
  return h("p.verdict", { "aria-live": "polite" },
    safe ? `A safe place: no ${words.threat} steps. ` : roll && [h("b", { class: roll.hits ? "ember" : null }, `${roll.verdict}.`), " "],
    needs_dm && h("span", `${sentence(needs_dm)}.`));
}

function track({ threat, marks, words }) {
  const end = marks.at(-1).threat;
  const notches = Math.min(end, MOST_NOTCHES);
  const levels = [...new Set(marks.map((mark) => mark.threat))];
  const label = `${sentence(words.threat)} ${threat}. ${marks.map((mark) => `From ${mark.threat}: ${mark.text}.`).join(" ")}`;
  return h(".track", { role: "img", "aria-label": label, title: label },
    h(".notches", Array.from({ length: notches }, (_, index) => h("i", { class: ((index + 1) * end) / notches <= threat && "on" }))),
    levels.map((level, index) => h("small", { style: { right: `${100 - (100 * (level - 0.5)) / end}%` } },
      index === 0 && level / end >= 0.45 ? `${sentence(marks[0].text)} from ${level}` : level)));
}
