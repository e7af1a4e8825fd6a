// What can go wrong: the steps of each round, thresholds and cues.

import { choices, dialog } from "../dialog.js";
import { h, segments } from "../dom.js";
import { sentence } from "../words.js";
import { dangerPart, isBorrowing } from "./danger.js";
import {
  adder,
  entry,
  focusOn,
  further,
  keyField,
  line,
  mistakesAt,
  more,
  movers,
  number,
  part,
  pick,
  removeButton,
  remover,
  text,
} from "./fields.js";
import {
  countRows,
  hasTable,
  headings,
  place,
  resultLines,
  rollField,
  rowAdder,
  rowsOf,
  runningGame,
  tableLines,
  tableRows,
  word,
} from "./results.js";

/** @import { Cursor } from "./cursor.js" */
/**
 * @typedef {{title: string, about?: string, fields?: any, rarer?: import("./fields.js").Further[], body: (all: boolean)
 *   => any}} Kind
 */

/** @type {[string, string, Record<string, unknown>][]} */
const NEW_STEPS = [
  ["Group check", "Half of them must pass", { group_check: "stealth", dc: 10, on_failure: { threat: "+1" } }],
  ["Pool", "A die for each point of threat", { pool: "d6", min_dice: 1, by_count: { "1+": { threat: "+1" } } }],
  ["Table", "One roll picks a row", { roll: "1d6", "1-5": null, "6+": { threat: "+1" } }],
  ["Plain result", "It simply happens", { threat: "+1" }],
];

/** A game that brings its own procedure has no count of threat to start, read or add to. */
export function threatTab() {
  const game = runningGame();
  return [dangerPart(), game ? [h("p.soft.hint", game.about), stepsPart()] : threatParts()];
}

const threatParts = () => [
  line(
    text(place.at("threat", "name"), "What can go wrong?"),
    number(place.at("threat", "start"), "Starts at", "0"),
    pick(place.at("threat", "show"), "Players see", [
      ["named", "The dice, and what they mean"],
      ["unexplained", "The dice, with no word of why"],
      ["hidden", "Nothing"],
    ]),
  ),
  !isBorrowing() && ownProcedure(),
  part("Cues to read out", adder("Add a cue", addCue), place.at("cues").children.map(cue)),
];

const stepsPart = () =>
  part(
    runningGame() ? "Steps of your own, in place of the game’s" : `Each ${word("round")}`,
    adder("Add a step", addStep),
    place.at("steps").children.map(step),
    mistakesAt(place.at("steps")),
  );

const ownProcedure = () => [
  stepsPart(),
  part(
    `When ${word("threat")} gets to a number`,
    adder("Add a threshold", addThreshold),
    place.at("thresholds").children.length > 0 && headings(""),
    place.at("thresholds").children.map(threshold),
  ),
  part(
    `${sentence(word("threat"))} from a fight`,
    null,
    line(
      [
        ["threat_at_start", "When it starts"],
        ["threat_per_round", "Each combat round"],
        ["threat_at_end", "When it ends"],
      ].map(([key, label]) => text(place.at("fight", key), label, { hint: "+0", prune: 1 })),
    ),
  ),
];

function addStep() {
  dialog(
    "Add a step",
    () =>
      choices(
        NEW_STEPS.map(([label, hint, value]) => [
          label,
          () => {
            const steps = place.at("steps");
            // A check comes before the pool, so that the pool is rolled at the threat that it leaves.
            const firstPool = "group_check" in value && steps.children.find((each) => each.has("pool"));
            const added = firstPool || steps.at(steps.children.length);
            steps.file.expanded.clear();
            steps.file.setAside.clear();
            steps.apply(added.edit("insert", { value }));
            focusOn(added.at("from_threat"));
          },
          hint,
        ]),
      ),
    "wide",
  );
}

/** @param {Cursor} cursor */
function step(cursor) {
  const kind = cursor.has("group_check", "dc", "on_failure")
    ? groupCheck
    : cursor.has("pool", "hits_on", "min_dice", "by_count", "per_hit")
      ? pool
      : plainStep;
  const { title, about, fields, rarer = [], body } = kind(cursor);
  const when = cursor.at(":when");
  return h(
    ".step",
    entry(
      cursor,
      `Step ${Number(cursor.key) + 1}: ${title}`,
      line(
        h("h3.lead", title, about && h("small", about)),
        fields,
        text(cursor.at("from_threat"), `From ${word("threat")}`, { size: "s", hint: "0" }),
        number(cursor.at("every"), "Every", "1"),
        h("small.grow.unit", word("round") + (Number(cursor.at("every").text) > 1 ? "s" : "")),
        more(when, `step ${Number(cursor.key) + 1}`),
      ),
      further(
        when,
        [
          [cursor.at("to_threat"), (each) => text(each, `Up to ${word("threat")}`, { size: "s" })],
          [
            cursor.at("at"),
            (each) =>
              pick(
                each,
                "When",
                [
                  ["start", `As the ${word("round")} starts`],
                  ["end", `As the ${word("round")} ends`],
                ],
                { size: "far" },
              ),
          ],
          [
            cursor.at("only"),
            (each) =>
              pick(each, "Only if the party was", [["", "Either"], "careful", "reckless"], {
                choose: (value) =>
                  each.apply(...(value ? [each.setting(value), cursor.at("at").setting("end")] : [each.removal()])),
              }),
          ],
          ...rarer,
        ],
        movers(cursor),
        removeButton(cursor, "Remove the step"),
      ),
      body(when.expanded),
    ),
  );
}

