// Files: opening, starting, importing, exporting and removing them, and what to do when one is not saved.

import { api, notify, Refusal, uploaded } from "../api.js";
import { choices, closeDialog, dialog, form, section } from "../dialog.js";
import { button, h, icon, iconButton, pageData, redraw } from "../dom.js";
import { files } from "./document.js";
import { plain } from "./cursor.js";

/** `running` is where the open expedition's party is, if there is one. */
export const shelves = { running: pageData.running };

export async function readShelves() {
  Object.assign(shelves, await api("/api/prep/shelves"));
  redraw();
}

const read = (kind, source, edits) => api("/api/prep/open", { kind, source, edits });

async function leave(kind) {
  await files[kind].settled();
  if (files[kind].shown.unsaved) throw new Refusal(`Your changes to this ${kind} are not saved. Choose what to do with them first.`);
}

export async function open(kind, source, edits) {
  await leave(kind);
  await files[kind].take(await read(kind, source, edits));
}

export function download(name, text) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([text])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function exportFile(file) {
  const { text, warning } = await file.exported();
  download(`${file.shown.file_name}.yaml`, text);
  if (warning) notify(warning);
}

function importFile(kind) {
  const about = kind === "party" ? "A YAML file, or a spreadsheet (.xlsx or .csv) with a Name column." : "A YAML file, such as one that Tenfoot exported.";
  form(`Import a ${kind}`, [{ name: "file", label: "File", kind: "file", required: true, wide: true }],
    async ({ file }) => open(kind, await uploaded(file)), { verb: "Import", about });
}

const setting = (keys, value) => (value ? [{ do: "set", keys, value }] : []);

/** In the blank location, have one hit be a sign and two bring a patrol. */
function hunted(creature) {
  const rows = ["steps", 0, "by_count"];
  const patrol = plain(creature) || "patrol";
  return [{ do: "rename", keys: [...rows, "1+"], to: "1" }, ...setting([...rows, "2+"], { patrol }), ...setting(["patrols", patrol], { creature, number: "1d6" })];
}

const startBlank = {
  location: () => form("A new location", [
    { name: "name", label: "What is it called?", hint: "The Bone Galleries", required: true, wide: true },
    { name: "goal", label: "What does the party want?", hint: "Find the abbot’s ring", wide: true },
    { name: "threat", label: "What can go wrong?", hint: "The dead wake", wide: true },
    { name: "creature", label: "What creature comes looking, if any?", hint: "ghoul", wide: true },
  ], ({ name, goal, threat, creature }) => open("location", null, [
    ...setting(["name"], name), ...setting(["goals", 0], goal), ...setting(["threat", "name"], threat), ...(creature ? hunted(creature) : []),
  ]), { verb: "Begin" }),
  party: () => form("A new party", [
    { name: "name", label: "What is it called?", hint: "The Friday table", required: true, wide: true },
    { name: "names", label: "Names in marching order, with commas between", hint: "Ash, Bryn, Cole", required: true, wide: true },
  ], async ({ name, names = "" }) => {
    const characters = (await api("/api/names", { names })).map((each) => ({ name: each }));
    return open("party", null, [...setting(["name"], name), ...setting(["characters"], characters)]);
  }, { verb: "Begin" }),
};

export async function showShelf(kind) {
  const file = files[kind];
  await file.settled();
  await readShelves();
  const isOpen = ({ origin, name }) => origin === file.source?.origin && name === file.source.name;
  async function shelve(action, name) {
    const wasOpen = action === "remove" && isOpen({ origin: "kept", name });
    if (wasOpen) await leave(kind);
    await api("/api/prep/shelves", { action, kind, name });
    await readShelves();
    if (wasOpen) await open(kind, shelves[kind].choices[0].source);
  }
  const kept = ({ source, title, problem }) => h("li.row", { key: source.name },
    h("p.grow", h("span.serif", title), " ", isOpen(source) && h("span.tag.moss", "Open"), h("small.line", [!title.includes(`(${source.name}.`) && source.name, problem && "has mistakes"].filter(Boolean).join(" · "))),
    button("Open", () => open(kind, source).then(closeDialog), { "aria-label": `Open ${title}` }),
    iconButton("no", `Remove ${title}`, () => shelve("remove", source.name)));
  const removed = (name) => h("li.row", { key: name }, h("p.grow", name),
    button("Bring back", () => shelve("bring-back", name), { "aria-label": `Bring back ${name}` }));
  dialog(kind === "party" ? "Parties" : "Locations", () => {
    const from = (origin) => shelves[kind].choices.filter(({ source }) => source.origin === origin);
    return [
      choices([
        ["Start blank…", startBlank[kind]],
        ["Import a file…", () => importFile(kind), kind === "party" ? "YAML or CSV" : "YAML"],
        ["Make a copy", () => file.keep().then(() => notify("You are now editing a copy.", "good")), "Of the open one"],
      ]),
      from("kept").length > 0 && section("Yours", h("ul.listed", from("kept").map(kept))),
      h(".bundled", section("Start from a bundled one", choices(from("bundled").map(({ source, title, about }) =>
        [title, () => open(kind, source), about.split(/(?<=\.) /)[0]])))),
      shelves[kind].removed.length > 0 && section("Removed", h("ul.listed", shelves[kind].removed.map(removed))),
    ];
  }, "wide");
}

/** Take up what has been written to an open file from elsewhere, unless this page has changes of its own. */
export async function catchUp(file) {
  const { shown } = file;
  if (file.busy || shown.unsaved || file.source?.origin !== "kept") return;
  const now = await read(file.kind, file.source).catch(() => shown);
  if (file.busy || file.shown !== shown || now.file.version === shown.file.version) return;
  await file.take(now);
  notify(`“${file.title}” was changed elsewhere. This is the new version.`, "good");
}

export function unsavedCard(file) {
  const { unsaved, conflict } = file.shown;
  const takeTheirs = async () => file.take(await read(file.kind, file.source));
  return unsaved && h(".unsaved.col", { role: "alert" },
    h("p.row", icon("warn", "ember"), h("span", `Your changes to “${file.title}” are not saved. ${unsaved}`)),
    h(".row.wrap",
      button("Keep mine as a copy", () => file.keep()),
      conflict ? button("Use the file’s version", takeTheirs) : button("Try again", () => file.keep({})),
      button("Export mine", () => exportFile(file))));
}
