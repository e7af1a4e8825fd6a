// A fight: its round, the order of initiative and the count of the fallen.

/** @import { DmFight, PlayScreen } from "tenfoot" */

import { choices, dialog, form } from "../dialog.js";
import { button, h, icon, iconButton } from "../dom.js";
import { counted, sentence } from "../words.js";
import { dotted } from "./controls.js";
import { game, send } from "./game.js";
import { showPatrol, talk } from "./patrols.js";

const MOST_PIPS = 20;
const MOST_IN_ORDER = 12;

export const foeDown = () => send({ type: "fight-down" });

const LONGEST_NAME = 10;
/** A long name would push the verb off the button. @param {string} creature */
const downLabel = (creature) => `${creature.length > LONGEST_NAME ? "Foe" : sentence(creature)} down`;

const allFoes = () =>
  (game.view.fight?.patrols ?? []).flatMap((id) => game.view.patrols.filter((each) => each.id === id));

/** Those whom the next to fall is one of. */
function foes() {
  const all = allFoes();
  return all.find((each) => each.count && !each.fleeing) ?? all.find((each) => each.count) ?? all.at(0);
}

/** @param {DmFight} fight */
export function fightPanel(fight) {
  const them = foes();
  const standing = allFoes().reduce((sum, each) => sum + each.count, 0);
  const fallen = allFoes().reduce((sum, each) => sum + each.fallen, 0);
  const order = Object.entries(fight.initiative).sort((a, b) => b[1] - a[1]);
  const places = order.map(([name, total]) =>
    button([h("b", total), h("span.line", called(name))], () => setInitiative(name, total), {
      key: name,
      class: name === "DM" && "ember",
      "aria-label": `${called(name)}: initiative ${total}`,
    }),
  );
  const all = () => dialog("Initiative", () => h(".initiative", places), "wide");
  return h(
    "section.onward.fight",
    { key: "fight", "aria-label": "The fight" },
    h(
      ".row",
      h(
        ".grow",
        h("h3", `Combat round ${fight.rounds + 1}`, h("span.soft", ` · ${game.view.play.fight_time}`)),
        h(
          "p.row.wrap",
          them ? `${standing} standing, ${fallen} down` : `${counted(fight.fallen, "foe")} down`,
          them &&
            standing + fallen <= MOST_PIPS &&
            h(
              "span.pips",
              { "aria-hidden": true },
              Array.from({ length: standing + fallen }, (_, index) => h("i", { class: index >= standing && "fallen" })),
            ),
        ),
      ),
      button([icon("sword"), h("span.line", downLabel(them?.creature ?? "foe"))], foeDown, {
        class: "down",
        disabled: them?.count === 0,
        "data-repeat": true,
      }),
      them && iconButton("more", "Change the foes", () => showPatrol(them.id)),
    ),
    them &&
      (them.stats || them.fleeing || them.morale !== null) &&
      h(
        "p",
        dotted(
          them.fleeing && h("b.ember", "They break off and flee"),
          h("span.secret", dotted(them.surprise, them.morale !== null && `Morale ${them.morale}`, them.stats)),
        ),
      ),
    h(
      ".initiative",
      places.length > MOST_IN_ORDER ? [places.slice(0, MOST_IN_ORDER - 1), button("The rest", all)] : places,
    ),
  );
}

/** @param {string} name */
const called = (name) => (name === "DM" ? "The foes" : name);

/** @type {(who: string, total: number) => void} */
const setInitiative = (who, total) =>
  form(
    `Initiative: ${called(who)}`,
    [{ name: "total", label: "Total", kind: "number", value: total, required: true }],
    (values) => send({ type: "set-initiative", who, ...values }),
  );

/**
 * What takes the place of the paces.
 * @param {PlayScreen} view
 */
export function fightChoices({ words, play }) {
  const them = foes();
  /** @type {(label: string, hint: string, action: () => unknown) => import("../dom.js").Child} */
  const choice = (label, hint, action) =>
    button(h("span.two", h("span.serif", label), h("small", hint)), action, { class: "grow" });
  return [
    game.view.game.threat &&
      choice("A quiet round", `adds no ${words.threat}`, () =>
        send({ type: "fight-round", quiet: true, do: play.orders.do }),
      ),
    them && them.count > 0 && choice("Talk", "they may stand down", () => talk(them.id)),
    choice("Other endings", "not fought, or they stay", otherEndings),
  ];
}

function otherEndings() {
  const { fight, words, play } = game.view;
  const [round, survivors] = [`Round ${(fight?.rounds ?? 0) + 1}`, Boolean(foes()?.count)];
  /** @param {{fought?: boolean, quiet?: boolean, keep?: boolean}} how */
  const end =
    ({ fought = true, ...how }) =>
    () =>
      send({ type: "fight-end", fought, do: fought ? play.orders.do : [], ...how });
  dialog("End the fight", () =>
    choices([
      [
        `${round} was not fought`,
        end({ fought: false }),
        game.view.game.threat ? `Adds no time and no ${words.threat}` : "Adds no time",
      ],
      game.view.game.threat && [`${round} was quiet`, end({ quiet: true }), `Adds no ${words.threat}`],
      survivors && ["End, but they stay", end({ keep: true }), `${round} counts`],
      survivors && ["They stay, with no more fighting", end({ keep: true, fought: false }), `${round} does not count`],
    ]),
  );
}
