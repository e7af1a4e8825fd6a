// The choice of dungeon: one that is here already, or the DM's own text and picture.

import { api, uploaded } from "../api.js";
import { choices, closeDialog, dialog, form, section } from "../dialog.js";
import { button, h, icon, redraw, tick } from "../dom.js";
import { firstSentence } from "../prep/costs.js";
import { kindOf, pastedFile, picker } from "../prep/dropping.js";
import { counted } from "../words.js";
import { chooseDungeon, offered, plan, set } from "./plan.js";
import { importSave } from "./saves.js";

/** @import { Choice } from "../prep/shelf.js" */

/** @type {Map<Choice, {box: string, walls: string, floor: string} | null>} */
const sketches = new Map();

/** @param {Choice} dungeon */
function sketch(dungeon) {
  if (dungeon.map && !sketches.has(dungeon)) {
    sketches.set(dungeon, null);
    api("/api/sketch", dungeon.source).then((drawn) => {
      sketches.set(dungeon, drawn);
      redraw();
    });
  }
  const drawn = sketches.get(dungeon);
  return (
    drawn &&
    h(
      "svg.sketch",
      { viewBox: drawn.box, "aria-hidden": true },
      h("path.floor", { d: drawn.floor }),
      h("path.walls", { d: drawn.walls }),
    )
  );
}

/** @param {Choice} dungeon */
const contents = ({ rooms, map }) => [rooms && counted(rooms, "room"), map && "a map"].filter(Boolean).join(" and ");

export function dungeons() {
  const { location, own } = plan;
  /** @param {"text" | "picture"} kind @param {string} mark @param {string} hint */
  const drop = (kind, mark, hint) =>
    picker(
      ".drop",
      `Choose a ${kind}`,
      [
        icon(plan[kind] ? "ok" : mark, plan[kind] && "moss"),
        h(
          "span.two",
          h("span.line", plan[kind]?.name ?? `Drop a ${kind}`),
          h("small.line", plan[kind] ? "Tap to replace" : hint),
        ),
      ],
      (file) => bring([file]),
    );
  return [
    h(
      ".choice.option.compound.dungeon",
      { class: !own && "chosen" },
      h(
        "button.whole",
        { type: "button", "aria-pressed": !own, onclick: () => set({ own: false }) },
        h("span.serif", location.title),
        h("small.about", { class: location.problem && "ember" }, location.problem || firstSentence(location.about)),
        h("span.expect", contents(location)),
      ),
      sketch(location),
      h(
        ".row.spread.beside",
        location.map ? tick("Play on its map", plan.map, (map) => set({ map, own: false })) : h("span"),
        button("Other dungeons…", showDungeons, { class: "quiet amber" }),
      ),
    ),
    h(
      ".choice.option.compound",
      { class: own && "chosen" },
      h(
        "button.whole",
        { type: "button", "aria-pressed": own, onclick: () => set({ own: true }) },
        h("span.serif", "Bring your own"),
        h("small", "Tenfoot turns an adventure into a room key."),
      ),
      h(
        ".drops.beside",
        drop("text", "text", "or choose one"),
        drop("picture", "pic", "of its map, if any"),
        button("Paste…", askForText, { class: "quiet amber" }),
      ),
    ),
  ];
}

/** A tablet has no Ctrl+V. */
function askForText() {
  form(
    "Paste an adventure",
    [{ name: "text", label: "Markdown, or text copied from a PDF or a web page", kind: "long", required: true }],
    ({ text = "" }) => bring([pastedFile(text)]),
  );
}

/** @param {File[]} files */
export async function bring(files) {
  for (const file of files) {
    const kind = kindOf(file);
    if (kind === "save") await importSave(file);
    else if (kind === "location") await addLocation(file);
    else set({ own: true, [kind]: file });
  }
}

/** @param {File} file */
async function addLocation(file) {
  const source = await uploaded(file);
  // A packed dungeon is kept, with its levels, and so the page can list it as it does any other.
  if (source.origin === "kept") return location.assign(`/home?${new URLSearchParams({ location: source.name })}`);
  offered.locations.unshift({ source, title: file.name, about: "Your file." });
  closeDialog();
  chooseDungeon(offered.locations[0]);
}

function showDungeons() {
  /** @param {string} title @param {(each: Choice) => unknown} wanted */
  function shelf(title, wanted) {
    const listed = offered.locations.filter(wanted);
    return (
      listed.length > 0 &&
      section(
        title,
        choices(
          listed.map((each) => [
            each.title,
            () => chooseDungeon(each),
            each.problem ? "It has mistakes" : contents(each) || firstSentence(each.about),
          ]),
        ),
      )
    );
  }
  dialog(
    "Dungeons",
    () => [
      shelf("Yours", ({ source }) => source.origin !== "bundled"),
      shelf("Bundled", ({ source, procedure }) => source.origin === "bundled" && !procedure),
      shelf(
        "A procedure alone, to run from your book",
        ({ source, procedure }) => source.origin === "bundled" && procedure,
      ),
      h(".row", picker(".btn", "A location file", [icon("plus"), "A location file"], addLocation)),
    ],
    "wide shelves",
  );
}
