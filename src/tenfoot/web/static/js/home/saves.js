// The saved expeditions: going back to one, and looking after them.

import { api, notify } from "../api.js";
import { choices, dialog, form, section } from "../dialog.js";
import { button, h, iconButton, pageData, redraw } from "../dom.js";

/**
 * @typedef {{path: string, title: string, played: number, open: boolean, about: string, problem: string, can_restore:
 *   boolean}} Saved
 */

/** @type {{saves: Saved[], removed: Saved[]}} */
let { saves, removed } = pageData;

/** @param {{saves: Saved[], removed: Saved[]}} answer */
function listed(answer) {
  ({ saves, removed } = answer);
  redraw();
}

/** @param {string} action @param {Saved} save @param {string} [title] */
const change = async (action, { path }, title) => listed(await api("/api/saves/change", { action, path, title }));

/** @param {Saved} save */
async function resume(save) {
  await change("open", save);
  location.assign("/");
}

/** @param {Saved} save */
async function restore(save) {
  await change("restore", save);
  notify(`Restored “${save.title}”. The damaged file is kept beside it.`, "good");
}

/** @param {Saved} save */
function manage(save) {
  const rename = () =>
    form("Rename", [{ name: "title", label: "Name", value: save.title, required: true, wide: true }], ({ title }) =>
      change("rename", save, title),
    );
  async function remove() {
    await change("remove", save);
    showSaves();
    notify(`Removed “${save.title}”. You can bring it back.`, "good");
  }
  dialog(save.title, () => [
    h("small", save.path),
    choices([
      ["Rename…", rename],
      !save.problem && [
        "Export",
        () => location.assign(`/api/saves/export?${new URLSearchParams({ path: save.path })}`),
        "It holds your secrets",
      ],
      ["Remove", remove, "With a way back"],
    ]),
  ]);
}

/** @param {number} seconds */
const played = (seconds) =>
  new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Saved} save @param {number} index */
const saveRow = (save, index) =>
  h(
    "li.row",
    { key: save.path },
    h(
      "p.grow",
      h("span.serif", save.title),
      " ",
      save.open && h("span.tag.moss", "Open"),
      save.problem ? h("small.ember", save.problem) : h("small.line", `${save.about} · ${played(save.played)}`),
    ),
    save.can_restore && button("Restore the backup", () => restore(save)),
    !save.problem &&
      button("Resume", () => resume(save), { class: index === 0 && "main", "aria-label": `Resume ${save.title}` }),
    iconButton("more", `Rename, export or remove ${save.title}`, () => manage(save)),
  );

/** @param {File} file */
export async function importSave(file) {
  listed(await api(`/api/saves/import?${new URLSearchParams({ name: file.name })}`, file));
  showSaves();
}

export const savesButton = () =>
  saves.length + removed.length > 0 && button(`Saved expeditions (${saves.length})`, showSaves, { class: "quiet" });

/** The open one, or else the last played. */
export const latest = () =>
  saves.length > 0 && h("section.tray.saves", h("h2", "Carry on"), h("ul", saveRow(saves[0], 0)));

function showSaves() {
  dialog(
    "Your expeditions",
    () => [
      saves.length
        ? h("ul.listed", saves.map(saveRow))
        : h("p.soft", "Every move is saved as you make it, and waits for you here."),
      removed.length > 0 &&
        section(
          "Removed",
          h(
            "ul.listed",
            removed.map((save) =>
              h(
                "li.row",
                { key: save.path },
                h("p.grow", save.title, h("small.line", save.about)),
                button("Bring back", () => change("bring-back", save), { "aria-label": `Bring back ${save.title}` }),
              ),
            ),
          ),
        ),
    ],
    "wide",
  );
}
