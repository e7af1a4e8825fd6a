// The threat tray: the pile, what it brought, and the chance of what comes next.

/** @import { PlayScreen } from "tenfoot" */

import { form } from "../dialog.js";
import { button, h, icon, iconButton, segments } from "../dom.js";
import { countdown, pile } from "../pile.js";
import { percent, sentence, withArticle } from "../words.js";
import { game, send } from "./game.js";

export const rollThreat = () => send({ type: "threat" });

/** @param {number} by */
export const changeThreat = (by) => send({ type: "set-threat", by });

function setThreat() {
  const { threat, words, marks, threat_name } = game.view;
  form(
    `Set ${words.threat}`,
    [
      { name: "to", label: sentence(words.threat), kind: "number", value: threat, required: true },
      { name: "reason", label: "Why, for the log", hint: "A shout echoes" },
    ],
    (values) => send({ type: "set-threat", ...values }),
    { about: [`${threat_name}.`, ...marks.map((mark) => `From ${mark.threat}: ${mark.text}.`)].join(" ") },
  );
}

/** @param {PlayScreen} view */
export function tray(view) {
  if (!view.game.threat) return wandering(view);
  const { threat, words, safe } = view;
  const [next, chance] = [view.marks.find((mark) => mark.threat > threat), game.prospects?.patrol_next];
  const due = view.phase === "threat" && !safe;
  const roll = due || view.pending?.kind === "pool" ? null : view.pile;
  return h(
    ".tray.threat",
    h(
      ".row",
      h(
        "button.level.grow",
        { onclick: setThreat, title: `Set ${words.threat}` },
        h("span.serif", `${sentence(words.threat)} `, h("b", threat)),
      ),
      iconButton("minus", `Lower ${words.threat} by 1`, () => changeThreat(-1), {
        disabled: !threat,
        "data-repeat": true,
      }),
      iconButton("plus", `Raise ${words.threat} by 1`, () => changeThreat(1), { "data-repeat": true }),
    ),
    h(
      ".row.rolled",
      view.countdown ? countdown(threat, view.countdown) : pile(view.pile, threat, !roll || safe),
      due &&
        button([icon("d20"), "Roll"], rollThreat, {
          class: "due",
          "aria-label": `Roll this ${words.round}’s ${words.threat} step`,
          title: "Or leave it: the amber button rolls it first",
        }),
    ),
    h(
      "p.verdict",
      { "aria-live": "polite" },
      safe
        ? `A safe place: no ${words.threat} steps.`
        : roll
          ? [
              h("b", { class: roll.hits > 0 && "ember" }, roll.verdict),
              view.play.outcome ? `: ${view.play.outcome}.` : ".",
            ]
          : view.countdown
            ? `Counting down from ${view.countdown}.`
            : "Not yet rolled.",
    ),
    h(
      "small.chance",
      chance != null && !(view.journey && !chance) && view.patrol_kinds.length > 0
        ? [
            h("b", game.prospects?.simulated && "About ", percent(chance)),
            ` chance of ${withArticle(words.patrol)} next roll`,
          ]
        : next && `From ${next.threat}: ${next.text}`,
    ),
    h("small.why", view.play.threat_rule),
  );
}

/**
 * In a game with no pool: its level of danger if it has one, and the last check.
 * @param {PlayScreen} view
 */
function wandering({ game: { levels }, threat, threat_name, words, safe, pile: last, play, phase }) {
  const when = `${phase === "threat" ? "this" : "next"} ${words.round}`;
  const chance = game.prospects?.patrol_next;
  return h(
    ".tray.wandering",
    h("h2.serif", threat_name),
    levels.length > 0 &&
      segments(
        threat_name,
        levels.map((name, level) => [level, sentence(name)]),
        threat,
        (to) => send({ type: "set-threat", to }),
      ),
    h(
      "p.verdict",
      { "aria-live": "polite" },
      safe
        ? "A safe place: no checks."
        : last
          ? ["Last check: ", h("b", last.verdict.toLowerCase()), "."]
          : "No check yet.",
    ),
    h(
      "small.chance",
      chance != null &&
        !safe &&
        (chance ? [h("b", percent(chance)), ` chance of ${withArticle(words.patrol)} ${when}`] : `No check ${when}`),
    ),
    h("small.why", play.threat_rule),
  );
}
