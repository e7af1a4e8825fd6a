// How it will play: the charts, the best pace, and tuning.

import { api, notify, Refusal } from "../api.js";
import { choices, closeDialog, dialog, form, number, section } from "../dialog.js";
import { button, h, icon, iconButton, redraw, tick } from "../dom.js";
import { counted, percent, sentence } from "../words.js";
import { isBorrowing, ownSteps } from "./danger.js";
import { allSettled, analysis, asked, files, lookAgain } from "./document.js";
import { download } from "./downloads.js";
import { select } from "./fields.js";
import { showShelf } from "./shelf.js";

/**
 * @typedef {object} Offer
 * @property {string} text
 * @property {{keys: import("./tree.js").Key[], value: unknown}[]} changes
 * @property {number} chance
 * @property {number | null} early_minute
 * @property {number | null} median_minute
 * @property {number | null} late_minute
 * @property {number | null} runs
 */

const PAUSE_MS = 300;
const NOTHING_YET =
  "Nothing comes yet. In a row, choose who comes, or open ⋯ and give it a name to follow in the odds.";
const DIALS = [
  ["start", "Starting threat"],
  ["die", "Die size"],
  ["thresholds", "Thresholds"],
  ["every", "How often steps run"],
  ["levers", "Levers"],
];

const pace = { way: "", stay: "", running: true, advice: "", timer: 0 };

/** The best pace takes longer than the charts, so it waits for a pause in the typing. */
export function advise() {
  clearTimeout(pace.timer);
  const timer = setTimeout(async () => {
    const { way, stay, running } = pace;
    const advice = analysis.stale
      ? pace.advice
      : await api("/api/prep/pace", { ...asked(), way, stay, running }).catch(
          (/** @type {Error} */ error) => error.message,
        );
    if (timer !== pace.timer) return;
    pace.advice = advice;
    redraw();
  }, PAUSE_MS);
  pace.timer = timer;
}

function changeWay() {
  form(
    "The way to the goal",
    [
      { name: "way", label: "How far is it?", value: pace.way || analysis.odds.usual_way },
      { name: "stay", label: "Time to spend there", value: pace.stay, hint: "10 minutes" },
      { name: "running", label: "They may run", kind: "check", value: pace.running },
    ],
    async (/** @type {Record<string, any>} */ { way = "", stay = "", running }) => {
      const advice = await api("/api/prep/pace", { ...asked(), way, stay, running });
      Object.assign(pace, { way: way === analysis.odds.usual_way ? "" : way, stay, running, advice });
      redraw();
    },
  );
}

/** @param {number} moves @param {string} round */
const paceName = (moves, round) => (moves ? `${counted(moves, "move")} each ${round}` : "Standing still");

/** `mend` takes the DM to the first mistake. @param {() => void} mend */
export function oddsTray(mend) {
  const { odds, stale } = analysis;
  const mistakes = Object.values(files).flatMap(({ shown }) => shown.mistakes);
  // A game with no threat has only the last.
  const [patrol, threat] = [...(odds?.charts ?? [])].reverse();
  /** @param {{title: string, svg: string}} chart @param {any} [legend] */
  const chart = ({ title, svg }, legend) =>
    h(".plot", h(".row.spread", h("h3", title), legend), h(".drawing", { ".innerHTML": svg }));
  return h(
    "section.tray.col.odds",
    { "aria-label": "How it will play", tabindex: 0 },
    h(
      ".row.heading",
      h("h2.grow", "How it will play"),
      button([icon("clock"), "Tune…"], showTuning, { class: "quiet", disabled: stale || !odds }),
      button([icon("down"), "Download…"], showDownloads, { class: "quiet", disabled: stale || !patrol }),
    ),
    h(
      ".row.trial",
      button(h("span.line", files.party.title), () => showShelf("party"), {
        "aria-label": `Party: ${files.party.title}`,
      }),
      odds && [
        select(
          { "aria-label": "Pace" },
          Array.from({ length: odds.most_moves + 1 }, (_, moves) => [moves, paceName(moves, odds.round)]),
          Math.min(analysis.moves, odds.most_moves),
          (moves) => lookAgain({ moves: Number(moves) }),
        ),
        select({ "aria-label": "How far to look" }, odds.spans, analysis.span, (span) =>
          lookAgain({ span: Number(span) }),
        ),
      ],
    ),
    h(
      ".col.plots",
      { class: stale && "stale" },
      odds?.problem && h("p.aloud", odds.problem),
      threat && chart(threat, h("small.row.legend", h("i.mean"), "Mean", h("i.band"), "5–95% of runs")),
      patrol && chart(patrol),
    ),
    stale
      ? h(
          ".advice.row",
          { role: "status" },
          h("p.serif.grow", `The odds are waiting for you to mend ${counted(mistakes.length, "mistake")}.`),
          button("Show me", mend),
        )
      : odds?.summary &&
          h(
            ".advice.row",
            h(
              ".grow",
              h("p.serif.summary", odds.awaited.length ? odds.summary : NOTHING_YET),
              pace.advice && h("p.pace", h("span.cap", `Best pace, ${pace.way || odds.usual_way}`), " ", pace.advice),
            ),
            pace.advice && iconButton("pen", "Change the way to the goal", changeWay),
          ),
  );
}

