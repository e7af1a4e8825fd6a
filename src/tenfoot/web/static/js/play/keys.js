// Keyboard shortcuts, and their list under "?".

import { dialog } from "../dialog.js";
import { h } from "../dom.js";

/** @typedef {string | (() => string | false | null)} What One that is no use in this game has no words. */
/** @typedef {[keys: string[], what: What, action: ((key: string) => unknown) | null, shown?: string]} Shortcut */

const MAP_KEYS = ["+", "=", "-"];

/** @param {Shortcut[]} shortcuts */
export function useShortcuts(shortcuts) {
  /** @type {Shortcut[]} */
  const all = [...shortcuts, [["?"], "This list", showList]];
  // Space presses a button that was reached with Tab. After a tap on one, it still means the main button.
  let tabbed = false;
  addEventListener(
    "pointerdown",
    () => {
      tabbed = false;
    },
    true,
  );

  /** @param {KeyboardEvent} event */
  function actionFor(event) {
    const [target, key] = [/** @type {Element} */ (event.target), event.key.toLowerCase()];
    // One roll leaves the cursor in the next one's box, where no answer starts with a letter.
    const betweenRolls = target instanceof HTMLInputElement && target.closest(".pending") && !target.value;
    const typing = target.matches("input, textarea, select") && !(betweenRolls && /^[a-z]$/.test(key));
    if (event.altKey || document.querySelector("dialog[open]") || typing) return null;
    if (key === " " && tabbed && target.matches("button, summary")) return null;
    if (MAP_KEYS.includes(key) && target.matches("map-board")) return null;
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
    dialog("Keyboard shortcuts", () =>
      h(
        "dl.shortcuts",
        all.map(([keys, what, , shown]) => {
          const words = typeof what === "string" ? what : what();
          return words && h("div", h("dt", h("kbd", shown ?? keys[0].toUpperCase())), h("dd", words));
        }),
      ),
    );
  }
  return showList;
}
