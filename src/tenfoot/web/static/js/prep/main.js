// The prep page: a location and a party in a form, beside their odds.

import { button, h, icon, iconButton, mount, pageData, redraw, segments } from "../dom.js";
import { brand, pages } from "../topbar.js";
import { spaced } from "../words.js";
import { forgetPlaces, mistakesAt, worded } from "./fields.js";
import { advise, oddsTray } from "./odds.js";
import { allSettled, analysis, files, nextToTurn } from "./document.js";
import { partyTab } from "./party.js";
import { print, showApply, startExploring } from "./play.js";
import { rulesTab } from "./rules.js";
import { catchUp, exportFile, readShelves, shelves, showShelf, unsavedCard } from "./shelf.js";
import { Cursor } from "./cursor.js";
import { hazardsTab, storyTab } from "./story.js";
import { threatTab } from "./threat.js";

/** Each tab's label, its form, and the keys of a location that it alone shows. */
const TABS = {
  threat: ["Threat", threatTab, []],
  story: ["Story", storyTab, ["about", "secret", "credit", "goals", "cues"]],
  hazards: ["Hazards", hazardsTab, ["hazards"]],
  rules: ["House rules", rulesTab, ["rules", "words", "round", "round_seconds", "starts_at", "light", "map"]],
  party: ["Party", partyTab, []],
};

const view = { tab: "threat", asText: false };
const inHand = () => files[view.tab === "party" ? "party" : "location"];

const tabOf = (file, { keys = [] }) =>
  file.kind === "party" ? "party" : Object.keys(TABS).find((tab) => TABS[tab][2].includes(keys[0])) ?? "threat";

const troubled = () => Object.values(files).flatMap((file) => file.shown.mistakes.map((mistake) => tabOf(file, mistake)));

function turnTo(part) {
  Object.assign(view, part);
  redraw();
}

function mend() {
  turnTo({ tab: troubled()[0] ?? view.tab });
  document.querySelector(".form [aria-invalid]")?.focus();
  document.querySelector(".form .mistake")?.scrollIntoView({ block: "center" });
}

/** Undo and Redo follow the order of the changes, whichever file they were in, and show that file. */
const turner = (way, mark, label) => iconButton(mark, label, async () => {
  await allSettled();
  const file = nextToTurn(way);
  if (!file) return;
  if (file !== inHand()) view.tab = file.kind === "party" ? "party" : "threat";
  file.turn(way);
}, { disabled: !nextToTurn(way), "data-repeat": true });

function saving() {
  const open = Object.values(files);
  const [tone, mark, text] = open.some((file) => file.offline) ? ["ember", "warn", "Offline"]
    : open.some(({ shown }) => shown.unsaved) ? ["ember", "warn", "Not saved"]
      : inHand().source?.origin === "bundled" ? ["soft", "pen", "Edit to copy"] : ["moss", "ok", "Saved"];
  return h("span.row.saved", { class: tone, role: "status" }, icon(mark), h("span", text));
}

function topBar(file) {
  return h("header.top",
    brand(`Prepare a ${file.kind}`),
    button([icon("menu"), "New or open"], () => showShelf(file.kind)),
    h("nav.row", saving(),
      turner("undos", "undo", "Undo"), turner("redos", "redo", "Redo"),
      button("Print", print, { class: "quiet" }),
      button("Export", () => exportFile(file), { class: "quiet" }),
      shelves.running && button(h("span", "Apply", h("span.long", " to the running game")), showApply, { "aria-label": "Apply to the running game" }),
      pages(),
      button("Start exploring", startExploring, { class: "primary" })));
}

const asText = (file) => [
  h("textarea.yaml", {
    "aria-label": `The ${file.kind} as YAML`, spellcheck: "false", autocapitalize: "off", wrap: "off",
    ".value": file.text, oninput({ target }) {
      view.asText = true; // Text that had to be mended here stays up once it can be read.
      file.retype(target.value, target.selectionStart);
    },
  }),
  file.shown.mistakes.length > 0 && h("ul.text-mistakes", file.shown.mistakes.map(({ line, message }) =>
    h("li", h("button.problem.mistake", { type: "button", onclick: () => goToLine(line) }, icon("warn"), h("span", `Line ${line}: `, worded(message)))))),
];

function goToLine(line) {
  const box = document.querySelector(".yaml");
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  box.scrollTop = ((line - 4) * box.scrollHeight) / lines.length;
}

function asForm(file) {
  forgetPlaces();
  const body = TABS[view.tab][1]();
  // A mistake that no field holds, such as an unknown key, can only be mended in the text.
  const strays = file.shown.mistakes.some((mistake) => tabOf(file, mistake) === view.tab)
    && mistakesAt(new Cursor(file), (mistake) => tabOf(file, mistake) === view.tab);
  return [strays && h(".row.strays", strays, button("Mend it in the text", () => turnTo({ asText: true }))), body];
}

function formPanel(file) {
  const hasForm = file.tree instanceof Map || (file.kind === "party" && Array.isArray(file.tree));
  const showsText = view.asText || !hasForm;
  const marked = troubled();
  const tabs = Object.entries(TABS).map(([tab, [label]]) => [tab, [label, marked.includes(tab) && [icon("warn", "ember"), h("span.unseen", "has mistakes")]]]);
  return h("section.panel.col.form", { "aria-label": `The ${file.kind}` },
    h(".row.tabs", segments("Parts", tabs, view.tab, (tab) => turnTo({ tab, asText: false })),
      button("YAML", () => turnTo({ asText: !showsText }), { "aria-pressed": showsText, disabled: !hasForm })),
    h("small.line", file.source?.origin === "kept" ? `Your file ${file.source.name}.yaml` : "Bundled with Tenfoot"),
    Object.values(files).map(unsavedCard),
    h(".col.sheets", { key: showsText ? file.kind : view.tab }, showsText ? asText(file) : asForm(file)));
}

/** So that a reload comes back to the same files. */
function remember() {
  const query = `?${Object.values(files).filter(({ source }) => source)
    .map(({ kind, source }) => `${kind}=${source.origin}/${encodeURIComponent(source.name)}`).join("&")}`;
  if (location.search !== query) history.replaceState(null, "", query);
}

const skills = h("datalist", { id: "skills" }, pageData.skills.map((skill) => h("option", { value: spaced(skill) })));

mount(document.getElementById("page"), () => {
  remember();
  const busy = Object.values(files).some((file) => file.busy);
  return [topBar(inHand()), h("main.prep-view", { "aria-busy": busy }, formPanel(inHand()), oddsTray(mend), skills)];
});

analysis.onOdds = advise;
advise();

addEventListener("focus", () => Promise.allSettled([...Object.values(files).map(catchUp), readShelves()]));
addEventListener("beforeunload", (event) => {
  if (Object.values(files).some((file) => file.busy || file.shown.unsaved)) event.preventDefault();
});
