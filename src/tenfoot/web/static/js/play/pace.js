// The bottom row: how fast they go, and the buttons that play it.

/** @import { PlayScreen } from "tenfoot" */

import { closeDialog, form, section } from "../dialog.js";
import { button, h, icon, iconButton, segments } from "../dom.js";
import { distance, percent, withArticle } from "../words.js";
import { distanceField, inFeet, isLive } from "./controls.js";
import { fightChoices } from "./fight.js";
import { game, groupInHand, press, send, stage } from "./game.js";
import { places } from "./hazards.js";
import { rollTheRest } from "./pending.js";
import { showLevers } from "./settings.js";

/** A press that is queued behind another must not roll dice that the first came to ask for. */
export const pressMain = () => press(() => (game.view.pending ? { label: "" } : game.view.play.main));

/** @param {PlayScreen} view */
export function mainButton({ play: { main }, pending }) {
  return button(
    [
      h("span.two", h("span.words", main.label), h("small", main.hint)),
      h("kbd.roomy", { "aria-hidden": true }, pending ? "A" : "Space"),
    ],
    pending ? rollTheRest : pressMain,
    { class: `primary go${main.label.length > 13 ? " long" : ""}`, disabled: !isLive(main) },
  );
}

/** @param {PlayScreen} view */
export const secondButton = ({ play: { second }, fight }) =>
  button(
    [
      icon(fight ? "sword" : second.then ? "ff" : "clock"),
      h("span.two", h("span.serif", second.label), h("small", second.hint)),
    ],
    () => press(() => game.view.play.second),
    { class: "keep", disabled: !isLive(second) },
  );

/** @param {PlayScreen} view */
export const pace = (view) =>
  h(
    "section.pace",
    { "aria-label": "Pace" },
    view.fight && !view.pending
      ? fightChoices(view)
      : view.play.long_task
        ? longTask(view)
        : view.game.paces
          ? paces(view)
          : onePace(view),
  );

/** @param {PlayScreen} view */
function paces({ play, words, pending }) {
  const hasteCosts = play.paces.some(({ threat }) => threat);
  const exact = !play.paces.some(({ act }) => act.on);
  return [
    h(
      ".seg.grow",
      play.paces.map(({ act, threat, traps }) =>
        h(
          "button",
          {
            "aria-pressed": act.on,
            disabled: Boolean(pending),
            onclick: () => press(act),
            title: `${act.hint} ${withArticle(words.round)}, ${traps}`,
          },
          h(
            "span.head",
            h("span.serif", act.label),
            h("span", { class: threat ? "ember" : "moss" }, threat || (hasteCosts && `no ${words.threat}`)),
          ),
          h("small", act.hint, h("span.roomy", ` ${withArticle(words.round)}`)),
          h("small.traps", traps),
        ),
      ),
    ),
    button(h("span.two", "Exact ", h("br"), "moves"), showExact, {
      class: "exact",
      "aria-pressed": exact,
      disabled: Boolean(pending),
    }),
  ];
}

/**
 * In a game with one way to move: how far that is, and any rest that is due.
 * @param {PlayScreen} view
 */
function onePace({ play, words, rest, pending }) {
  const [shortest] = play.rests;
  return h(
    ".row.grow.long-task",
    h(
      "p.grow",
      h("span.serif.line", `${distance(groupInHand().cautious_feet, words)} ${withArticle(words.round)}`),
      h("small.line", { title: rest }, rest ? h("b.ember", rest) : "As far as the slowest goes"),
    ),
    rest && shortest && button("Rest now", () => press(shortest), { disabled: Boolean(pending) }),
    button("The move…", showExact, { disabled: Boolean(pending) }),
  );
}

/**
 * A group stays put for a long task, so its odds take the place of the paces.
 * @param {PlayScreen} view
 */
function longTask({ rest, game: { threat }, play, safe, words, jobs }) {
  const chance = game.prospects?.undisturbed;
  const { members } = groupInHand();
  const staged = play.orders.do?.some(({ who }) => members.includes(who));
  const job = jobs.findIndex(({ active, who }) => active && members.includes(who[0]));
  const callOff = () =>
    staged ? stage({ type: "drop", who: members }) : send({ type: "stop-task", which: String(job + 1) });
  return h(
    ".row.grow.long-task",
    h(
      "p.grow",
      h("span.serif.line", play.long_task),
      h(
        "small.line",
        chance == null
          ? threat && `Each ${words.round} has its ${words.threat} step`
          : [
              h(
                "b",
                { class: chance < 0.5 ? "ember" : "moss" },
                game.prospects?.simulated && "About ",
                percent(chance),
              ),
              " to finish undisturbed",
            ],
        rest && h("b.ember", ` ${rest}`),
      ),
    ),
    button("Safe place", () => send({ type: "set-safe", safe: !safe }), {
      "aria-pressed": safe,
      title: `A house rule: clocks run, with no ${words.threat} steps`,
    }),
    threat && button("Levers", showLevers),
    iconButton("no", "Call the long task off", callOff),
  );
}

function showExact() {
  const { words, hazards, play, room_count, asks_reckless } = game.view;
  const { march, orders } = play;
  const hasPaces = game.view.game.paces;
  const onTheWay = hazards.filter((each) => each.kind !== "secret-door" && each.status === "set");
  const counts = Array.from(
    { length: play.most_moves + 1 },
    (_, count) => /** @type {[number, number]} */ ([count, count]),
  );
  /** @param {number} moves */
  const choose = (moves) => stage({ type: "pace", moves }).then(closeDialog);
  form(
    game.view.groups.length > 1 ? `${play.group}’s move` : "The move",
    [
      distanceField("far", `Exact distance this ${words.round}`, march.feet),
      { name: "to", label: "Where to", value: march.to, suggest: places(game.view) },
      room_count > 0 && !play.mapped && distanceField("away", "How far off that is", march.distance, "As the key says"),
      { name: "actions", label: "Actions, if one must wait on another", kind: "number", value: orders.actions },
      {
        name: "hazard",
        label: "A hazard on the way",
        kind: "select",
        value: march.meet?.[0]?.hazard,
        options: [["", "None"], ...onTheWay.map((each) => each.name)],
      },
      distanceField("along", "How far along it is", march.meet?.[0]?.feet, "At the end"),
      { name: "difficult", label: "Difficult ground", kind: "check", value: march.difficult },
      hasPaces && { name: "run", label: "They run", kind: "check", value: march.run },
      game.view.game.known_ground && {
        name: "known",
        label: "Ground that they know",
        kind: "check",
        value: march.known,
      },
      asks_reckless && { name: "reckless", label: "Reckless", kind: "check", value: orders.reckless },
    ],
    ({ far, to, away, hazard, along, difficult, run, known, actions, reckless }) =>
      stage({
        type: "march",
        actions,
        reckless,
        march: {
          ...(far === undefined ? { gait: march.gait, moves: march.moves } : { feet: inFeet(far) }),
          to,
          difficult,
          run,
          known,
          point: to ? undefined : march.point,
          distance: inFeet(away),
          meet: hazard ? [{ hazard, feet: inFeet(along) }] : [],
        },
      }),
    { before: () => hasPaces && section("Moves", segments("Moves", counts, march.moves ?? -1, choose)) },
  );
}
