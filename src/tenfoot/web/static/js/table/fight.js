// A fight: its rounds, the order of initiative and the count of the fallen.

import { choices, dialog, form } from "../dialog.js";
import { button, h, icon, iconButton, redraw } from "../dom.js";
import { game, send } from "../game.js";
import { counted, sentence } from "../words.js";
import { taskChoices, taskName } from "./tasks.js";

const MOST_PIPS = 30;

const tasks = new Map();

function clearTasks() {
  if (!tasks.size) return;
  tasks.clear();
  redraw();
}

export const startFight = (patrol) => send({ type: "fight-start", patrol });

export const foeDown = () => send({ type: "fight-down" });

const staged = () => game.view.characters.filter(({ name }) => tasks.has(name)).map(({ name }) => ({ ...tasks.get(name), who: name }));

export const fightRound = (quiet = false) => send(() => ({ type: "fight-round", quiet, do: staged() }), clearTasks);

/** The round on the screen counts, unless the DM says that it was not fought. */
const endFight = ({ fought = true, ...how } = {}) => send(() => ({ type: "fight-end", fought, do: fought ? staged() : [], ...how }), clearTasks);

function otherEndings({ fight, words }, survivors) {
  const round = `Round ${fight.rounds + 1}`;
  dialog("End the fight", () => choices([
    [`${round} was not fought`, () => endFight({ fought: false }), `Adds no time and no ${words.threat}`],
    [`${round} was quiet`, () => endFight({ quiet: true }), `Adds no ${words.threat}`],
    survivors && ["End, but they stay", () => endFight({ keep: true }), `${round} counts`],
    survivors && ["They stay, with no more fighting", () => endFight({ keep: true, fought: false }), `${round} does not count`],
  ]));
}

export function fightPanel(view) {
  const { fight } = view;
  const foes = view.patrols.find((patrol) => patrol.id === fight.patrol);
  const over = foes && (foes.fleeing || !foes.count);
  return h("section.panel.col.turn.fight", { key: "fight" },
    h(".row.heading", h("h2.grow", `A fight: combat round ${fight.rounds + 1}`),
      button("Other endings", () => otherEndings(view, foes?.count > 0), { class: "quiet" }),
      button("End the fight", () => endFight(), { class: over && "main" })),
    h(".row.foes",
      h(".grow",
        h("p.serif", foes ? `${foes.count} standing, ${foes.fallen} down` : `${counted(fight.fallen, "foe")} down`),
        foes && foes.count + foes.fallen <= MOST_PIPS && h("p.row.wrap.pips", { "aria-hidden": true },
          Array.from({ length: foes.count + foes.fallen }, (_, index) => h("i", { class: index >= foes.count && "fallen" }))),
        foes?.fleeing && h("p.ember", "They break off and flee for help.")),
      button([icon("sword"), `${sentence(foes?.creature ?? "foe")} down`, h("kbd", "X")], foeDown, { disabled: foes?.count === 0, "data-repeat": true })),
    h("ol.party.initiative", Object.entries(fight.initiative).sort((a, b) => b[1] - a[1]).map(([name, total]) => row(name, total, view))),
    h(".go",
      button(["Next combat round", h("kbd", "Space")], () => fightRound(), { class: "primary" }),
      button(h("span", "A quiet round", h("small", `Adds no ${view.words.threat}`)), () => fightRound(true))));
}

function row(name, total, view) {
  const character = view.characters.find((each) => each.name === name);
  const shown = character ? name : "The foes";
  const change = () => form(`Initiative: ${shown}`, [{ name: "total", label: "Total", kind: "number", value: total, required: true }],
    (values) => send({ type: "set-initiative", who: name, ...values }));
  const take = (task) => {
    if (task) tasks.set(name, task);
    else tasks.delete(name);
    redraw();
  };
  return h("li.row", { key: name },
    button(total, change, { class: "badge", "aria-label": `${shown}: initiative ${total}` }),
    h("p.grow", h("span.serif", { class: !character && "ember" }, shown),
      character && h("small.line", { title: character.penalties.join(", ") }, [character.light_text, ...character.penalties.slice(0, 2)].join(" · "))),
    character && (tasks.has(name)
      ? [sentence(taskName(tasks.get(name))), iconButton("no", `Drop ${name}’s task`, () => take())]
      : button([icon("plus"), "Task"], () => dialog(`${name}’s task`, () => taskChoices(name, take, 6), "wide"), { class: "quiet soft", "aria-label": `Task for ${name}` })));
}
