// Keyboard shortcuts, and their list under "?".

import { dialog } from "./dialog.js";
import { h } from "./dom.js";

/** Each shortcut is [keys, what it does, action(key), how the keys are shown]. */
export function useShortcuts(shortcuts) {
  const all = [...shortcuts, [["?"], "This list", showList]];
  // Space presses a button that was reached with Tab. After a tap on one, it still means the next round.
  let tabbed = false;
  addEventListener("pointerdown", () => { tabbed = false; }, true);

  function actionFor(event) {
    if (event.altKey || document.querySelector("dialog[open]") || event.target.matches("input, textarea, select")) return null;
    const key = event.key.toLowerCase();
    if (key === " " && tabbed && event.target.matches("button, summary")) return null;
    const pressed = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}${key}` : key;
    return all.find(([keys]) => keys.includes(pressed))?.[2];
  }

  addEventListener("keydown", (event) => {
    tabbed ||= event.key === "Tab";
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action(event.key);
  });
  addEventListener("keyup", (event) => {
    if (event.key === " " && actionFor(event)) event.preventDefault();
  });

  function showList() {
    dialog("Keyboard shortcuts", () => h("dl.shortcuts", all.map(([keys, what, , shown]) =>
      h("div", h("dt", h("kbd", shown ?? keys[0].toUpperCase())), h("dd", what)))));
  }
  return showList;
}
