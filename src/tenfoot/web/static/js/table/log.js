// The log, newest first, with the reason for each point of threat.

import { api } from "../api.js";
import { dialog } from "../dialog.js";
import { button, dmOnly, h, redraw } from "../dom.js";
import { inBrief, signed } from "../words.js";

// While the DM has scrolled down to read, the lines hold still.
let held = null;

export function log(view) {
  const lines = held ?? view.log;
  const behind = held && JSON.stringify(held[0]) !== JSON.stringify(view.log[0]);
  function onscroll(event) {
    const before = held;
    held = event.target.scrollTop > 0 ? lines : null;
    if (before && !held) redraw();
  }
  return [
    h(".row.spread.heading", h("h2", "Log"),
      behind
        ? button("New lines", () => document.querySelector(".side .log").scrollTo(0, 0), { class: "quiet amber" })
        : button("Whole log", showWholeLog, { class: "quiet soft" })),
    h("ol.log.grow", { tabindex: 0, "aria-label": "Log, newest first", onscroll }, rows(lines)),
  ];
}

/** Lines have no ids, so one is known by its time and its words. */
function rows(lines) {
  const seen = new Map();
  return lines.toReversed().map((line) => {
    const key = `${line.seconds} ${line.text}`;
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return h("li", { key: `${seen.get(key)} ${key}`, class: line.secret && "hidden" },
      h("time", line.round),
      h("span", { class: line.aloud && "aloud" }, line.secret && [dmOnly(), " "], inBrief(line.text) === line.text
        ? line.text
        : h("details", h("summary", inBrief(line.text)), h("small", line.text))),
      line.threat !== 0 && h("b", { class: line.threat > 0 ? "ember" : "moss" }, signed(line.threat)));
  }).reverse();
}

async function showWholeLog() {
  const PAGE = 500;
  let lines = await api(`/api/log?lines=${PAGE}`);
  let wanted = PAGE;
  let listed = h("ol.log", rows(lines));
  async function earlier() {
    lines = await api(`/api/log?lines=${(wanted *= 2)}`);
    listed = h("ol.log", rows(lines));
    redraw();
  }
  dialog("The whole log, newest first", () => [listed, lines.length === wanted && button("Earlier", earlier)], "wide");
}
