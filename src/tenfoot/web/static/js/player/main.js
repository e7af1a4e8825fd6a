// The players' screen, on a TV or a phone.

/** @import { PlayerScreen } from "tenfoot" */

import { connection, follow } from "../api.js";
import { h, icon, mount, pageData, redraw } from "../dom.js";
import { stayAwake } from "./awake.js";
import { facts, factsAreMany } from "./facts.js";
import { fitAll } from "./fit.js";
import { map, watchMap } from "./map.js";
import { scene } from "./scene.js";
import { seat, seatButton } from "./seat.js";
import { story } from "./story.js";

const LONG_NAME = 32;

/** @type {Record<string, [string, string]>} */
const LOST = {
  offline: ["Offline", "This screen is frozen. It catches up when Tenfoot answers again."],
  "shut out": ["This link no longer works", "Ask the DM for the new one."],
};

/** @type {PlayerScreen | null} */
let latest = pageData.view;

/** @param {PlayerScreen | null} view */
function show(view) {
  latest = view;
  redraw();
}

/** @param {PlayerScreen} view */
function screen(view) {
  const { clock } = view;
  const kinds = [
    view.characters.every((each) => each.light === "dark") && "in-the-dark",
    map() && "mapped",
    factsAreMany(view) && "crowded",
  ];
  return h(
    "main",
    { class: kinds.filter(Boolean).join(" ") },
    h(
      "header.row",
      h("h1.grow", { class: view.location.length > LONG_NAME && "small" }, view.location),
      seatButton(view),
      h("p.serif", clock.round_name, h("span.soft", clock.day > 1 && `Day ${clock.day}, `, clock.time_of_day)),
    ),
    seat(view, show),
    map(),
    scene(view),
    facts(view),
    story(view),
  );
}

const waiting = () =>
  h("main.waiting", { key: "waiting" }, h("img", { src: "/static/mark.svg", alt: "" }), h("h1", "Waiting for the DM"));

function page() {
  const lost = LOST[connection.state];
  document.body.classList.toggle("cut-off", Boolean(lost));
  requestAnimationFrame(fitAll);
  return [
    lost && h(".lost", { role: "alert" }, h("h2.row", icon("warn"), lost[0]), h("p", lost[1])),
    latest ? screen(latest) : waiting(),
  ];
}

mount(/** @type {HTMLElement} */ (document.getElementById("page")), page);
watchMap(redraw);
follow("/api/player/stream", show);
stayAwake();
