// How danger works here: the pacing, the procedure that it borrows, and what exploring would cost.

import { api } from "../api.js";
import { button, h, icon } from "../dom.js";
import { counted } from "../words.js";
import { choice, costOf, encountersText, expectation, PACINGS, POOL, timeText } from "./costs.js";
import { plain } from "./cursor.js";
import { files } from "./document.js";
import { line, mistakesAt, pick } from "./fields.js";
import { games, place } from "./results.js";
import { shelves } from "./shelf.js";

/**
 * The figures last shown for each pacing, which stay up while the next are worked out.
 * @type {Map<string, ReturnType<typeof costOf>>}
 */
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
      ? `${reach}: about ${time}, ${found.torches ? `${counted(found.torches, "torch", "torches")}, ` : ""}${met}`
      : `About ${met} in ${time}`,
  );
}

export const isBorrowing = () => place.has("procedure") && !place.has("steps");

export const ownSteps = () =>
  place.file.rewrite("copying the steps", (text) => api("/api/prep/rewrite", { do: "own-steps", text }));

/** A game with checks of its own takes the place of the pool that a new dungeon borrows. @param {string} name */
function chooseGame(name) {
  const [game, procedure, pacing] = ["game", "procedure", "pacing"].map((key) => place.at(key));
  const edits = [name ? game.setting(name) : game.removal()];
  if (games.find((each) => each.name === name)?.procedure) {
    if (procedure.text === POOL) edits.push(procedure.removal(), pacing.removal());
  } else if (!place.has("procedure", "steps")) edits.push(procedure.setting(POOL), pacing.setting("full-session"));
  place.step("the game", ...edits);
}

export function dangerPart() {
  const isTheGames = place.has("game") && !place.has("procedure", "steps");
  const levels = ["unsafe", "risky", "deadly"];
  const [pacing, procedure] = [place.at("pacing"), place.at("procedure")];
  const chosen = plain(pacing.text) || "as-written";
  const lenders = shelves.location.choices
    .filter(({ source, procedure }) => (procedure || source.name === POOL) && source.name !== place.file.source?.name)
    .map(({ source, title }) => [source.name, source.name === POOL ? "The threat pool" : title]);
  return [
    !isTheGames &&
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
    line(
      pick(
        place.at("game"),
        "The game",
        games.map(({ name, title }, index) => [index ? name : "", title]),
        { choose: chooseGame },
      ),
      (place.has("danger") || (isTheGames && plain(place.at("game").text) === "shadowdark")) &&
        pick(place.at("danger"), "Danger", levels),
      (place.has("procedure") || !place.has("steps")) &&
        pick(procedure, "Borrows its steps from", [["", place.has("game") ? "The game" : "Nowhere"], ...lenders]),
      isBorrowing() &&
        button([icon("pen"), "Copy them here"], ownSteps, {
          title: "Copy its steps into this dungeon, to change them",
        }),
    ),
  ];
}
