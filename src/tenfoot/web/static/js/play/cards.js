// What needs the DM. The column never scrolls: cards give up their explanations, and then wait their turn.

/** @import { Act, Card, PlayScreen } from "tenfoot" */

import { closeDialog, dialog } from "../dialog.js";
import { button, dmOnly, h, icon, iconButton } from "../dom.js";
import { actButton } from "./controls.js";
import { game, press } from "./game.js";
import { showHazard } from "./hazards.js";
import { showPatrol, talk } from "./patrols.js";
import { showRoom } from "./rooms.js";

const TIGHTEST = 2;

/** @type {Partial<Record<Card["kind"], [string, string?]>>} */
const ICONS = {
  hazard: ["warn", "ember"],
  problem: ["warn", "ember"],
  proposal: ["phone"],
  treasure: ["gem", "amber"],
};

/** @type {Record<NonNullable<Act["opens"]>, (subject: string) => unknown>} */
const DIALOGS = {
  talk: (id) => talk(Number(id)),
  patrol: (id) => showPatrol(Number(id)),
  hazard: showHazard,
  room: showRoom,
  proposal: showAll,
};

/** @param {PlayScreen} view */
export function needs(view) {
  const { cards, advice } = view.play;
  const asking = cards.filter((each) => each.kind === "proposal");
  const goal = view.goals.find((each) => each.next && !each.complete);
  return h(
    "section.needs",
    h(
      "header.row",
      h("h2", cards.length ? "Needs you" : "What now"),
      cards.length > 0 && h("span.count", cards.length),
      h("span.grow"),
      asking.length > 1 && button("Accept all", () => acceptAll(asking), { class: "quiet moss all" }),
      button("", showAll, { class: "quiet amber rest", hidden: true }),
    ),
    h(
      ".cards",
      cards.length
        ? cards.map(card)
        : h(".advice", h("p", advice), goal && h("p", h("span.cap", "Next for the goal"), goal.next)),
    ),
  );
}

/** @param {Card[]} asking */
const acceptAll = (asking) => Promise.all(asking.map(({ acts }) => press(acts[0])));

/** @param {Card} card */
function card({ kind, subject, title, acts, tag, text, secret, quote, why, more }) {
  const mark = ICONS[kind];
  /** @param {Act} act */
  const pressed = async (act) => {
    if (act.opens) return DIALOGS[act.opens](subject);
    await press(act);
    if (act.command || act.on === false) closeDialog();
  };
  return h(
    "article.card",
    { key: `${kind} ${subject}`, class: kind, "aria-label": title },
    h(
      ".row",
      mark && icon(...mark),
      tag && h("span.tag.dm.brief", { role: "img", "aria-label": tag, title: tag }, icon("hide")),
      h("h3.grow", { title }, title),
      more && iconButton("more", `More about ${title}`, () => DIALOGS[more](subject)),
    ),
    quote && h("p.aloud", `“${quote}”`),
    (tag || text) && h("p.facts", tag && [dmOnly(tag), " "], text),
    secret && h("p.secret", secret),
    why && h("p.why", why),
    h(
      ".acts",
      acts.map((act) => actButton(act, act.label, { onclick: () => pressed(act) })),
    ),
  );
}

function showAll() {
  dialog(
    "Needs you",
    () => {
      const { cards } = game.view.play;
      const asking = cards.filter((each) => each.kind === "proposal");
      return (
        cards.length > 0 && [
          h(".every-card", cards.map(card)),
          asking.length > 1 && button("Accept all", () => acceptAll(asking)),
        ]
      );
    },
    "wide",
  );
}

export function fitCards() {
  const column = /** @type {HTMLElement} */ (document.querySelector(".needs .cards"));
  const rest = /** @type {HTMLElement} */ (document.querySelector(".needs .rest"));
  const cards = [...column.querySelectorAll("article")];
  const overflows = () => cards.length > 0 && column.scrollHeight > column.clientHeight;
  for (const each of cards) each.hidden = false;
  let [tight, shown] = [0, cards.length];
  /** @type {(some: HTMLElement[], level: number) => void} */
  const tighten = (some, level) => {
    for (const each of some) each.dataset.tight = String(level);
  };
  tighten(cards, 0);
  while (tight < TIGHTEST && overflows()) tighten(cards, ++tight);
  while (shown > 1 && overflows()) cards[--shown].hidden = true;
  // The space that is left goes to the most pressing.
  for (const each of tight && shown === cards.length ? cards : []) {
    tighten([each], tight - 1);
    if (overflows()) tighten([each], tight);
  }
  rest.hidden = shown === cards.length;
  rest.textContent = `${cards.length - shown} more`;
}
