// What happens: a result, and tables of results.

import { api } from "../api.js";
import { form } from "../dialog.js";
import { button, h, icon, pageData } from "../dom.js";
import { sentence, spaced } from "../words.js";
import { Cursor, plain } from "./cursor.js";
import { analysis, files } from "./document.js";
import {
  adder,
  entry,
  focusOn,
  further,
  keyField,
  keysOf,
  line,
  mistakesAt,
  more,
  number,
  pick,
  removeButton,
  text,
  toggle,
} from "./fields.js";

/** @import { Further } from "./fields.js" */
/** @import { Edit } from "./tree.js" */

export const place = new Cursor(files.location);

const NEW_PATROL = "+new";
const MOST_DICE_DRAWN = 3;
/** @type {Record<string, string>} */
const USUAL_WORDS = { round: "minute", distance: "ft" };

/** @type {(import("../home/plan.js").Game & {patrol: string})[]} */
export const games = pageData.games;

/** The game whose own procedure runs this dungeon, if one does. */
export const runningGame = () =>
  place.has("procedure", "steps")
    ? undefined
    : games.find(({ name, procedure }) => procedure && name === plain(place.at("game").text));

/** What this location calls a round, threat, a patrol or its unit of distance. @param {string} key */
export const word = (key) =>
  place.at("words", key).text.trim() ||
  (key === "round" && analysis.odds?.round) ||
  (key === "patrol" && runningGame()?.patrol) ||
  USUAL_WORDS[key] ||
  key;

/** @param {Cursor} patrol */
export const patrolName = (patrol) => sentence(patrol.at("creature").text.trim() || spaced(String(patrol.key)));

/**
 * Asks who they are. `also` gives edits to make along with the new kind, given its key.
 * @param {(key: string) => Edit[]} also
 */
export function addPatrol(also = () => []) {
  form(
    `A new ${word("patrol")}`,
    [
      { name: "creature", label: "Creature", hint: "ghoul", required: true },
      { name: "count", label: "How many", value: "1d6" },
    ],
    (/** @type {Record<string, string>} */ { creature = "monster", count = "1" }) => {
      const key = place.at("patrols").free(plain(creature) || "patrol");
      place.apply(place.at("patrols", key).setting({ creature, number: count }), ...also(key));
    },
    { verb: "Add" },
  );
}

/** @param {Cursor} result */
export function whoComes(result, nobody = "No one") {
  const cursor = result.at("patrol");
  const groups = result.at("groups");
  const count = (cursor.text && groups.text.trim()) || "1";
  const kinds = place
    .at("patrols")
    .children.flatMap((patrol) =>
      [...new Set(["1", "2", count])].map((each) => [
        `${patrol.key}×${each}`,
        patrolName(patrol) + (each === "1" ? "" : ` ×${each}`),
      ]),
    );
  function choose(/** @type {string} */ value) {
    const [key, many] = value.split(/×(?=[^×]*$)/);
    if (value === NEW_PATROL) addPatrol((added) => [cursor.setting(added)]);
    else
      cursor.apply(
        key ? cursor.setting(key) : cursor.removal(),
        Number(many) > 1 ? groups.setting(many) : groups.removal(),
      );
  }
  return pick(cursor, "Who comes", [["", nobody], ...kinds, [NEW_PATROL, "Someone new…"]], {
    size: "who",
    bare: true,
    choose,
    chosen: cursor.text && `${cursor.text}×${count}`,
  });
}

/** @param {string} first */
export const headings = (first) =>
  h(
    ".fields.headings",
    { "aria-hidden": true },
    h("small.lead", first),
    h("small.field.l", "Read aloud"),
    h("small.field.n", word("threat").length > 7 ? "Change" : sentence(word("threat"))),
    h("small.field.who", "Who comes"),
    h("span.slot"),
  );

/**
 * A result on one line, under `headings`, with its rarer keys beneath. `lead` starts the line,
 * `first` joins the rarer fields as in `further`, and `actions` are further buttons.
 * @param {Cursor} result @param {string} what @param {{lead?: any, first?: Further[], actions?: any}} [more]
 * @returns {any}
 */
export function resultLines(result, what, { lead, first = [], actions } = {}) {
  const table = result.within("table");
  const lit = result.at("lights");
  const lights = keysOf(lit, Object.keys(pageData.rules.lights)).filter(
    (light) => result.expanded || lit.at(light).value != null,
  );
  const timeLeft = (/** @type {string} */ key) =>
    text(lit.at(key), `${sentence(pageData.rules.lights[key]?.label ?? spaced(key))}: time left`, {
      hint: "Unchanged",
      prune: 1,
      key,
    });
  const [say, ...otherWordings] = Array.isArray(result.at("say").value)
    ? result.at("say").children
    : [result.at("say")];
  const addTable = () => result.at("table").set({ roll: "1d6", "1-3": null, "4-6": null });
  return [
    line(
      h(".lead.row", lead),
      text(say ?? result.at("say"), "Read aloud", { size: "l", bare: true, hint: "Nothing" }),
      number(result.at("threat"), `Change of ${word("threat")}`, "+0", { bare: true }),
      whoComes(result),
      more(result, what),
    ),
    further(
      result,
      [
        ...first,
        [null, () => otherWordings.map((each) => text(each, "Or read aloud", { size: "full" }))],
        [result.at("name"), (cursor) => text(cursor, "Name in the odds")],
        [result.at("note"), (cursor) => text(cursor, "Note for you", { size: "l" })],
        [result.at("set_threat"), (cursor) => text(cursor, `Set ${word("threat")} to`, { size: "s" })],
        [null, () => text(result.at("groups"), "Groups", { size: "s", hint: "1" })],
        [lit, () => lights.flatMap(timeLeft)],
        [result.at("stop"), (cursor) => toggle(cursor, "Halts a long task")],
      ],
      !hasTable(table) && button([icon("d20"), "Add a table"], addTable, { class: "quiet" }),
      actions,
    ),
    hasTable(table) &&
      h(
        ".nested",
        tableLines(table, "Then roll", () => removeTable(result)),
      ),
  ];
}

