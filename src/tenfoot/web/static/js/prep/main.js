// The prep page: a dungeon's rooms first, then its map, its encounters and its pacing.

import { choices, dialog } from "../dialog.js";
import { button, h, icon, iconButton, mount, pageData, redraw, segments } from "../dom.js";
import { counted, spaced } from "../words.js";
import { checkCount } from "./checks.js";
import { beginDrawing } from "./costs.js";
import { explored } from "./danger.js";
import { analysis, files } from "./document.js";
import { kindOf, takeDrops } from "./dropping.js";
import { encountersTab } from "./encounters.js";
import { forgetPlaces, text } from "./fields.js";
import { takeOver, unpacked } from "./handover.js";
import { keyed } from "./key.js";
import { addLevel, watchLevels } from "./levels.js";
import { mapSettled, mapTab } from "./map-tab.js";
import { advise } from "./odds.js";
import { hasForm, pacingTab, troubleMark } from "./pacing.js";
import { askForText, lastPaste } from "./pasting.js";
import { exportDungeon, print, showApply, startExploring, starting } from "./play.js";
import { place } from "./results.js";
import { roomsTab } from "./rooms.js";
import {
  catchUp,
  exportFile,
  open,
  openBlank,
  openUpload,
  readShelves,
  shelves,
  showShelf,
  unsavedCard,
} from "./shelf.js";
import { nextStep, turn } from "./undoing.js";
import { inHand, mend, remember, troubled, turnTo, view } from "./view.js";

/** @type {Record<string, [string, () => any]>} */
const TABS = {
  rooms: ["Rooms", roomsTab],
  map: ["Map", () => null],
  encounters: ["Encounters", encountersTab],
  pacing: ["Pacing", pacingTab],
};

function saving() {
  const open = Object.values(files);
  const [tone, mark, text] = open.some((file) => file.offline)
    ? ["ember", "warn", "Offline"]
    : open.some(({ shown }) => shown.unsaved)
      ? ["ember", "warn", "Not saved"]
      : inHand().source?.origin === "bundled"
        ? ["soft", "pen", "Edit to copy"]
        : ["moss", "ok", "Saved"];
  return h("span.row.saved", { class: tone, role: "status" }, icon(mark), h("span", text));
}

function showMenu() {
  const file = inHand();
  dialog("More", () =>
    choices([
      ["New or open…", () => showShelf("location"), "Your dungeons, and bundled ones"],
      keyed().length > 0 && ["Add a level…", addLevel, "Empty, or with this one’s last rooms"],
      ["The party", () => turnTo({ tab: "pacing", part: "party", asText: false }), files.party.title],
      [
        "Edit as YAML",
        () => turnTo({ tab: "pacing", part: view.tab === "pacing" ? view.part : "threat", asText: true }),
      ],
      ["Print", print],
      ["Export", () => mapSettled().then(() => exportFile(file)), `${file.title}, as YAML`],
      ["Pack into one file", exportDungeon, "With its levels and pictures"],
      shelves.running && ["Back to the table", () => location.assign("/"), shelves.running.name],
    ]),
  );
}

let hasNewPicture = false;

function topBar() {
  const marked = troubled().map(({ tab }) => tab);
  const tabs = Object.entries(TABS).map(
    ([tab, [label]]) =>
      /** @type {[string, any]} */ ([
        tab,
        [
          label,
          marked.includes(tab) && troubleMark(),
          tab === "map" && hasNewPicture && h("i.dot", { "aria-hidden": true }),
        ],
      ]),
  );
  const undone = nextStep("undos");
  return h(
    "header.top.prep-top",
    h(
      "a.home",
      { href: "/home", title: "Your expeditions" },
      h("img.mark", { src: "/static/mark.svg", alt: "Tenfoot" }),
    ),
    h(
      ".named",
      h("h1", h("small", "Prep")),
      hasForm(files.location) && text(place.at("name"), "Location", { bare: true, stay: true, size: "title" })[0],
    ),
    h(
      ".tabs",
      segments("Tabs", tabs, view.tab, (/** @type {string} */ tab) => turnTo({ tab })),
    ),
    h(
      "nav.row",
      { "aria-label": "Actions" },
      saving(),
      button([icon("undo"), h("span.two", "Undo ", undone && h("small.line", undone.label))], () => turn("undos"), {
        class: "quiet undo",
        "aria-label": "Undo",
        disabled: !undone,
        "data-repeat": true,
      }),
      iconButton("redo", "Redo", () => turn("redos"), { disabled: !nextStep("redos"), "data-repeat": true }),
      button([icon("menu"), "More"], showMenu),
      shelves.running && button("Apply", showApply, { "aria-label": "Apply to the running game" }),
      button(h("span", "Start", h("span.roomy", " exploring")), startExploring, {
        class: "primary",
        "aria-label": "Start exploring",
      }),
    ),
  );
}

