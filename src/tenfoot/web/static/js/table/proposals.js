// What players propose from their phones, shown beside their characters.

import { api } from "../api.js";
import { h, iconButton } from "../dom.js";
import { game, show } from "../game.js";
import { addTask, dropTasks, setMarch, setRole } from "../orders.js";
import { counted, sentence } from "../words.js";
import { taskName } from "./tasks.js";

const clear = async (who) => show(await api("/api/proposals/clear", { who }));

function accept({ who, role, task, moves }) {
  const { characters, rules } = game.view;
  if (task) dropTasks((each) => each.who === who);
  if (moves != null) setMarch(characters.find((each) => each.name === who).group, { moves });
  if (role) setRole(who, role);
  else if (task && (Object.hasOwn(rules.tasks, task) || Object.hasOwn(rules.lights, task.replace(/^light-/, "")))) addTask([who], { task });
  return clear(who);
}

export async function acceptAll() {
  for (const proposal of game.view.proposals) await accept(proposal);
}

export function proposalOf(name, view) {
  const proposal = view.proposals.find((each) => each.who === name);
  if (!proposal) return null;
  const { role, task, moves, note } = proposal;
  const text = sentence([role, task && taskName({ task }), moves != null && counted(moves, "move")].filter(Boolean).join(", "));
  return h(".row.proposal", { role: "status" },
    h("p.grow", { title: [text, note].filter(Boolean).join("\n") }, h("span.line", text || "Says"), h("small.line", note ? `“${note}”` : `${name} proposes`)),
    iconButton("ok", `Accept ${name}’s proposal`, () => accept(proposal)),
    iconButton("no", `Decline ${name}’s proposal`, () => clear(name)));
}
