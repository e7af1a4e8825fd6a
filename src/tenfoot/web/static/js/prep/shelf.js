// Files: opening, starting, importing, exporting and removing them, and what to do when one is not saved.

import { api, notify, Refusal, uploaded } from "../api.js";
import { choices, closeDialog, dialog, form, section } from "../dialog.js";
import { button, h, icon, iconButton, pageData, redraw } from "../dom.js";
import { firstSentence } from "./costs.js";
import { plain } from "./cursor.js";
import { files, nameOf } from "./document.js";
import { download } from "./downloads.js";
import { turnTo } from "./view.js";

/** @import { Kind, PrepFile, Source } from "./document.js" */
/** @import { Edit, Key } from "./tree.js" */
/**
 * @typedef {object} Choice
 * @property {Source} source
 * @property {string} title
 * @property {string} [about]
 * @property {string} [problem]
 * @property {"names" | "offered" | null} [map]
 * @property {number} [rooms]
 * @property {string} [pacing]
 * @property {boolean} [procedure]
 * @property {boolean} [pool]
 * @property {string} [game]
 * @property {boolean} [journey]
 */
/**
 * @typedef {Record<string, string | undefined>} Keys Values for some of a location's own keys. An empty one removes its
 *   key.
 */

const BLANK_DUNGEON = "name: New dungeon\nprocedure: orc-shrine\npacing: full-session\ngo_anywhere: true\n";

/**
 * `running` is where the open expedition's party is, and how it was chosen to be run.
 * @type {{running: {name: string, run: Keys} | null} & Record<Kind, {choices: Choice[], removed: string[]}>}
 */
export const shelves = {
  running: pageData.running,
  location: { choices: [], removed: [] },
  party: { choices: [], removed: [] },
};

export async function readShelves() {
  Object.assign(shelves, await api("/api/prep/shelves"));
  redraw();
}

/** @param {Kind} kind @param {Source | null} source @param {Edit[]} [edits] @param {string} [text] */
const read = (kind, source, edits, text) => api("/api/prep/open", { kind, source, edits, text });

/** @param {Kind} kind */
async function leave(kind) {
  await files[kind].settled();
  if (files[kind].shown.unsaved)
    throw new Refusal(`Your changes to this ${kind} are not saved. Choose what to do with them first.`);
}

/**
 * With no `source`, a new one is made.
 * @param {Kind} kind @param {Source | null} source @param {Edit[]} [edits] @param {string} [text]
 */
export async function open(kind, source, edits, text) {
  await leave(kind);
  const shown = await read(kind, source, edits, text);
  await files[kind].take(shown);
  if (kind === "location") turnTo({ room: 0, sought: "", pasted: "" });
}

/** @param {string} text @param {Keys} [keys] @param {Edit[]} [more] */
export async function openText(text, keys = {}, more = []) {
  await open(
    "location",
    null,
    [
      ...Object.entries(keys).flatMap(([key, value]) =>
        value === "" ? [{ do: "remove", keys: [key] }] : setting([key], value),
      ),
      ...more,
    ],
    text,
  );
}

/** @param {Keys} keys @param {Edit[]} [more] */
export async function openBlank(keys, more) {
  await openText(BLANK_DUNGEON, keys, more);
  turnTo({ tab: "rooms" });
}

/** @param {Kind} kind @param {File} file */
export const openUpload = async (kind, file) => open(kind, await uploaded(file));

/** @param {PrepFile} file */
export async function exportFile(file) {
  const { text, warning } = await file.exported();
  download(`${file.shown.file_name}.yaml`, text);
  if (warning) notify(warning);
}

/** @param {Kind} kind */
function importFile(kind) {
  const about =
    kind === "party"
      ? "A YAML file, or a spreadsheet (.xlsx or .csv) with a Name column."
      : "A YAML file, or a dungeon that Tenfoot exported as one file.";
  form(
    `Import a ${kind}`,
    [{ name: "file", label: "File", kind: "file", required: true, wide: true }],
    (/** @type {Record<string, any>} */ { file }) => openUpload(kind, file),
    { verb: "Import", about },
  );
}

/** @param {Key[]} keys @param {unknown} value @returns {Edit[]} */
const setting = (keys, value) => (value ? [{ do: "set", keys, value }] : []);

