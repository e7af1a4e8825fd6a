// The prep page: a location and a party in a form, beside their odds.

import { button, h, icon, iconButton, mount, pageData, redraw, segments } from "../dom.js";
import { brand, pages } from "../topbar.js";
import { spaced } from "../words.js";
import { forgetPlaces, mistakesAt, worded } from "./fields.js";
import { advise, oddsTray } from "./odds.js";
import { papers, trial } from "./document.js";
import { partyTab } from "./party.js";
import { print, showApply, startExploring } from "./play.js";
import { rulesTab } from "./rules.js";
import { catchUp, exportFile, readShelves, shelves, showShelf, unsavedCard } from "./shelf.js";
import { Spot } from "./cursor.js";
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
const inHand = () => papers[view.tab === "party" ? "party" : "location"];

const tabOf = (paper, { keys = [] }) =>
  paper.kind === "party" ? "party" : Object.keys(TABS).find((tab) => TABS[tab][2].includes(keys[0])) ?? "threat";

const troubled = () => Object.values(papers).flatMap((paper) => paper.shown.mistakes.map((mistake) => tabOf(paper, mistake)));

function turnTo(part) {
  Object.assign(view, part);
  redraw();
}

function mend() {
  turnTo({ tab: troubled()[0] ?? view.tab });
  document.querySelector(".form [aria-invalid]")?.focus();
  document.querySelector(".form .mistake")?.scrollIntoView({ block: "center" });
}

function saving() {
  const open = Object.values(papers);
  const [tone, mark, text] = open.some((paper) => paper.offline) ? ["ember", "warn", "Offline"]
    : open.some(({ shown }) => shown.unsaved) ? ["ember", "warn", "Not saved"]
      : inHand().source?.origin === "bundled" ? ["soft", "pen", "Edit to copy"] : ["moss", "ok", "Saved"];
  return h("span.row.saved", { class: tone, role: "status" }, icon(mark), h("span", text));
}

function topBar(paper) {
  return h("header.top",
    brand(`Prepare a ${paper.kind}`),
    button([icon("menu"), "New or open"], () => showShelf(paper.kind)),
    h("nav.row", saving(),
      iconButton("undo", "Undo", paper.undo, { disabled: !paper.undos.length, "data-repeat": true }),
      iconButton("redo", "Redo", paper.redo, { disabled: !paper.redos.length, "data-repeat": true }),
      button("Print", print, { class: "quiet" }),
      button("Export", () => exportFile(paper), { class: "quiet" }),
      shelves.running && button(h("span", "Apply", h("span.long", " to the running game")), showApply, { "aria-label": "Apply to the running game" }),
      pages(),
      button("Start exploring", startExploring, { class: "primary" })));
}

const asText = (paper) => [
  h("textarea.yaml", {
    "aria-label": `The ${paper.kind} as YAML`, spellcheck: "false", autocapitalize: "off", wrap: "off",
    ".value": paper.text, oninput({ target }) {
      view.asText = true; // Text that had to be mended here stays up once it can be read.
      paper.retype(target.value);
    },
  }),
  paper.shown.mistakes.length > 0 && h("ul.text-mistakes", paper.shown.mistakes.map(({ line, message }) =>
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

function asForm(paper) {
  forgetPlaces();
  const body = TABS[view.tab][1]();
  // A mistake that no field holds, such as an unknown key, can only be mended in the text.
  const strays = paper.shown.mistakes.some((mistake) => tabOf(paper, mistake) === view.tab)
    && mistakesAt(new Spot(paper), (mistake) => tabOf(paper, mistake) === view.tab);
  return [strays && h(".row.strays", strays, button("Mend it in the text", () => turnTo({ asText: true }))), body];
}

function formPanel(paper) {
  const hasForm = paper.tree instanceof Map || (paper.kind === "party" && Array.isArray(paper.tree));
  const showsText = view.asText || !hasForm;
  const marked = troubled();
  const tabs = Object.entries(TABS).map(([tab, [label]]) => [tab, [label, marked.includes(tab) && [icon("warn", "ember"), h("span.unseen", "has mistakes")]]]);
  return h("section.panel.col.form", { "aria-label": `The ${paper.kind}` },
    h(".row.tabs", segments("Parts", tabs, view.tab, (tab) => turnTo({ tab, asText: false })),
      button("YAML", () => turnTo({ asText: !showsText }), { "aria-pressed": showsText, disabled: !hasForm })),
    Object.values(papers).map(unsavedCard),
    h(".col.sheets", { key: showsText ? paper.kind : view.tab }, showsText ? asText(paper) : asForm(paper)));
}

/** So that a reload comes back to the same files. */
function remember() {
  const query = `?${Object.values(papers).filter(({ source }) => source)
    .map(({ kind, source }) => `${kind}=${source.origin}/${encodeURIComponent(source.name)}`).join("&")}`;
  if (location.search !== query) history.replaceState(null, "", query);
}

const skills = h("datalist", { id: "skills" }, pageData.skills.map((skill) => h("option", { value: spaced(skill) })));

mount(document.getElementById("page"), () => {
  remember();
  const busy = Object.values(papers).some((paper) => paper.busy);
  return [topBar(inHand()), h("main.prep-view", { "aria-busy": busy }, formPanel(inHand()), oddsTray(mend), skills)];
});

trial.onOdds = advise;
advise();

addEventListener("focus", () => Promise.allSettled([...Object.values(papers).map(catchUp), readShelves()]));
addEventListener("beforeunload", (event) => {
  if (Object.values(papers).some((paper) => paper.busy || paper.shown.unsaved)) event.preventDefault();
});
