// How danger works here: the pacing, the procedure that it borrows, and what exploring would cost.

import { api } from "../api.js";
import { button, h, icon } from "../dom.js";
import { counted } from "../words.js";
import { choice, costOf, encountersText, expectation, PACINGS, timeText } from "./costs.js";
import { plain } from "./cursor.js";
import { files } from "./document.js";
import { line, mistakesAt, pick } from "./fields.js";
import { place } from "./results.js";
import { shelves } from "./shelf.js";

/** The figures last shown for each pacing, which stay up while the next are worked out. @type {Map<string, ReturnType<typeof costOf>>} */
const lastShown = new Map();

/** @param {string} [pacing] In place of the file's. */
function cost(pacing) {
  const { location, party } = files;
  const key = `${location.source?.name}/${pacing}`;
  const isReady = [location, party].every(({ busy, shown }) => !busy && !shown.mistakes.length && !shown.unsaved);
  const version = location.shown.file.version + party.shown.file.version;
  const answer = isReady ? costOf({ location: location.source, party: party.source, pacing }, version) : null;
  if (answer?.cost || answer?.problem) lastShown.set(key, answer);
  return lastShown.get(key) ?? { wanted: 0 };
}

/** The one line of odds. */
export function explored() {
  const { cost: found, problem } = cost();
  if (!found) return h("p.explored.line.soft", { title: problem }, problem ?? "");
  const [time, met] = [timeText(found.minutes), encountersText(found.encounters)];
  const reach = found.unreached
    ? `${found.rooms} of ${found.rooms + found.unreached} rooms explored`
    : "Fully explored";
  return h(
    "p.explored.line",
    found.rooms
      ? `${reach}: about ${time}, ${counted(found.torches, "torch", "torches")}, ${met}`
      : `About ${met} in ${time}`,
  );
}

export const isBorrowing = () => place.has("procedure") && !place.has("steps");

export const ownSteps = () =>
  place.file.rewrite("copying the steps", (text) => api("/api/prep/rewrite", { do: "own-steps", text }));

export function dangerPart() {
  const [pacing, procedure] = [place.at("pacing"), place.at("procedure")];
  const chosen = plain(pacing.text) || "as-written";
  const lenders = shelves.location.choices
    .filter(
      ({ source, procedure }) => (procedure || source.name === "orc-shrine") && source.name !== place.file.source?.name,
    )
    .map(({ source, title }) => [source.name, source.name === "orc-shrine" ? "The threat pool" : title]);
  return [
    h(
      ".pacings",
      { role: "group", "aria-label": "Pacing" },
      PACINGS.map((each) =>
        choice(
          each,
          each.pacing === chosen,
          () => place.step("the pacing", pacing.setting(each.pacing)),
          expectation(cost(each.pacing)),
        ),
      ),
    ),
    mistakesAt(pacing),
    (place.has("procedure") || !place.has("steps")) &&
      line(
        pick(procedure, "Borrows its steps from", [["", "Nowhere"], ...lenders]),
        isBorrowing() && button([icon("pen"), "Copy them here, to change them"], ownSteps),
      ),
  ];
}
