// The menu of a door or a room: what is there, the tasks that it takes, and the DM's hand on it.

import { api } from "../api.js";
import { choices, closeDialog, dialog, form, section } from "../dialog.js";
import { button, dmOnly, h, redraw } from "../dom.js";
import { game, send } from "../game.js";
import { addTask, roleOf } from "../orders.js";
import { sentence, spaced } from "../words.js";
import { markHazard, markNote } from "./editing.js";
import { pieces } from "./feed.js";
import { arrivesThisRound, goTo, groupInHand, stayPut } from "./planning.js";

const MOST_LISTED = 60;
const FLAGS = { secret: "DC to find it", locked: "DC to pick it", stuck: "DC to force it" };

/** `where` is a key or a point. */
export async function showPlace(where) {
  const place = await api("/api/map/place", { where, group: groupInHand().name });
  const inReach = place.near || await arrivesThisRound(place.key);
  let who = "";
  dialog(place.name, () => [
    (place.size_text || place.note) && h("p.row.about", h("span.grow", { class: place.note && "secret" }, place.note), h("span.soft", place.size_text)),
    hazardList(place.hazards),
    section("Tasks",
      h(".row",
        h("span.pick.grow", h("select", { "aria-label": "Who does it", onchange: (event) => { who = event.target.value; redraw(); } },
          h("option", { value: "" }, "Whoever is best placed"), groupInHand().members.map((name) => h("option", name)))),
        button(place.kind === "door" ? "Go to the door" : "Go there", () => { closeDialog(); goTo(place.key); }, { class: !place.near && "main" })),
      h(".choices", place.choices.map((choice) => task(choice, place, who, choice.long ? place.near : inReach)))),
    section("Change it", place.kind === "door" ? doorChanges(place) : roomChanges(place)),
  ], "wide");
}

/** A search with an area is shared by all who have no role. Any other task goes to the best at it. */
function task(choice, place, who, possible) {
  const { members } = groupInHand();
  const free = members.filter((name) => !roleOf(name));
  const shared = !who && choice.times.length > 1;
  const workers = shared ? (free.length ? free : members) : [who || choice.best];
  function take() {
    closeDialog();
    // A try at what bars their way is made first, and then they go on.
    if (!place.near) goTo(place.key);
    else if (choice.target === place.key) stayPut();
    addTask(workers, { task: choice.task, target: choice.target });
  }
  const time = choice.times[workers.length - 1] ?? choice.times[0];
  const hint = `${workers.length > 1 ? `${workers.length} of them` : workers[0]}, ${time}`;
  return button([h("span", choice.label), h("small", possible ? hint : `${time}: go there first`)], take, { key: choice.task + choice.target, disabled: !possible });
}

const hazardList = (hazards) => hazards.length > 0 && h("ul.listed", hazards.map((each) =>
  h("li.row", { key: each.key },
    h("p.grow", h("span.serif", each.name),
      h("small", !each.known && each.status === "set" && [dmOnly("Not found"), " "],
        [sentence(spaced(each.kind)), `DC ${each.dc}`, each.status !== "set" && each.status].filter(Boolean).join(" · ")),
      each.kind === "trap" && each.note && h("small", each.note)),
    !each.known && each.status === "set" && choices([["They find it", () => send({ type: "set-hazard", name: each.key, known: true })]]))));

function doorChanges({ key, name }) {
  const door = pieces.get("fittings").doors.find((each) => each.key === key);
  if (!door) return null;
  const change = (fields) => send({ type: "set-door", door: key, ...fields });
  const turnOn = (flag) => form(`${name}: ${flag}`, [{ name: "dc", label: FLAGS[flag], kind: "number", hint: "15" }], ({ dc }) => change({ [flag]: true, dc }));
  return choices([
    [door.open ? "Shut it" : "Open it", () => change({ open: !door.open })],
    ...Object.keys(FLAGS).map((flag) => (door[flag] ? [`Not ${flag}`, () => change({ [flag]: false })] : [`Make it ${flag}…`, () => turnOn(flag)])),
    ["Add a trap…", () => markHazard(key)],
    ...["door", "portcullis", "window"].filter((kind) => kind !== door.kind).map((kind) => [`It is a ${kind}`, () => change({ kind })]),
  ]);
}

const roomChanges = ({ key, at }) => choices([
  [`Place ${game.view.groups.length > 1 ? groupInHand().name : "the party"} here`, () => send({ type: "place-group", where: key, group: groupInHand().name })],
  ["Reveal it", () => send({ type: "show-area", area: key })],
  ["Hide it", () => send({ type: "show-area", area: key, hide: true })],
  ["Difficult ground", () => send({ type: "mark-difficult", area: key })],
  ["Add a trap…", () => markHazard(key)],
  ["Add a note…", () => markNote(at)],
]);

export function showHazard(key) {
  const hazard = pieces.get("fittings").hazards.find((each) => each.key === key);
  return showPlace(hazard.size ? hazard.at : hazard.where);
}

export function showNote(number) {
  const { at, text } = pieces.get("plan").notes[number];
  dialog("A note", () => [h("p.secret", text), choices([["Go there", () => goTo(at)]])]);
}

/** Every room and door by name, for those who would rather type than point. */
export function findPlace() {
  let wanted = "";
  const named = [...Object.entries(pieces.get("plan").rooms), ...pieces.get("fittings").doors.map((door) => [door.key, door])];
  dialog("Rooms and doors", () => [
    h("form", { onsubmit: (event) => { event.preventDefault(); document.querySelector("dialog .choices button")?.click(); } },
      h("input", { type: "search", "aria-label": "Find a room or a door", placeholder: "Find by name",
        oninput: (event) => { wanted = event.target.value.toLowerCase(); redraw(); } })),
    choices([
      !wanted && ["Where they stand", () => showPlace("here")],
      ...named.filter(([, { name }]) => name.toLowerCase().includes(wanted)).slice(0, MOST_LISTED).map(([key, { name }]) => [name, () => showPlace(key)]),
    ]),
  ], "wide");
}