function showDownloads() {
  const save = (/** @type {string} */ format) => async () => {
    await allSettled();
    download(`${files.location.shown.file_name}-odds.${format}`, await api("/api/prep/charts", { ...asked(), format }));
  };
  dialog("Download the odds", () => [
    choices([
      ["SVG", save("svg"), "The charts"],
      ["CSV", save("csv"), "For a spreadsheet"],
      ["JSON", save("json"), "Every figure"],
    ]),
    section(
      "What they assume",
      h(
        "ul.assumed",
        analysis.odds.assumptions.map((/** @type {string} */ each) => h("li", each)),
      ),
    ),
  ]);
}

const allowed = new Set(DIALS.map(([dial]) => dial));

function showTuning() {
  const { awaited, minutes, round } = analysis.odds;
  if (!awaited.length) {
    return dialog("Tune", () => h("p", analysis.odds.problem || NOTHING_YET));
  }
  /** @type {{result: string, minute: string, offers: Offer[] | null, problem: string, searches: number}} */
  const wish = { result: awaited[0][0], minute: String(minutes / 2), offers: null, problem: "", searches: 0 };
  /** @param {Partial<typeof wish>} [part] */
  async function search(part) {
    const mine = ++wish.searches;
    Object.assign(wish, part, { offers: null, problem: "" });
    redraw();
    let found;
    try {
      await allSettled();
      found = {
        offers: await api("/api/prep/tune", {
          ...asked(),
          minute: number(wish.minute, "Minute"),
          result: wish.result,
          dials: [...allowed],
        }),
      };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      found = { problem: error.message };
    }
    if (mine === wish.searches) Object.assign(wish, found);
    redraw();
  }
  let pause = 0;
  function retime(/** @type {{target: HTMLInputElement}} */ { target }) {
    clearTimeout(pause);
    wish.searches++;
    Object.assign(wish, { minute: target.value, offers: null });
    pause = setTimeout(search, PAUSE_MS);
    redraw();
  }
  dialog(
    "Tune",
    () => [
      h(
        ".row.wrap.wish.serif",
        "I want",
        awaited.length > 1
          ? select({ "aria-label": "What to wait for" }, awaited, wish.result, (result) => search({ result }))
          : ` ${awaited[0][1]} `,
        "at about minute",
        h("input.n", { "aria-label": "Minute", value: wish.minute, inputmode: "decimal", oninput: retime }),
      ),
      section(
        "Tenfoot may change",
        h(
          ".row.wrap",
          DIALS.map(([dial, label]) =>
            tick(label, allowed.has(dial), (on) => search(void allowed[on ? "add" : "delete"](dial))),
          ),
        ),
      ),
      h(
        ".offers",
        { role: "status" },
        wish.problem
          ? h("p.problem", wish.problem)
          : wish.offers
            ? h(
                "ul.listed",
                wish.offers.map((each) => offer(each, wish.minute)),
              )
            : h("p.soft", "Searching…"),
      ),
      h("small", `For ${files.party.title}: ${paceName(analysis.odds.moves, round).toLowerCase()}.`),
    ],
    "wide",
  );
  return search();
}

/** @param {Offer} offer @param {string} minute */
function offer({ text, changes, chance, early_minute: early, median_minute: median, late_minute: late, runs }, minute) {
  async function use() {
    closeDialog();
    if (isBorrowing()) await ownSteps();
    files.location.edit(
      changes.map(({ keys, value }) => ({ do: "set", keys, value })),
      { label: "the tuning" },
    );
    notify(`${sentence(text)}. Undo takes it back.`, "good");
  }
  const usually = early != null && late != null && ` · half the time from ${early} to ${late}`;
  return h(
    "li.row",
    h(
      "p.grow",
      h("span.serif", text),
      h(
        "small",
        median == null ? "Much later, if at all" : `About minute ${median}`,
        usually,
        ` · ${percent(chance)} by minute ${minute}${runs ? ", by simulation" : ""}`,
      ),
    ),
    changes.length > 0 && button("Use this", use, { "aria-label": `Use this: ${text}` }),
  );
}
