// Bringing a map in: dropped on the page, chosen from a folder, or one that comes with Tenfoot.

import { api, notify, Refusal } from "../api.js";
import { choices, dialog, section } from "../dialog.js";
import { button, h, icon, pageData, redraw } from "../dom.js";
import { game, send, show } from "../game.js";
import { counted, spaced } from "../words.js";
import { theBoard } from "./board.js";
import { pieces } from "./feed.js";
import { stayPut } from "./planning.js";

/** `reading` names the file on its way. `hovering` is whether one is being held over the page. */
export const loading = { reading: "", hovering: false };

async function load(body, query) {
  if (body.size > pageData.most_bytes) {
    throw new Refusal(`“${body.name}” is over ${pageData.most_bytes / 1e6} MB. Export it with fewer pixels to the square.`);
  }
  const replaces = pieces.size > 0;
  loading.reading = query.name ?? "the map";
  redraw();
  try {
    show(await api(`/api/map?${new URLSearchParams({ ...query, revision: game.view.revision })}`, body));
  } finally {
    loading.reading = "";
    redraw();
  }
  stayPut();
  theBoard()?.frame();
  if (replaces) notify("The map is replaced. Undo brings the last one back.", "good");
}

const loadFile = (file) => file && load(file, { name: file.name });

export function chooseFile() {
  const input = Object.assign(document.createElement("input"), { type: "file", onchange: () => loadFile(input.files[0]) });
  input.click();
}

export function takeDrops() {
  const hover = (hovering) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    const now = hovering || Boolean(event.relatedTarget);
    if (loading.hovering === now) return;
    loading.hovering = now;
    redraw();
  };
  addEventListener("dragover", hover(true));
  addEventListener("dragleave", hover(false));
  addEventListener("drop", hover(false));
  addEventListener("drop", (event) => loadFile(event.dataTransfer.files[0]));
}

export const invitation = () =>
  h(".col.invitation",
    icon("door", "amber"),
    h("h2", "Drop a map here"),
    h("p.soft", "Universal VTT (Dungeondraft, Dungeon Alchemist, Arkenforge), Watabou’s One Page Dungeon, or donjon’s JSON or TSV. Light, fog, doors and paths then play out on it."),
    h(".row.wrap",
      button("Choose a file…", chooseFile, { class: "main" }),
      pageData.bundled.map((name) => button(`Use the ${spaced(name)} map`, () => load(new Blob(), { bundled: name })))),
    h("small", "A map is optional. Everything works from the Table without one."));

export function showAbout() {
  dialog(pieces.get("plan").name, () => {
    const [plan, fittings, positions] = ["plan", "fittings", "positions"].map((name) => pieces.get(name));
    const traps = fittings?.hazards.filter((each) => each.kind === "trap");
    const saved = (seen_by, label) => h("a.btn", { href: `/api/map/picture?seen_by=${seen_by}`, download: true }, label);
    return plan && [
      h("p.soft", [[Object.keys(plan.rooms), "room"], [fittings.doors, "door"], [traps, "trap"], [plan.lights, "light"]]
        .map(([each, word]) => counted(each.length, word)).join(" · ")),
      plan.about && h("p.secret", plan.about),
      plan.remarks.length > 0 && section("Skipped or guessed", h("ul.listed", plan.remarks.map((remark) => h("li", remark)))),
      positions.monsters.length > 0 && section("Wandering monsters",
        h("p", positions.monsters.join("; ")), choices([["Make them the patrols", () => send({ type: "adopt-patrols" })]])),
      section("Save a picture", h(".choices", saved("players", "The players’ map"), saved("dm", "Your map, with secrets"))),
      choices([["Use another map…", chooseFile]]),
    ];
  });
}
