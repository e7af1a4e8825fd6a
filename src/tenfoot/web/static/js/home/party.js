// Who goes, and whose dice are rolled.

import { uploaded } from "../api.js";
import { choices, closeDialog, dialog } from "../dialog.js";
import { h, icon } from "../dom.js";
import { choice } from "../prep/costs.js";
import { picker } from "../prep/dropping.js";
import { joined } from "../words.js";
import { offered, plan, set } from "./plan.js";

/** @type {Record<string, [string, string]>} */
const DICE = {
  auto: ["Tenfoot rolls them", "You can change this in play"],
  table: ["Real dice", "You type in what is rolled"],
};

/** @param {string} what @param {string} now @param {() => unknown} change */
const setting = (what, now, change) =>
  h(
    "button.btn.change",
    { type: "button", onclick: change },
    h("span.two", h("small", what), " ", h("span.serif.line", now)),
    " ",
    h("span.amber", "Change"),
  );

export function party() {
  const { title, about, problem, source } = plan.party;
  const listed = source.origin === "upload" || problem ? title : joined((about ?? "").split(", "));
  return setting("The party", plan.typing ? plan.names.trim() || "No names yet" : listed, showParties);
}

export const dice = () =>
  setting("The dice", DICE[plan.dice][0], () =>
    dialog("The dice", () =>
      choices(Object.entries(DICE).map(([dice, [label, hint]]) => [label, () => set({ dice }), hint])),
    ),
  );

/** @param {File} file */
async function addParty(file) {
  offered.parties.unshift({ source: await uploaded(file), title: file.name, about: "Your file." });
  set({ party: offered.parties[0], typing: false });
}

/** Enter leaves the focus on the main button, so that a second one starts. @param {Event} event */
function done(event) {
  event.preventDefault();
  closeDialog();
  /** @type {HTMLElement} */ (document.querySelector(".begin .primary")).focus();
}

function showParties() {
  /** @param {"names" | "torches"} name */
  const typed = (name) => ({
    name,
    ".value": plan[name],
    autocomplete: "off",
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => set({ [name]: target.value, typing: true }),
  });
  function type() {
    set({ typing: true });
    /** @type {HTMLElement} */ (document.querySelector("[name=names]")).focus();
  }
  dialog(
    "The party",
    () =>
      h(
        "form.col",
        { onsubmit: done },
        h(
          ".procedures",
          offered.parties.map((each) =>
            choice({ title: each.title, about: each.problem || each.about }, !plan.typing && each === plan.party, () =>
              set({ party: each, typing: false }),
            ),
          ),
          choice({ title: "Your own party", about: plan.names || "A name is enough" }, plan.typing, type),
        ),
        h(
          ".row",
          h(
            "label.grow",
            h("small", "Names in marching order, with commas between"),
            h("input", { ...typed("names"), placeholder: "Ash, Bryn, Cole" }),
          ),
          h("label.torches", h("small", "Torches"), h("input.n", { ...typed("torches"), inputmode: "numeric" })),
        ),
        h(
          ".row.spread",
          picker(".btn", "A party file", [icon("plus"), "A party file or spreadsheet"], addParty),
          h("button.btn.main", "Done"),
        ),
      ),
    "wide",
  );
}
