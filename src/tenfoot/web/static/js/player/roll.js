// A roll that this player owes, and word that it arrived.

/** @import { OwnRoll, PlayerPending, PlayerScreen, RollerView } from "tenfoot" */

import { api, notify } from "../api.js";
import { number } from "../dialog.js";
import { button, h, icon } from "../dom.js";
import { sentence, signed } from "../words.js";

/** @param {RollerView} roller */
function howTo({ mode, bonus, why, sides, chance, count = 1 }) {
  const keep = (mode === "advantage") === (chance == null) ? "higher" : "lower";
  const [plain, withEdge] =
    count > 1
      ? [`Roll ${count}d${sides}`, `Roll ${count + 1}d${sides} and keep the ${keep} ${count}`]
      : [`Roll a d${sides}`, `Roll two d${sides} and keep the ${keep}`];
  const dice = mode === "normal" ? plain : withEdge;
  const then = chance == null ? (bonus ? `, then add ${signed(bonus)}` : "") : `. You need ${chance} or less`;
  return `${dice}${then}.${why ? ` ${sentence(why)}.` : ""}`;
}

/** @type {{who: string, id: string, game: string, seconds: number, text: string} | undefined} */
let sent;
let sending = false;

/**
 * It stands until the clock moves, or the DM undoes the roll.
 * @param {PlayerScreen} view
 * @param {string} who
 */
export function receipt({ id, seconds, pending }, who) {
  if (sent?.who !== who || sent.game !== id || sent.seconds !== seconds) return null;
  if (pending?.id === sent.id && pending.rollers.some((each) => each.name === who)) return null;
  return h("p.row.moss", icon("ok"), sent.text);
}

/**
 * @param {PlayerPending} pending
 * @param {RollerView} roller
 * @param {ReturnType<typeof receipt>} arrived
 * @param {(view: PlayerScreen) => void} show
 */
export function rollCard({ id, title, dice }, roller, arrived, show) {
  const { name } = roller;
  /** @param {Pick<OwnRoll, "total" | "faces">} roll */
  async function send(roll) {
    if (sending) return;
    sending = true;
    try {
      /** @type {PlayerScreen} */
      const view = await api("/api/player/rolls", { who: name, id, ...roll });
      const rolled = view.pending?.id === id ? view.pending.rolled.find((each) => each.name === name) : null;
      const result = roll.faces?.join(" ") ?? roll.total ?? rolled?.total ?? "rolled for you";
      sent = { who: name, id, game: view.id, seconds: view.seconds, text: `Your roll arrived. ${title}: ${result}.` };
      notify();
      show(view);
    } finally {
      sending = false;
    }
  }

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  async function onsubmit(event) {
    event.preventDefault();
    const text = event.target.typed.value;
    const faces = () =>
      String(text)
        .trim()
        .split(/[\s,.+]+/)
        .map((face) => number(face, "Faces"));
    await send(dice ? { faces: faces() } : { total: number(text, "Total") });
  }

  return h(
    "form.panel.col.seat.owed",
    { key: `${name} ${id}`, onsubmit },
    h(
      "div",
      { role: "status" },
      arrived,
      h("h2", title),
      h("p.soft", dice ? "Type the face of each die." : howTo(roller)),
    ),
    h(
      ".row",
      h("input.n", {
        name: "typed",
        "aria-label": dice ? "Your faces" : "Your total",
        placeholder: dice ? "faces" : roller.chance == null ? "total" : "roll",
        inputmode: dice ? "decimal" : "numeric",
        required: true,
        autocomplete: "off",
      }),
      h("button.btn.main", "Send"),
      button([icon("d20"), "Roll for me"], () => send({})),
    ),
  );
}
