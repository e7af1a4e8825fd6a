// A journey: how far they have come, when they will arrive, and the watches of a camp.

/** @import { DmJourney, PlayScreen } from "tenfoot" */

import { form } from "../dialog.js";
import { bar, h } from "../dom.js";
import { sentence } from "../words.js";
import { dotted, names } from "./controls.js";
import { game, send } from "./game.js";

const MOST_WATCHES = 6;
const ORDINALS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth"];

/** @param {DmJourney} journey */
export function progress(journey) {
  const { feet_done, feet_left, camp } = journey;
  /** @type {(label: string, value: string) => import("../dom.js").Child} */
  const figure = (label, value) => h("p", h("small.line", label), h("span.serif.line", value));
  return h(
    "section.road",
    { "aria-label": "The journey" },
    figure("Done", journey.done),
    feet_left > 0 && figure(`Left, to ${journey.to}`, journey.left),
    journey.arrival && figure("They arrive", sentence(journey.arrival)),
    bar(feet_done / (feet_done + feet_left || 1)),
    h(
      "small.today",
      camp
        ? dotted("In camp", ...camp.map(({ who, until, now }) => h(now ? "b.amber" : "span", `${who} to ${until}`)))
        : dotted(journey.leg, journey.marched),
    ),
  );
}

/**
 * What is used by the day, for the line under the light.
 * @param {PlayScreen} view
 */
export const provisions = ({ daily }) =>
  daily.map(({ name, count, text, low }) => h("small.line", h(low ? "b.ember" : "span", `${count} ${name}, ${text}`)));

export function setWatches() {
  const order = game.view.play.watch_order;
  form(
    "Camp",
    names()
      .slice(0, MOST_WATCHES)
      .map((_, index) => ({
        name: `watch${index}`,
        label: `${ORDINALS[index]} watch`,
        kind: "select",
        value: order[index] ?? "",
        options: [["", "None"], ...names()],
      })),
    (values) => send({ type: "camp", watch: Object.values(values).filter(Boolean), then_threat: true }),
    { verb: "Camp until dawn", about: "The night is shared equally. This order is kept for the next camp." },
  );
}
