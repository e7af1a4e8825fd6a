// What this player proposes for the round, and what the DM made of it.

/** @import { CharacterView, PlayerScreen, Proposal } from "tenfoot" */

import { api } from "../api.js";
import { choices, dialog, form } from "../dialog.js";
import { button, h, icon } from "../dom.js";
import { counted, sentence, spaced } from "../words.js";

const MOST_MOVES = 10;
const ANSWERS = {
  waiting: { tone: "amber", sign: "clock", text: "Waiting for the DM" },
  accepted: { tone: "moss", sign: "ok", text: "Accepted" },
  declined: { tone: "ember", sign: "no", text: "Declined" },
};

/**
 * The game's own, as last asked for.
 * @type {Record<string, string>}
 */
let tasks = {};

/**
 * The server keeps only its answer to a proposal, so the phone remembers what was asked.
 * @type {Proposal | undefined}
 */
let asked;

/** @param {Proposal} proposal */
function inWords({ role, task, to, moves, note }) {
  const parts = [
    role,
    task && (tasks[task] ?? spaced(task)),
    to?.toLowerCase(),
    typeof moves === "number" && counted(moves, "move"),
    note && `“${note}”`,
  ];
  return parts.filter(Boolean).join(", ");
}

/**
 * @param {PlayerScreen} view
 * @param {CharacterView} me
 * @param {ReturnType<typeof h> | null} arrived
 * @param {(view: PlayerScreen) => void} show
 */
export function proposalCard(view, me, arrived, show) {
  const waiting = view.proposals?.find((each) => each.who === me.name);
  const answer = waiting ? "waiting" : view.answered?.[me.name];
  if (waiting || !answer || asked?.who !== me.name) asked = waiting;

  /** @param {Partial<Proposal>} change */
  const propose = async (change) => show(await api("/api/player/proposals", { ...waiting, ...change, who: me.name }));

  /** @param {"scout" | "watch"} role @param {string} sign */
  const roleButton = (role, sign) =>
    button([icon(sign), sentence(role)], () => propose({ task: "", role: waiting?.role === role ? null : role }), {
      "aria-pressed": waiting?.role === role,
    });

  return h(
    "section.panel.col.seat",
    { "aria-label": "Your orders" },
    h(
      ".row.asks",
      view.game.roles && [roleButton("scout", "scout"), roleButton("watch", "eye")],
      button([icon("door"), "Go"], () => askWay(me.name, propose)),
      button([icon("pen"), "Task"], () => askTask(waiting, view.game.paces, propose)),
    ),
    h(
      "div",
      { role: "status" },
      arrived,
      answer &&
        h(
          "p.row.answer",
          { class: ANSWERS[answer].tone },
          icon(ANSWERS[answer].sign),
          h("span.grow", h("b", ANSWERS[answer].text), asked && `: ${inWords(asked)}`),
          waiting &&
            button("Withdraw", () => propose({ role: null, task: "", to: "", moves: null, note: "" }), {
              class: "quiet",
            }),
        ),
    ),
    h("p.soft", [me.light_text, ...me.penalties].join(" · ")),
  );
}

/**
 * @param {string} who
 * @param {(change: Partial<Proposal>) => Promise<void>} propose
 */
async function askWay(who, propose) {
  /** @type {string[]} */
  const ways = await api(`/api/player/ways?${new URLSearchParams({ who })}`);
  dialog("Which way?", () =>
    ways.length
      ? choices(ways.map((to) => [to, () => propose({ to })]))
      : h(
          "p.soft",
          "You know of no way out to point at. Under Task you can propose moves, or say where in your own words.",
        ),
  );
}

/**
 * @param {Proposal | undefined} waiting
 * @param {boolean} hasPaces
 * @param {(change: Partial<Proposal>) => Promise<void>} propose
 */
async function askTask(waiting, hasPaces, propose) {
  tasks = await api("/api/player/tasks");
  const labels = Object.entries(tasks).map(([key, label]) => [key, sentence(label)]);
  const counts = Array.from({ length: MOST_MOVES + 1 }, (_, count) => [String(count), counted(count, "move")]);
  form(
    "Propose to the DM",
    [
      { name: "task", label: "A task", kind: "select", value: waiting?.task, options: [["", "None"], ...labels] },
      hasPaces && {
        name: "moves",
        label: "The group’s moves",
        kind: "select",
        value: String(waiting?.moves),
        options: [["", "No opinion"], ...counts],
      },
      { name: "note", label: "In your own words", value: waiting?.note, wide: true },
    ],
    (/** @type {Record<string, string | undefined>} */ { task = "", moves, note = "" }) =>
      propose({ task, note, moves: moves ? Number(moves) : null, role: task ? null : waiting?.role }),
    { verb: "Propose" },
  );
}