/** @param {Cursor} cursor */
const isRow = ({ key }) => /^-?\d/.test(String(key));

/** A key that is not known is taken for a mistyped row, so that it can be mended. @param {Cursor} table */
export const rowsOf = (table) =>
  table.within("rows").children.filter((row) => isRow(row) || !pageData.beside_rows.includes(String(row.key)));

/** @param {Cursor} table */
export const hasTable = (table) => table.has("roll", "rows") || table.children.some(isRow);

/** @param {Cursor} result */
function removeTable(result) {
  const parts = result.has("table")
    ? [result.at("table")]
    : [result.at("roll"), result.at("rows"), ...result.children.filter(isRow)];
  result.apply(...parts.map((cursor) => cursor.removal()));
}

/** One more hit than the last row has. A row such as 3+ hands its "or more" on. @param {string[]} keys */
function nextCount(keys) {
  const [last, low, top, open] = /^(\d+)(?:\s*-\s*(\d+)|\s*(\+|or more))?.*/.exec(keys.at(-1) ?? "") ?? [null, "0"];
  return { numbers: `${Number(top ?? low) + 1}${open || !last ? "+" : ""}`, shortened: open && [last, low] };
}

/** @param {Cursor} table @param {boolean} [byCount] */
async function addRow(table, byCount) {
  const rows = table.within("rows");
  if (Array.isArray(table.at("rows").value)) return focusOn(table.at("rows").append({ say: "" }).at("say"));
  const keys = rowsOf(table).map(({ key }) => String(key));
  const { numbers, shortened } = byCount
    ? nextCount(keys)
    : await api("/api/prep/row", { roll: table.at("roll").text, rows: keys });
  const added = rows.at(rows.free(numbers));
  table.apply(...(shortened ? [rows.at(shortened[0]).renaming(shortened[1])] : []), added.setting(null));
  focusOn(added.at("say"));
  focusOn(added);
}

/** @param {Cursor} table @param {boolean} [byCount] */
export const rowAdder = (table, byCount) => adder("Add a row", () => addRow(table, byCount));

/** @param {Cursor} table @param {string} label */
export const rollField = (table, label) =>
  h(".row.inline", text(table.at("roll"), label, { size: "s", hint: "1d6", stay: true }));

/** @param {Cursor} table @param {string} label @param {() => unknown} [remove] */
export function tableLines(table, label, remove) {
  return [
    h(
      ".row.wrap",
      rollField(table, label),
      h("span.grow"),
      rowAdder(table),
      remove && button([icon("no"), "Remove the table"], remove, { class: "quiet" }),
    ),
    tableRows(table),
  ];
}

/** @param {Cursor} table */
export const tableRows = (table) => [
  headings("Rolled"),
  rowsOf(table).map((row) =>
    entry(
      row,
      `Row ${row.key}`,
      resultLines(row, `row ${row.key}`, {
        lead: keyField(row, "Numbers rolled", { size: "n", bare: true }),
        actions: removeButton(row, "Remove the row"),
      }),
    ),
  ),
  table.has("rows") && mistakesAt(table.at("rows")),
];

/**
 * Rows picked by the number of hits, each shown as that many dice with the `face` that hits.
 * @param {Cursor} table @param {number} face @param {number} sides
 */
export const countRows = (table, face, sides) => [
  headings("Hits"),
  rowsOf(table).map((row) =>
    entry(
      row,
      `Row ${row.key}`,
      resultLines(row, `row ${row.key}`, {
        lead: hits(String(row.key), face, sides),
        first: [[null, () => keyField(row, "Hits", { size: "n" })]],
        actions: removeButton(row, "Remove the row"),
      }),
    ),
  ),
  mistakesAt(table),
];

/** @param {string} key @param {number} face @param {number} sides */
function hits(key, face, sides) {
  const [, count, more] = /^(\d+)(\+?)$/.exec(key) ?? [];
  if (key === "0") return h("span.soft", "None");
  const die = () =>
    h(
      "svg.hit",
      { viewBox: "-54 -54 108 122" },
      h("use", { href: "#die-hit" }),
      sides === 6 && face <= 6 ? h("use", { href: `#pips${face}` }) : h("text", { y: 22 }, face),
    );
  const drawn = Number(count) > 0 && Number(count) <= MOST_DICE_DRAWN;
  return h(
    "span.row.dice",
    { role: "img", "aria-label": `Hits: ${key}` },
    Array.from({ length: drawn ? Number(count) : 1 }, die),
    drawn ? more : `× ${key}`,
  );
}
