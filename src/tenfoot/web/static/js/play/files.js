// Commands that need a file: another location, an edited party, house rules.

import { api, uploaded } from "../api.js";
import { choices, form, section } from "../dialog.js";
import { sentence } from "../words.js";
import { game, send } from "./game.js";

/** @type {(action: string, source: object) => Promise<unknown>} */
const apply = (action, source) => api("/api/from-file", { action, source });

/** @type {(title: string, action: string, label: string) => void} */
export const fromFile = (title, action, label) =>
  form(
    title,
    [{ name: "file", label, kind: "file", required: true, wide: true }],
    async ({ file }) => apply(action, await uploaded(file)),
    { verb: "Load" },
  );

export async function showLocations() {
  /** @type {{locations: {title: string, source: object}[]}} */
  const { locations } = await api("/api/sources");
  const { visited } = game.view;
  form(
    "Another location",
    [
      {
        name: "index",
        label: "Location",
        kind: "select",
        options: locations.map((each, index) => [String(index), each.title]),
      },
      { name: "file", label: "Or a file", kind: "file" },
      { name: "revise", label: "It is an edited version of this location", kind: "check", wide: true },
    ],
    async ({ index, file, revise }) =>
      apply(revise ? "revise" : "enter", file ? await uploaded(file) : locations[index].source),
    {
      verb: "Enter",
      about: `${sentence(game.view.location)} keeps its ${game.view.words.threat} for their return. The clock and lights go with them.`,
      more: () =>
        visited.length > 0 &&
        section("Back to", choices(visited.map((name) => [name, () => send({ type: "enter", location: name })]))),
    },
  );
}
