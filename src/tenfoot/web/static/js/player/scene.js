// The middle of the players' screen: the room's words, the dice, and what is happening now.

/** @import { PlayerScreen, PlayerPending } from "tenfoot" */

import { h, icon } from "../dom.js";
import { countdown, pile } from "../pile.js";
import { joined, meaning, sentence } from "../words.js";

/** @param {PlayerScreen} view */
export const scene = (view) =>
  h(
    ".scene.fit",
    { tabindex: 0, role: "group", "aria-label": "The scene", class: view.rooms.length > 0 && "with-room" },
    rooms(view),
    view.threat === null || !view.game.threat ? quietTray(view) : tray(view, view.threat),
  );

/** @param {PlayerScreen} view */
function rooms({ rooms, characters }) {
  const split = characters.some((each) => each.group !== characters[0].group);
  return rooms.map(({ known_as, say, groups }) => {
    const there = characters.filter((each) => groups.includes(each.group)).map((each) => each.name);
    return h(
      "section.panel.here.long",
      { key: say, tabindex: 0, "aria-live": "polite" },
      known_as && h("h2", sentence(known_as)),
      split && there.length > 0 && h("p.soft", joined(there)),
      say && h("p.words", say),
    );
  });
}

/**
 * @param {PlayerScreen} view
 * @param {number} threat
 */
function tray(view, threat) {
  const { pile: roll, pile_is_old: old, threat_word: word } = view;
  return h(
    "section.tray.threat",
    h(
      ".row.wrap.caption",
      word
        ? h("h2", `${sentence(word)} `, h("b", threat))
        : h("h2", h("b", threat), view.countdown ? " left" : threat === 1 ? " die" : " dice"),
      h("p.serif.soft.meaning", meaning(view.threat_name ?? "", word ?? "")),
      roll && !old && h("p.verdict", { class: roll.hits ? "ember" : "soft" }, h("b", roll.verdict)),
    ),
    view.countdown ? countdown(threat, view.countdown) : pile(roll, threat, old),
    h("div", { "aria-live": "polite" }, view.cue && h("p.cue", view.cue), news(view)),
  );
}

/**
 * With threat hidden, the light is what there is to watch.
 * @param {PlayerScreen} view
 */
function quietTray(view) {
  const lit = view.characters.some((each) => each.stands_in !== "dark");
  const flame = view.lights.find((each) => each.lit && each.holder);
  const seeing = flame ? `${flame.name} lights the way.` : "There is light to see by.";
  return h(
    "section.tray.quiet",
    lit ? h("img", { src: "/static/mark.svg", alt: "" }) : icon("dark", "soft"),
    h("div", { "aria-live": "polite" }, h("p.cue", lit ? seeing : "You are in the dark."), news(view)),
  );
}

/** @param {PlayerScreen} view */
const news = ({ fight, patrols, pending }) =>
  h(
    "ul.news",
    fight && h("li.ember", icon("sword"), `Combat round ${fight.rounds + 1}`),
    patrols.map(({ text, fleeing }) => h("li.ember", icon("warn"), text, fleeing && ", fleeing")),
    pending && h("li.amber", icon("d20"), owed(pending)),
  );

/** @param {PlayerPending} pending */
function owed({ title, rollers, rolled }) {
  const totals = rolled.filter((each) => each.total !== null).map(({ name, total }) => `${name}\u00a0${total}`);
  return h(
    "span",
    `${title}: waiting for ${joined(rollers.map((roller) => roller.name))}`,
    totals.length > 0 && h("small", totals.join(" · ")),
  );
}
