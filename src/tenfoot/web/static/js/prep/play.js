// From the prep page to the table: printing, starting an expedition, and changing the one that is running.

import { api, notify, Refusal } from "../api.js";
import { choices, dialog, form, section } from "../dialog.js";
import { h, redraw, tick } from "../dom.js";
import { joined, spaced } from "../words.js";
import { files, nameOf } from "./document.js";
import { downloadFrom } from "./downloads.js";
import { dungeon, otherLevels, watchLevels } from "./levels.js";
import { mapSettled } from "./map-tab.js";
import { readShelves, shelves } from "./shelf.js";

/** @import { PrepFile } from "./document.js" */
/** @typedef {{changes: string[], here: boolean, note?: string | false}} Outlook */

const MOST_CHANGES_SHOWN = 100;

/** What was chosen on the start page. */
export const starting = { names: "", dice: "auto" };

/** Only what is saved and free of mistakes goes to the table. @param {PrepFile[]} wanted */
async function ready(...wanted) {
  await mapSettled();
  for (const file of wanted) {
    await file.settled();
    const { mistakes, unsaved } = file.shown;
    if (mistakes.length) throw new Refusal(`Mend the ${file.kind} first. ${mistakes[0].message}`);
    if (unsaved) throw new Refusal(`The ${file.kind} is not saved. ${unsaved}`);
  }
}

export async function print() {
  await ready(files.location);
  const { origin, name } = files.location.source;
  window.open(`/print/prepared?${new URLSearchParams({ origin, name })}`);
}

/** The whole dungeon, from its top level. */
export async function exportDungeon() {
  await ready(files.location);
  await watchLevels();
  await downloadFrom("/api/packed", (otherLevels().length ? dungeon.levels[0] : files.location).source);
}

export async function startExploring() {
  await ready(files.location, files.party);
  await Promise.all([readShelves(), watchLevels()]);
  const parties = shelves.party.choices.filter(({ problem }) => !problem);
  const levels = otherLevels().length ? dungeon.levels : [files.location];
  const { map } = shelves.location.choices.find(({ source }) => nameOf(source) === nameOf(levels[0].source)) ?? {};
  /** @param {{source: import("./document.js").Source, title: string}[]} listed */
  const options = (listed) => listed.map(({ source, title }) => [nameOf(source), title]);
  form(
    `Explore ${otherLevels().length ? levels[0].title : files.location.title}`,
    [
      { name: "party", label: "Party", kind: "select", options: options(parties), value: nameOf(files.party.source) },
      {
        name: "dice",
        label: "Dice",
        kind: "select",
        options: [
          ["auto", "Tenfoot rolls"],
          ["table", "Real dice"],
        ],
        value: starting.dice,
      },
      {
        name: "names",
        label: "Or type names, with commas between",
        hint: "Ash, Bryn, Cole",
        wide: true,
        value: starting.names,
      },
      levels.length > 1 && { name: "level", label: "Start on", kind: "select", options: options(levels), wide: true },
      map && {
        name: "map",
        label: "Play on its map, with walls, doors and fog",
        kind: "check",
        value: map === "names",
        wide: true,
      },
    ],
    async (/** @type {Record<string, any>} */ { party, names, level, ...how }) => {
      const who = names ? { names } : { party: parties.find(({ source }) => nameOf(source) === party)?.source };
      const { source } = levels.find((each) => nameOf(each.source) === level) ?? levels[0];
      await api("/api/saves", { location: source, ...who, ...how });
      location.assign("/");
    },
    {
      verb: "Start",
      about: shelves.running
        ? `Your expedition in ${shelves.running.name} stays saved. Resume it from the start page.`
        : undefined,
    },
  );
}

/**
 * What applying a file would change, or why it cannot be applied.
 * @param {PrepFile} file @returns {Promise<Outlook>}
 */
async function outlook(file, asStarted = true) {
  try {
    await ready(file);
    const found = await api("/api/prep/changes", { ...file.shown.file, as_started: asStarted });
    return { ...found, note: !found.changes.length && "The game has it as it is here." };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { changes: [], here: true, note: error.message };
  }
}

/** @param {Outlook} outlook */
const listed = ({ changes, note }) =>
  note
    ? h("p.soft", note)
    : h(
        "ul.changes",
        { tabindex: 0 },
        changes.slice(0, MOST_CHANGES_SHOWN).map((change) => h("li", change)),
        changes.length > MOST_CHANGES_SHOWN && h("li", `And ${changes.length - MOST_CHANGES_SHOWN} more`),
      );

export async function showApply() {
  await readShelves();
  const { running } = shelves;
  if (!running) throw new Refusal("No expedition is open now. Choose “Start exploring”.");
  const { location: place, party } = files;
  let [forPlace, forParty] = await Promise.all([outlook(place), outlook(party)]);
  let asStarted = true;
  const chosen = Object.values(running.run).flatMap((name) => (name ? [`“${spaced(name)}”`] : []));
  /** @param {boolean} keep */
  async function keepRun(keep) {
    forPlace = await outlook(place, keep);
    asStarted = keep;
    redraw();
  }
  /** @param {string} what */
  const done = (what) => notify(`${what} Undo at the table takes it back.`, "good");
  /** The game knows a file by its name, which must then stay. @param {PrepFile} file */
  const settle = (file) => ready(file).then(() => (file.source.origin === "kept" ? file.own() : file.source));
  /** @param {PrepFile} file */
  const apply = (file) => async () => {
    await settle(file);
    shelves.running = await api("/api/prep/apply", { ...file.shown.file, as_started: asStarted });
    done(`The running game now uses “${file.title}” as it is here.`);
  };
  async function enter() {
    await settle(place);
    await api("/api/from-file", { action: "enter", source: place.source });
    await readShelves();
    done(`The party has walked into ${place.title}.`);
  }
  dialog(
    "Apply to the running game",
    () => [
      h("p.soft", `The party is in ${running.name}. Nothing that you edit here reaches that game until you apply it.`),
      section(
        "What would change in the location",
        listed(forPlace),
        chosen.length > 0 && tick(`Keep ${joined(chosen)}, which you chose at the start`, asStarted, keepRun),
        choices([
          !forPlace.note && [
            forPlace.here ? "Apply the location" : `Replace it with ${place.title}`,
            apply(place),
            "Threat, patrols and finds stay",
          ],
          !forPlace.here && [`Walk into ${place.title}`, enter, "With its own threat. This location stays as it is"],
        ]),
      ),
      section(
        "What would change in the party",
        listed(forParty),
        choices([
          !forParty.note && [`Apply the party: ${party.title}`, apply(party), "Nobody leaves, and supplies stay"],
        ]),
      ),
    ],
    "long-choices",
  );
}