const startBlank = {
  location: () =>
    form(
      "A new dungeon",
      [
        { name: "name", label: "What is it called?", hint: "The Bone Galleries", required: true, wide: true },
        { name: "goal", label: "What does the party want?", hint: "Find the abbot’s ring", wide: true },
        { name: "threat", label: "What can go wrong?", hint: "The dead wake", wide: true },
        { name: "creature", label: "What creature comes looking, if any?", hint: "ghoul", wide: true },
      ],
      (/** @type {Keys} */ { name, goal, threat, creature }) =>
        openBlank({ name }, [
          ...setting(["goals", 0], goal),
          ...setting(["threat", "name"], threat),
          ...setting(["patrols", plain(creature ?? "") || "patrol"], creature && { creature, number: "1d6" }),
        ]),
      { verb: "Begin" },
    ),
  procedure: () =>
    form(
      "A new procedure",
      [{ name: "name", label: "What is it called?", hint: "The Rising Dark", required: true, wide: true }],
      async (/** @type {Keys} */ { name }) => {
        await open("location", null, setting(["name"], name));
        turnTo({ tab: "pacing", part: "threat", asText: false });
      },
      { verb: "Begin", about: "It starts as a pool of dice, and has no rooms. Any dungeon can borrow it." },
    ),
  party: () =>
    form(
      "A new party",
      [
        { name: "name", label: "What is it called?", hint: "The Friday table", required: true, wide: true },
        {
          name: "names",
          label: "Names in marching order, with commas between",
          hint: "Ash, Bryn, Cole",
          required: true,
          wide: true,
        },
      ],
      async (/** @type {Keys} */ { name, names = "" }) => {
        const characters = (await api("/api/names", { names })).map((/** @type {string} */ each) => ({ name: each }));
        return open("party", null, [...setting(["name"], name), ...setting(["characters"], characters)]);
      },
      { verb: "Begin" },
    ),
};

/** @param {Kind} kind */
export async function showShelf(kind) {
  const file = files[kind];
  await file.settled();
  await readShelves();
  /** @param {Source} source */
  const isOpen = (source) => nameOf(source) === nameOf(file.source);
  /** @param {string} action @param {string} name */
  async function shelve(action, name) {
    const wasOpen = action === "remove" && isOpen({ origin: "kept", name });
    if (wasOpen) await leave(kind);
    await api("/api/prep/shelves", { action, kind, name });
    await readShelves();
    if (wasOpen) await open(kind, shelves[kind].choices[0].source);
  }
  /** @param {Choice} choice */
  const kept = ({ source, title, problem }) =>
    h(
      "li.row",
      { key: source.name },
      h(
        "p.grow",
        h("span.serif", title),
        " ",
        isOpen(source) && h("span.tag.moss", "Open"),
        h(
          "small.line",
          [!title.includes(`(${source.name}.`) && source.name, problem && "has mistakes"].filter(Boolean).join(" · "),
        ),
      ),
      button("Open", () => open(kind, source).then(closeDialog), { "aria-label": `Open ${title}` }),
      iconButton("no", `Remove ${title}`, () => shelve("remove", source.name)),
    );
  const removed = (/** @type {string} */ name) =>
    h(
      "li.row",
      { key: name },
      h("p.grow", name),
      button("Bring back", () => shelve("bring-back", name), { "aria-label": `Bring back ${name}` }),
    );
  dialog(
    kind === "party" ? "Parties" : "Locations",
    () => {
      const from = (/** @type {string} */ origin) =>
        shelves[kind].choices.filter(({ source }) => source.origin === origin);
      return [
        choices([
          ["Start blank…", startBlank[kind]],
          kind === "location" && ["A blank procedure…", startBlank.procedure, "Your own rules for danger"],
          [
            "Import a file…",
            () => importFile(kind),
            kind === "party" ? "YAML or a spreadsheet" : "YAML, or a packed dungeon",
          ],
          [
            "Make a copy",
            () => file.keep().then(() => notify("You are now editing a copy.", "good")),
            "Of the open one",
          ],
        ]),
        from("kept").length > 0 && section("Yours", h("ul.listed", from("kept").map(kept))),
        h(
          ".bundled",
          section(
            "Start from a bundled one",
            choices(
              from("bundled").map(({ source, title, about = "" }) => [
                title,
                () => open(kind, source),
                firstSentence(about),
              ]),
            ),
          ),
        ),
        shelves[kind].removed.length > 0 && section("Removed", h("ul.listed", shelves[kind].removed.map(removed))),
      ];
    },
    "wide",
  );
}

/**
 * Take up what has been written to an open file from elsewhere, unless this page has changes of its own.
 * @param {PrepFile} file
 */
export async function catchUp(file) {
  const { shown } = file;
  if (file.busy || shown.unsaved || file.source?.origin !== "kept") return;
  const now = await read(file.kind, file.source).catch(() => shown);
  if (file.busy || file.shown !== shown || now.file.version === shown.file.version) return;
  await file.take(now);
  notify(`“${file.title}” was changed elsewhere. This is the new version.`, "good");
}

/** @param {PrepFile} file */
export function unsavedCard(file) {
  const { unsaved, conflict } = file.shown;
  const takeTheirs = async () => file.take(await read(file.kind, file.source));
  return (
    unsaved &&
    h(
      ".unsaved.col",
      { role: "alert" },
      h("p.row", icon("warn", "ember"), h("span", `Your changes to “${file.title}” are not saved. ${unsaved}`)),
      h(
        ".row.wrap",
        button("Keep mine as a copy", () => file.keep()),
        conflict ? button("Use the file’s version", takeTheirs) : button("Try again", () => file.keep({})),
        button("Export mine", () => exportFile(file)),
      ),
    )
  );
}
