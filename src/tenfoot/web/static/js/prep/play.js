// From the prep page to the table: printing, starting an expedition, and changing the one that is running.

import { api, notify, Refusal } from "../api.js";
import { choices, dialog, form, section } from "../dialog.js";
import { h } from "../dom.js";
import { files } from "./document.js";
import { readShelves, shelves } from "./shelf.js";

/** Only what is saved and free of mistakes goes to the table. */
async function ready(...wanted) {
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

export async function startExploring() {
  await ready(files.location, files.party);
  await readShelves();
  const parties = shelves.party.choices.filter(({ problem }) => !problem);
  const id = ({ origin, name }) => `${origin}/${name}`;
  const { map } = shelves.location.choices.find(({ source }) => id(source) === id(files.location.source)) ?? {};
  form(`Explore ${files.location.title}`, [
    { name: "party", label: "Party", kind: "select", options: parties.map(({ source, title }) => [id(source), title]), value: id(files.party.source) },
    { name: "dice", label: "Dice", kind: "select", options: [["auto", "Tenfoot rolls"], ["table", "Real dice"]] },
    { name: "names", label: "Or type names, with commas between", hint: "Ash, Bryn, Cole", wide: true },
    map && { name: "map", label: "Play on its map, with walls, doors and fog", kind: "check", value: map === "names", wide: true },
  ], async ({ party, names, ...how }) => {
    const who = names ? { names } : { party: parties.find(({ source }) => id(source) === party).source };
    await api("/api/saves", { location: files.location.source, ...who, ...how });
    location.assign("/");
  }, { verb: "Start", about: shelves.running && `Your expedition in ${shelves.running} stays saved. Resume it from the home page.` });
}

const MOST_CHANGES_SHOWN = 100;

/** What applying a file would change, or why it cannot be applied. */
async function outlook(file) {
  try {
    await ready(file);
    const changes = await api("/api/prep/changes", file.shown.file);
    return { changes, note: !changes.length && "The game has it as it is here." };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { changes: [], note: error.message };
  }
}

const listed = ({ changes, note }) => (note ? h("p.soft", note) : h("ul.changes", { tabindex: 0 },
  changes.slice(0, MOST_CHANGES_SHOWN).map((change) => h("li", change)),
  changes.length > MOST_CHANGES_SHOWN && h("li", `And ${changes.length - MOST_CHANGES_SHOWN} more`)));

export async function showApply() {
  await readShelves();
  const { location: place, party } = files;
  const [forPlace, forParty] = await Promise.all([place, party].map(outlook));
  const done = (what) => notify(`${what} Undo at the table takes it back.`, "good");
  const apply = (file) => async () => {
    await ready(file);
    shelves.running = await api("/api/prep/apply", file.shown.file);
    done(`The running game now uses “${file.title}” as it is here.`);
  };
  async function enter() {
    await ready(place);
    await api("/api/from-file", { action: "enter", source: place.source });
    await readShelves();
    done(`The party has walked into ${place.title}.`);
  }
  const isHere = place.title === shelves.running;
  dialog("Apply to the running game", () => [
    h("p.soft", `The party is in ${shelves.running}. Nothing that you edit here reaches that game until you apply it.`),
    section("What would change in the location", listed(forPlace), choices([
      !forPlace.note && [isHere ? "Apply the location" : `Replace it with ${place.title}`, apply(place), "Threat, patrols and finds stay"],
      !isHere && [`Walk into ${place.title}`, enter, "With its own threat. This location stays as it is"],
    ])),
    section("What would change in the party", listed(forParty), choices([
      !forParty.note && [`Apply the party: ${party.title}`, apply(party), "Nobody leaves, and supplies stay"],
    ])),
  ], "long-choices");
}