/** @param {Cursor} cursor @returns {Kind} */
function groupCheck(cursor) {
  const outcome = (/** @type {string} */ key, /** @type {string} */ label) =>
    entry(cursor.at(key), label, resultLines(cursor.at(key), label.toLowerCase(), { lead: h("span.soft", label) }));
  const skill = cursor.at("group_check");
  return {
    title: "Group check",
    fields: [
      text(skill, "Skill", { size: "skill", suggest: "skills", stay: true, shown: skill.text.replaceAll("_", " ") }),
      number(cursor.at("dc"), "DC", "", { stay: true }),
    ],
    rarer: [[cursor.at("by"), (each) => pick(each, "Made by", ["sight", "ear", "touch"], { size: "who" })]],
    body: (all) => [
      headings(""),
      outcome("on_failure", "On a fail"),
      (all || cursor.has("on_success")) && outcome("on_success", "On a pass"),
    ],
  };
}

/** @param {Cursor} cursor @returns {Kind} */
function pool(cursor) {
  const sides = Number(/\d+$/.exec(cursor.at("pool").text.trim())?.[0] ?? 6);
  const face = Number(cursor.at("hits_on").text) || sides;
  const perHit = cursor.has("per_hit");
  const table = cursor.either("by_count", "per_hit");
  const [count, each] = sides === 6 && face === 6 ? ["sixes", "six"] : ["hits", "hit"];
  return {
    title: "Pool",
    about: `A die for each ${word("threat")}`,
    fields: [
      number(cursor.at("pool"), "Die", "d6", { stay: true }),
      number(cursor.at("hits_on"), "Hits on", sides),
      text(cursor.at("min_dice"), "Fewest dice", { size: "s", hint: "0" }),
    ],
    body: () => [
      h(
        ".row.wrap.reading",
        segments(
          "How hits are read",
          [
            [false, `Count the ${count}`],
            [true, `Roll for each ${each}`],
          ],
          perHit,
          (/** @type {boolean} */ wanted) => wanted !== perHit && reread(cursor, wanted),
        ),
        perHit && rollField(table, "Roll"),
        h("span.grow"),
        rowAdder(table, !perHit),
      ),
      perHit ? [tableRows(table), mistakesAt(table)] : countRows(table, face, sides),
    ],
  };
}

/** Read the same rows the other way. @param {Cursor} cursor @param {boolean} perHit */
function reread(cursor, perHit) {
  const [byCount, table] = [cursor.at("by_count"), cursor.at("per_hit")];
  const { setAside } = cursor.file;
  if (perHit) {
    const rows = rowsOf(byCount).length
      ? [byCount.renaming("per_hit")]
      : [byCount.removal(), table.at("1+").setting(null)];
    cursor.apply(
      ...rows,
      table.at("roll").setting(setAside.get(table.id) || "1d6"),
      table.at("roll").edit("move", { to: 0 }),
    );
  } else {
    setAside.set(table.id, table.at("roll").text);
    const unwrap = table.has("rows") ? [table.at("rows").edit("unwrap")] : [];
    cursor.apply(table.at("roll").removal(), ...unwrap, table.renaming("by_count"));
  }
}

/** @param {Cursor} cursor @returns {Kind} */
function plainStep(cursor) {
  const result = cursor.within("result");
  const table = result.within("table");
  const onlyTable =
    hasTable(table) && !result.has("say", "note", "name", "threat", "set_threat", "patrol", "lights", "stop");
  return {
    title: onlyTable ? "Table" : "Result",
    body: () =>
      onlyTable
        ? tableLines(table, "Roll")
        : [headings(""), resultLines(result, `the result of step ${Number(cursor.key) + 1}`)],
  };
}

function addCue() {
  const cues = place.at("cues");
  const added = cues.at(String(Math.max(0, ...cues.children.map(({ key }) => Number(key) || 0)) + 3));
  added.set("");
  focusOn(added);
}

/** @param {Cursor} cursor */
const cue = (cursor) =>
  entry(
    cursor,
    `Cue at ${cursor.key}`,
    line(
      h("span.soft.unit", `At ${word("threat")}`),
      keyField(cursor, sentence(word("threat")), { size: "n", bare: true }),
      text(cursor, "Read aloud", { size: "l", bare: true, stay: true }),
      remover(cursor, `the cue at ${cursor.key}`),
    ),
  );

const addThreshold = () => focusOn(place.at("thresholds").append({ reaches: 10, stop: true }).at("reaches"));

/** @param {Cursor} cursor */
function threshold(cursor) {
  const level = cursor.either("reaches", "at", "below");
  const what = `threshold ${Number(cursor.key) + 1}`;
  const kinds = [
    ["reaches", "Reaches it"],
    ["at", "Lands on it"],
    ["below", "Falls below it"],
  ];
  return entry(
    cursor,
    sentence(what),
    resultLines(cursor.within("result"), what, {
      lead: [
        number(level, `${sentence(word("threat"))} ${level.key}`, "", { bare: true, stay: true }),
        h("span.soft", { reaches: "↑", at: "=", below: "↓" }[level.key]),
      ],
      first: [
        [
          level.key === "reaches" ? null : level,
          () =>
            pick(cursor.at(":when"), `When ${word("threat")}`, kinds, {
              chosen: String(level.key),
              choose: (to) => cursor.apply(level.renaming(to)),
            }),
        ],
      ],
      actions: removeButton(cursor, "Remove the threshold"),
    }),
  );
}
