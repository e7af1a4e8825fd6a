// The log, newest first, with the reason for each point of threat.

import { api } from "../api.js";
import { dialog } from "../dialog.js";
import { button, dmOnly, h, redraw } from "../dom.js";
import { inBrief, signed } from "../words.js";

// While the DM has scrolled down to read, the lines hold still.
let held = null;
let described = new Map();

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

/** Lines have no ids, so one is known by what it holds. One that was drawn last time is not drawn again. */
function rows(lines) {
  const before = described;
  described = new Map();
  for (const line of lines.toReversed()) {
    let key = `${line.seconds} ${line.secret} ${line.threat} ${line.text}`;
    while (described.has(key)) key += "+";
    described.set(key, before.get(key) ?? row(line, key));
  }
  return [...described.values()].reverse();
}

function row({ round, text, threat, aloud, secret }, key) {
  const brief = inBrief(text);
  return h("li", { key, class: secret && "hidden" },
    h("time", round),
    h("div", { class: aloud && "aloud" }, secret && [dmOnly(), " "], brief === text ? text : h("details", h("summary", brief), h("small", text))),
    threat !== 0 && h("b", { class: threat > 0 ? "ember" : "moss" }, signed(threat)));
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
