// Commands that need a file: another location, an edited party, house rules.

import { api, uploaded } from "../api.js";
import { choices, form, section } from "../dialog.js";
import { game, send, show } from "../game.js";
import { sentence } from "../words.js";

const apply = async (action, source) => show(await api("/api/from-file", { action, source }));

export function fromFile(title, action, label) {
  form(title, [{ name: "file", label, kind: "file", required: true, wide: true }],
    async ({ file }) => apply(action, await uploaded(file)), { verb: "Load" });
}

export async function showLocations() {
  const { locations } = await api("/api/sources");
  const { visited } = game.view;
  form("Another location", [
    { name: "index", label: "Location", kind: "select", options: locations.map((each, index) => [index, each.title]) },
    { name: "file", label: "Or a file", kind: "file" },
    { name: "revise", label: "It is an edited version of this location", kind: "check", wide: true },
  ], async ({ index, file, revise }) => {
    const source = file ? await uploaded(file) : locations[index].source;
    await apply(revise ? "revise" : "enter", source);
  }, {
    verb: "Enter",
    about: `${sentence(game.view.location)} keeps its ${game.view.words.threat} for their return. The clock and lights go with them.`,
    more: () => visited.length > 0 && section("Back to", choices(visited.map((name) => [name, () => send({ type: "enter", location: name })]))),
  });
}
