// A player's own seat: picking a character, proposing orders, and sending rolls.

import { api } from "../api.js";
import { choices, dialog, form, number } from "../dialog.js";
import { button, h, icon, pageData, redraw } from "../dom.js";
import { counted, sentence, signed } from "../words.js";

const MODES = { normal: "Roll a d20", advantage: "Roll two d20 and keep the higher", disadvantage: "Roll two d20 and keep the lower" };

let chosen = localStorage.getItem("character");

const mine = (view) => view.characters.find((character) => character.name === chosen);

function choose(name) {
  chosen = name;
  localStorage.setItem("character", name);
  redraw();
}

export const seatButton = (view) => button(mine(view)?.name ?? "Join", () => dialog("Who are you?", () =>
  choices([...view.characters.map(({ name, calling }) => [name, () => choose(name), calling]), ["Just watching", () => choose("")]])),
{ class: chosen === null ? "join new" : "join", title: "Pick your character" });

export function seat(view, show) {
  const me = mine(view);
  if (!me) return null;
  const owed = view.pending?.rollers.find((roller) => roller.name === me.name);
  return owed ? rollCard(view.pending, owed, show) : ordersCard(view, me, show);
}

function rollCard({ id, title, dice }, { name, mode, bonus, why }, show) {
  const answer = async (fields) => show(await api("/api/player/rolls", { who: name, id, ...fields }));
  async function onsubmit(event) {
    event.preventDefault();
    const text = event.target.elements.typed.value;
    await answer(dice ? { faces: text.trim().split(/[\s,.+]+/).map((face) => number(face, "Faces")) } : { total: number(text, "Total") });
    event.target.reset();
  }
  return h("form.panel.col.seat.owed", { key: id, onsubmit },
    h("div", h("h2", title), h("p.soft", dice ? "Type the face of each die." : `${MODES[mode]}${bonus ? `, then add ${signed(bonus)}` : ""}. ${why ? `${sentence(why)}.` : ""}`)),
    h(".row",
      h("input.n", { name: "typed", "aria-label": dice ? "Your faces" : "Your total", placeholder: dice ? "faces" : "total", inputmode: dice ? "decimal" : "numeric", required: true, autocomplete: "off" }),
      h("button.btn.main", "Send"), button([icon("d20"), "Roll for me"], () => answer({}))));
}

function ordersCard(view, me, show) {
  const proposal = view.proposals?.find((each) => each.who === me.name);
  const propose = async (fields) => show(await api("/api/player/proposals", { ...fields, who: me.name }));
  const role = (value, label, sign) => button([icon(sign), label],
    () => propose({ ...proposal, task: "", role: proposal?.role === value ? null : value }), { class: "grow", "aria-pressed": proposal?.role === value });
  const more = () => form("Propose to the DM", [
    { name: "task", label: "A task", kind: "select", value: proposal?.task, options: [["", "None"], ...Object.entries(pageData.tasks).map(([key, label]) => [key, sentence(label)])] },
    { name: "moves", label: "The group’s moves", kind: "select", value: proposal?.moves, options: [["", "No opinion"], ...Array.from({ length: 11 }, (_, count) => [count, counted(count, "move")])] },
    { name: "note", label: "In your own words", value: proposal?.note, wide: true },
  ], ({ task, moves, note }) => propose({ task, note, moves: moves && Number(moves), role: task ? null : proposal?.role }), { verb: "Propose" });
  const proposed = proposal && [proposal.role, pageData.tasks[proposal.task], proposal.moves != null && counted(proposal.moves, "move"), proposal.note && `“${proposal.note}”`];
  return h("section.panel.col.seat", { "aria-label": "Your orders" },
    h(".row", role("scout", "Scout", "scout"), role("watch", "Watch", "eye"), button([icon("pen"), "Task"], more, { class: "grow" })),
    h("p.soft", { role: "status" }, proposal
      ? h("span.moss", `Proposed: ${proposed.filter(Boolean).join(", ")}. The DM decides.`)
      : [me.light_text, ...me.penalties].join(" · ")));
}
