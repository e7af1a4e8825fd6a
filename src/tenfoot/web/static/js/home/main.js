// The start page: a dungeon, how danger works and a game, all chosen already. Or an expedition to go back to.

import { h, mount } from "../dom.js";
import { beginDrawing, choice, firstSentence } from "../prep/costs.js";
import { picker, takeDrops } from "../prep/dropping.js";
import { chosenWay, dangers } from "./danger.js";
import { bring, dungeons } from "./dungeon.js";
import { dice, party } from "./party.js";
import { begin, game, isJourney, offered, plan, set } from "./plan.js";
import { importSave, latest, savesButton } from "./saves.js";

/** Each die's place, tilt and face. */
const SAMPLE_ROLL = [
  [19, -6, 6],
  [61, 6, 6],
  [102, 7, 3],
  [134, -5, 1],
  [166, 4, 5],
  [198, -7, 2],
  [230, 5, 4],
];

const sampleRoll = h(
  ".tray",
  h(
    "svg",
    { viewBox: "0 0 244 44", overflow: "visible", role: "img", "aria-label": "Seven dice, two of them sixes" },
    SAMPLE_ROLL.map(([x, tilt, face]) => [
      face === 6 && h("circle", { cx: x, cy: 21, r: 30, fill: "url(#glow)" }),
      h(
        "g",
        { transform: `translate(${x} 21) rotate(${tilt}) scale(${face === 6 ? 0.35 : 0.265})` },
        h("use", { href: face === 6 ? "#die-hit" : "#die" }),
        h("use", { href: `#pips${face}`, fill: face === 6 ? "#fff3dc" : "#2a1a0e" }),
      ),
    ]),
  ),
  h("p.verdict", h("b.ember", "Two sixes:"), " a patrol comes."),
);

const welcome = h(
  "section.hero",
  h(
    "div",
    h("h2", "Run a dungeon where every minute counts."),
    h(
      "p",
      "Each game minute, Tenfoot rolls a pool of threat dice: haste and noise add dice, and sixes bring trouble. It keeps the rooms, torches and clock while you tell the story.",
    ),
  ),
  sampleRoll,
);

/** @param {string} title @param {string} about @param {import("../dom.js").Child} cards */
const column = (title, about, cards) =>
  h("section", { "aria-label": title }, h("header", h("h2", title), h("small.line", about)), h(".cards", cards));

const games = () => [
  !game() &&
    plan.location.game &&
    choice({ title: plan.location.game, about: "The game that this dungeon names." }, true, () => {}),
  offered.games.map((each) =>
    choice({ ...each, about: firstSentence(each.about) }, each === game(), () => set({ game: each, danger: null })),
  ),
];

function mainButton() {
  const dungeon = plan.own ? ((plan.text ?? plan.picture)?.name ?? "A blank dungeon") : plan.location.title;
  const [verb, chosen] = [
    plan.own ? "Prepare it" : "Start exploring",
    [dungeon, chosenWay()?.short, game()?.title].filter(Boolean).join(" · "),
  ];
  return h(
    "button.btn.primary",
    {
      type: "button",
      onclick: begin,
      "aria-label": verb,
      "aria-describedby": "chosen",
      "aria-disabled": plan.starting,
    },
    h("span.two", verb, h("small.line", { id: "chosen" }, chosen)),
  );
}

function page() {
  beginDrawing();
  return [
    h(
      "header.top",
      h("span.home", h("img.mark", { src: "/static/mark.svg", alt: "" })),
      h("h1", "Tenfoot"),
      h(
        "nav.row",
        h("a.btn.quiet", { href: "/prep" }, "Prep"),
        savesButton(),
        picker(".btn.quiet", "Import a saved game", "Import a saved game", importSave),
      ),
    ),
    h(
      "main.start",
      latest() || welcome,
      h(
        ".picks",
        column("The dungeon", "Its rooms, monsters and map", dungeons()),
        column(
          "How danger works",
          plan.location.rooms && !plan.own
            ? `Figures are for ${isJourney() ? "the whole way at a normal pace" : "searching every room"}, in game time.`
            : "Any of these fits any dungeon. Times are game time.",
          dangers(),
        ),
        column("The game", "Its checks, light and stat lines", games()),
      ),
      h("p.problem", { role: "alert" }, plan.problem),
      h("footer.begin", party(), dice(), mainButton()),
    ),
  ];
}

history.replaceState(null, "", location.pathname);
mount(/** @type {HTMLElement} */ (document.getElementById("page")), page);
takeDrops(bring);
// Back can bring the page out of the browser's cache as it was left, with saves that are out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());
