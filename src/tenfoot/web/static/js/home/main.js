// The home page: start an expedition, or go back to one.

import { api, notify, Refusal, uploaded } from "../api.js";
import { choices, dialog, form, number } from "../dialog.js";
import { button, h, icon, iconButton, mount, pageData, redraw, segments } from "../dom.js";
import { brand, pages } from "../topbar.js";

const { locations, parties } = pageData;
const asked = new URLSearchParams(location.search).get("location");
const preselected = locations.find(({ source }) => source.origin === "kept" && source.name === asked);
const start = { location: preselected ?? locations[0], party: parties[0], typing: false, dice: "auto", problem: "" };
const lastNames = localStorage.getItem("names") ?? "";
let { saves, removed } = pageData;

function set(part) {
  Object.assign(start, { problem: "" }, part);
  redraw();
}

async function begin(event) {
  event.preventDefault();
  const { names, torches, map } = event.target.elements;
  try {
    const party = start.typing ? { names: names.value, torches: number(torches.value, "Torches") } : { party: start.party.source };
    await api("/api/saves", { location: start.location.source, dice: start.dice, map: map?.checked, ...party });
    localStorage.setItem("names", party.names ?? lastNames);
    location.assign("/");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    set({ problem: error.message });
  }
}

const filePicker = (label, onFile) => h("label.btn.quiet.picker", icon("plus"), label,
  h("input", { type: "file", onchange: async ({ target }) => {
    const [file] = target.files;
    try {
      if (file) await onFile(file);
    } finally {
      target.value = "";
    }
  } }));

const addFile = (list, name) => async (file) => {
  list.unshift({ source: await uploaded(file), title: file.name, about: "Your file." });
  set({ [name]: list[0], typing: start.typing && name !== "party" });
};

const option = (title, about, chosen, choose) =>
  h("button.option", { type: "button", "aria-pressed": chosen, onclick: choose }, h("span.serif.line", title), about && h("small.line", about));

function newExpedition() {
  const chosen = start.location;
  return h("form.panel.col.start", { onsubmit: begin },
    h("h2", "A new expedition"),
    h(".col.steps-to-start",
      h(".row.spread.heading", h("h3.cap", "Where"), filePicker("A location file", addFile(locations, "location"))),
      h(".options", locations.map((each) => option(each.title, each.source.origin === "kept" && "Yours", each === chosen, () => set({ location: each })))),
      h("p.about", { class: chosen.problem ? "problem" : "aloud" }, chosen.problem || chosen.about),
      chosen.map && h("label.tick", { key: chosen.source.name },
        h("input", { type: "checkbox", name: "map", checked: chosen.map === "names" }), "Play on its map, with walls, doors and fog"),
      h(".row.spread.heading", h("h3.cap", "Who"), filePicker("A party file", addFile(parties, "party"))),
      h(".options",
        parties.map((each) => option(each.title, each.problem || each.about, !start.typing && each === start.party, () => set({ party: each, typing: false }))),
        option("Your own party", lastNames || "A name is enough", start.typing, () => {
          set({ typing: true });
          document.querySelector("[name=names]").select();
        })),
      start.typing && h(".row.names",
        h("label.grow", h("small", "Names in marching order, with commas between"), h("input", { name: "names", value: lastNames, placeholder: "Ash, Bryn, Cole", autocomplete: "off" })),
        h("label", h("small", "Torches"), h("input.n", { name: "torches", value: 6, inputmode: "numeric" })))),
    h("p.problem", { role: "alert" }, start.problem),
    h(".row.wrap.begin",
      segments("Dice", [["auto", "Tenfoot rolls"], ["table", "Real dice"]], start.dice, (dice) => set({ dice })),
      h("button.btn.primary.grow", "Start exploring")));
}

function listed(answer) {
  ({ saves, removed } = answer);
  redraw();
}

const change = async (action, { path }, title) => listed(await api("/api/saves/change", { action, path, title }));

async function resume(save) {
  await change("open", save);
  location.assign("/");
}

async function restore(save) {
  await change("restore", save);
  notify(`Restored “${save.title}”. The damaged file is kept beside it.`, "good");
}

function manage(save) {
  const rename = () => form("Rename", [{ name: "title", label: "Name", value: save.title, required: true, wide: true }], ({ title }) => change("rename", save, title));
  async function remove() {
    await change("remove", save);
    notify(`Removed “${save.title}”. You can bring it back.`, "good");
  }
  dialog(save.title, () => [
    h("small", save.path),
    choices([
      ["Rename…", rename],
      !save.problem && ["Export", () => location.assign(`/api/saves/export?${new URLSearchParams({ path: save.path })}`), "It holds your secrets"],
      ["Remove", remove, "With a way back"],
    ]),
  ]);
}

const played = (seconds) => new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

const saveRow = (save, index) => h("li.row", { key: save.path },
  h("p.grow", h("span.serif", save.title), " ", save.open && h("span.tag.moss", "Open"),
    save.problem ? h("small.ember", save.problem) : [h("small.line", save.about), h("small", played(save.played))]),
  save.can_restore && button("Restore the backup", () => restore(save)),
  !save.problem && button("Resume", () => resume(save), { class: index === 0 && "main", "aria-label": `Resume ${save.title}` }),
  iconButton("more", `Rename, export or remove ${save.title}`, () => manage(save)));

const importSave = async (file) => listed(await api(`/api/saves/import?${new URLSearchParams({ name: file.name })}`, file));

const yourExpeditions = () => h("section.tray.col.saves",
  h(".row.spread.heading", h("h2", "Your expeditions"), filePicker("Import a save", importSave)),
  saves.length
    ? h("ul.listed", saves.map(saveRow))
    : h(".col.grow.none", h("img", { src: "/static/mark.svg", alt: "", width: 66, height: 88 }),
      h("p.aloud", "No torch has been lit yet."), h("small", "Every move is saved as you make it, and waits for you here.")),
  removed.length > 0 && h("section.col.part", h("h3.cap", "Removed"), h("ul.listed", removed.map((save) =>
    h("li.row", { key: save.path }, h("p.grow", save.title, h("small.line", save.about)),
      button("Bring back", () => change("bring-back", save), { "aria-label": `Bring back ${save.title}` }))))));

history.replaceState(null, "", location.pathname);
mount(document.getElementById("page"), () => [
  h("header.top", brand("Expeditions"), h("nav.row", pages())),
  h("main.home-view", newExpedition(), yourExpeditions()),
]);
