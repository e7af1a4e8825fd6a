// The Pacing tab: how danger works, the house rules and the party, beside their odds.

import { button, h, icon, segments } from "../dom.js";
import { strays, worded } from "./fields.js";
import { oddsTray } from "./odds.js";
import { partyTab } from "./party.js";
import { runningGame } from "./results.js";
import { rulesTab } from "./rules.js";
import { threatTab } from "./threat.js";
import { inHand, mend, troubled, turnTo, view } from "./view.js";

/** @import { PrepFile } from "./document.js" */

/** @type {Record<string, [string, () => any]>} */
const PARTS = { threat: ["Threat", threatTab], rules: ["House rules", rulesTab], party: ["Party", partyTab] };

/** @param {PrepFile} file */
export const hasForm = (file) => file.tree instanceof Map || (file.kind === "party" && Array.isArray(file.tree));

export const troubleMark = () => [icon("warn", "ember"), h("span.unseen", "has mistakes")];

export function pacingTab() {
  const file = inHand();
  const showsText = view.asText || !hasForm(file);
  const marked = troubled().map(({ part }) => part);
  const parts = Object.entries(PARTS).map(([part, [usual]]) => {
    const label = part === "threat" && runningGame() ? "Danger" : usual;
    return /** @type {[string, any]} */ ([part, [label, marked.includes(part) && troubleMark()]]);
  });
  const body = showsText ? asText(file) : PARTS[view.part][1]();
  return [
    h(
      "section.panel.col.form",
      { "aria-label": `The ${file.kind}` },
      h(
        ".row.parts",
        segments("Parts", parts, view.part, (/** @type {string} */ part) => turnTo({ part, asText: false })),
        button("YAML", () => turnTo({ asText: !showsText }), { "aria-pressed": showsText, disabled: !hasForm(file) }),
      ),
      h(".col.sheets", { key: showsText ? file.kind : view.part }, !showsText && strays(), body),
    ),
    oddsTray(mend),
  ];
}

/** @param {PrepFile} file */
const asText = (file) => [
  h("small.line", file.source?.origin === "kept" ? `Your file ${file.source.name}.yaml` : "Bundled with Tenfoot"),
  h("textarea.yaml", {
    "aria-label": `The ${file.kind} as YAML`,
    spellcheck: "false",
    autocapitalize: "off",
    wrap: "off",
    ".value": file.text,
    oninput(/** @type {{target: HTMLInputElement}} */ { target }) {
      view.asText = true; // Text that had to be mended here stays up once it can be read.
      file.retype(target.value, target.selectionStart ?? 0);
    },
  }),
  file.shown.mistakes.length > 0 &&
    h(
      "ul.text-mistakes",
      file.shown.mistakes.map(({ line, message }) =>
        h(
          "li",
          h(
            "button.problem.mistake",
            { type: "button", onclick: () => goToLine(line) },
            icon("warn"),
            h("span", `Line ${line}: `, worded(message)),
          ),
        ),
      ),
    ),
];

/** @param {number} line */
function goToLine(line) {
  const box = /** @type {HTMLTextAreaElement} */ (document.querySelector(".yaml"));
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  box.scrollTop = ((line - 4) * box.scrollHeight) / lines.length;
}
