// Bringing a map in: dropped on the page, chosen from a folder, or one that comes with Tenfoot.

import { api, notify, Refusal } from "../../api.js";
import { choices, dialog, section } from "../../dialog.js";
import { h, pageData, redraw } from "../../dom.js";
import { piece, pieces } from "../../map/feed.js";
import { counted, spaced } from "../../words.js";
import { game, send } from "../game.js";

/** `reading` names the file on its way. `hovering` is whether one is being held over the page. */
const loading = { reading: "", hovering: false };

export function veil() {
  const text = loading.reading ? `Reading ${loading.reading}…` : loading.hovering && "Drop a map to play on it";
  return text && h("p.veil.serif", { role: "status" }, text);
}

/**
 * @param {Blob} body
 * @param {{name: string} | {bundled: string}} query
 */
async function load(body, query) {
  const [name, replaces] = ["name" in query ? query.name : "the map", game.view.play.mapped];
  if (body.size > pageData.most_bytes) {
    throw new Refusal(`“${name}” is over ${pageData.most_bytes / 1e6} MB. Export it with fewer pixels to the square.`);
  }
  loading.reading = name;
  redraw();
  try {
    await api(`/api/map?${new URLSearchParams({ ...query, revision: String(game.view.revision) })}`, body);
  } finally {
    loading.reading = "";
    redraw();
  }
  if (replaces) notify("The map is replaced. Undo brings the last one back.", "good");
}

/** @param {File | undefined} file */
const loadFile = (file) => file && load(file, { name: file.name });

function chooseFile() {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", onchange: () => loadFile(input.files?.[0]) }).click();
}

export function takeDrops() {
  /** @type {(hovering: boolean) => (event: DragEvent) => void} */
  const hover = (hovering) => (event) => {
    if (!event.dataTransfer?.types.includes("Files") || document.querySelector("dialog input[type=file]")) return;
    event.preventDefault();
    if (event.type === "drop") loadFile(event.dataTransfer.files[0]);
    const now = hovering || Boolean(event.relatedTarget);
    if (loading.hovering === now) return;
    loading.hovering = now;
    redraw();
  };
  addEventListener("dragover", hover(true));
  addEventListener("dragleave", hover(false));
  addEventListener("drop", hover(false));
}

export const showMap = () => (pieces.has("plan") ? showAbout() : invite());

function invite() {
  /** @type {string[]} */
  const bundled = pageData.bundled;
  dialog("Add a map", () => [
    h(
      "p.soft",
      "Universal VTT (Dungeondraft, Dungeon Alchemist, Arkenforge), Watabou’s One Page Dungeon, or donjon’s JSON or TSV. Light, fog, doors and paths then play out on it. You can also drop one on the screen.",
    ),
    choices([
      ["Choose a file…", chooseFile],
      ...bundled.map(
        (name) =>
          /** @type {import("../../dialog.js").Choice} */ ([
            `Use the ${spaced(name)} map`,
            () => load(new Blob(), { bundled: name }),
          ]),
      ),
    ]),
  ]);
}

function showAbout() {
  const [plan, { doors, hazards }, { monsters }] = [piece("plan"), piece("fittings"), piece("positions")];
  const counts = {
    room: Object.keys(plan.rooms),
    door: doors,
    trap: hazards.filter((each) => each.kind === "trap"),
    light: plan.lights,
  };
  /** @type {(seenBy: string, label: string) => import("../../dom.js").Child} */
  const saved = (seenBy, label) => h("a.btn", { href: `/api/map/picture?seen_by=${seenBy}`, download: true }, label);
  dialog(plan.name, () => [
    h(
      "p.soft",
      Object.entries(counts)
        .map(([word, all]) => counted(all.length, word))
        .join(" · "),
    ),
    plan.about && h("p.key.noted", plan.about),
    plan.remarks.length > 0 &&
      section(
        "Skipped or guessed",
        h(
          "ul.listed",
          plan.remarks.map((remark) => h("li", remark)),
        ),
      ),
    monsters.length > 0 &&
      section(
        "Wandering monsters",
        h("p", monsters.join("; ")),
        choices([["Make them the patrols", () => send({ type: "adopt-patrols" })]]),
      ),
    section(
      "Save a picture",
      h(".choices", saved("players", "The players’ map"), saved("dm", "Your map, with secrets")),
    ),
    h(".choices", h("a.btn", { href: "/api/map/uvtt", download: true }, "Export as Universal VTT")),
    choices([["Use another map…", chooseFile]]),
  ]);
}