function summary() {
  const [mistakes, checks] = [troubled().length, checkCount()];
  return h(
    ".summary-line.row",
    icon(mistakes ? "warn" : "ok", mistakes ? "ember" : "moss"),
    h(
      "p.line",
      { role: "status" },
      view.pasted ? ["Pasted ", h("b", view.pasted)] : h("b", counted(keyed().length, "room")),
      checks > 0 && ["; ", h("b.ember", `${counted(checks, "thing")} to check`)],
    ),
    view.pasted && lastPaste.again && button("Wrong rooms?", lastPaste.again, { class: "quiet amber" }),
    mistakes
      ? [h("span.grow"), button(`Mend ${counted(mistakes, "mistake")}`, mend, { class: "quiet ember" })]
      : explored(),
    view.tab !== "pacing" &&
      button(["Pacing", icon("next")], () => turnTo({ tab: "pacing", part: "threat" }), {
        class: "quiet amber",
        "aria-label": "Change the pacing",
      }),
  );
}

const skills = h(
  "datalist",
  { id: "skills" },
  pageData.skills.map((/** @type {string} */ skill) => h("option", { value: spaced(skill) })),
);

function page() {
  if (!hasForm(files.location) && view.tab !== "pacing")
    queueMicrotask(() => turnTo({ tab: "pacing", part: "threat" }));
  if (!Object.hasOwn(TABS, view.tab)) view.tab = "rooms";
  const isMap = view.tab === "map";
  if (isMap) queueMicrotask(mapTab);
  hasNewPicture &&= !isMap;
  beginDrawing();
  forgetPlaces();
  watchLevels();
  const busy = Object.values(files).some((file) => file.busy);
  const body = TABS[view.tab][1]();
  remember();
  return [
    topBar(),
    h(
      "main.prep-view",
      { "aria-busy": busy },
      Object.values(files).map(unsavedCard),
      !isMap && summary(),
      !isMap && h(`.tab.${view.tab}-tab`, { key: view.tab }, body),
      h(".map-tab", { hidden: !isMap }),
      skills,
    ),
  ];
}

/** It is saved at once, whichever tab is showing. @param {File} [picture] */
async function keepPicture(picture) {
  if (!picture) return;
  await (await mapTab()).drop(picture);
  hasNewPicture = true;
  redraw();
}

/** @param {File} picture */
function trace(picture) {
  turnTo({ tab: "map" });
  return keepPicture(picture);
}

/** @param {File[]} dropped */
async function take(dropped) {
  const [text, picture, other] = ["text", "picture", "location"].map((kind) =>
    dropped.find((file) => kindOf(file) === kind),
  );
  if (other) await openUpload("location", other);
  if (text) await askForText({ file: text, table: view.tab === "encounters", done: () => keepPicture(picture) });
  else if (picture) await trace(picture);
}

/** Make a dungeon of what was brought to the start page. */
async function beginNew() {
  const brought = await takeOver();
  if (!brought) return;
  const { text, picture, run, party, names, dice } = brought;
  Object.assign(starting, { names, dice });
  if (party) await open("party", party);
  if (text)
    return askForText({ file: unpacked(text), fresh: run, done: () => keepPicture(picture && unpacked(picture)) });
  await openBlank(run);
  if (picture) await trace(unpacked(picture));
}

const isNew = new URLSearchParams(location.search).has("new");
mount(/** @type {HTMLElement} */ (document.getElementById("page")), page);
analysis.onOdds = advise;
turnTo({});
readShelves();
takeDrops(take);
if (isNew) beginNew();

addEventListener("focus", () => Promise.allSettled([...Object.values(files).map(catchUp), readShelves()]));
addEventListener("beforeunload", (event) => {
  if (Object.values(files).some((file) => file.busy || file.shown.unsaved)) event.preventDefault();
});
addEventListener("keydown", (event) => {
  // In a field, the browser's own undo takes back what was typed there.
  const inField = event.target instanceof Element && event.target.closest("input, textarea, dialog");
  if (inField || event.defaultPrevented || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  event.preventDefault();
  turn(event.shiftKey ? "redos" : "undos");
});
