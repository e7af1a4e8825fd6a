// The Encounters tab: random tables, the creatures that wander, and hazards.

import { api } from "../api.js";
import { form } from "../dialog.js";
import { button, h, icon } from "../dom.js";
import { sentence, spaced } from "../words.js";
import { creatureFields } from "./contents.js";
import { plain } from "./cursor.js";
import {
  adder,
  entry,
  expand,
  focusOn,
  further,
  keyField,
  line,
  mistakesAt,
  more,
  part,
  removeButton,
  remover,
  strays,
  text,
} from "./fields.js";
import { hazardsPart } from "./hazards.js";
import { askForText } from "./pasting.js";
import { addPatrol, patrolName, place, rollField, rowAdder, rowsOf, whoComes, word } from "./results.js";

/** @import { Cursor } from "./cursor.js" */

const WANDERING = "wandering";
const ROWS_AT_FIRST = 20;

const tables = place.at("tables");

export function encountersTab() {
  const patrols = place.at("patrols").children;
  const isBorrowing = place.has("procedure") && !patrols.length && !tables.has(WANDERING);
  const panels = [
    part(
      "Tables",
      h(
        ".row",
        button([icon("text"), "Paste a table"], () => askForText({ table: true }), { class: "quiet" }),
        adder("Add a table", addTable),
      ),
      tables.children.length
        ? tables.children.map(table)
        : h("p.soft.hint", `You can roll any table in one tap. Each ${word("patrol")} comes from the wandering table.`),
    ),
    [
      part(
        "Who comes",
        adder(`Add a kind of ${word("patrol")}`, () => addPatrol()),
        isBorrowing &&
          h(
            "p.soft.hint",
            `Until this dungeon has creatures or a wandering table, it has those of “${spaced(place.at("procedure").text)}”.`,
          ),
        patrols.map(patrol),
      ),
      hazardsPart(),
    ],
  ];
  return panels.map((panel, index) => h("section.panel.col.form", h(".col.sheets", !index && strays(), panel)));
}

/** The check that asked about it goes too. @param {string} name */
export const makeWandering = (name) =>
  place.file.rewrite("the wandering table", (text) => api("/api/prep/rewrite", { do: WANDERING, text, table: name }));

function addTable() {
  form(
    "A new table",
    [
      { name: "name", label: "Name", value: tables.has(WANDERING) ? "" : WANDERING, required: true },
      { name: "roll", label: "Roll", value: "1d6", required: true },
    ],
    async (/** @type {Record<string, string>} */ { name = "table", roll = "1d6" }) => {
      const { numbers } = await api("/api/prep/row", { roll, rows: [] });
      const added = tables.at(tables.free(name));
      place.step("the new table", added.at("roll").setting(roll), added.at(numbers).setting(null));
    },
    { verb: "Add" },
  );
}

/** @param {Cursor} cursor */
function table(cursor) {
  const name = sentence(spaced(String(cursor.key)));
  const list = Array.isArray(cursor.value) ? cursor : cursor.at("rows");
  const isList = Array.isArray(list.value);
  const rows = isList ? list.children : rowsOf(cursor);
  const shown = rows.slice(0, cursor.expanded ? Infinity : ROWS_AT_FIRST);
  return h(
    ".step",
    entry(
      cursor,
      name,
      line(
        keyField(cursor, "Table", { size: "what", bare: true }),
        list !== cursor && rollField(cursor, "Roll"),
        plain(String(cursor.key)) === WANDERING
          ? h("span.tag.moss.unit", `${sentence(word("patrol"))}s come from this`)
          : button("Make it the wandering table", () => makeWandering(String(cursor.key)), { class: "quiet" }),
        remover(cursor, `the table ${name}`, 1),
      ),
      shown.map((row) => tableRow(row, isList)),
      h(
        ".row.end",
        shown.length < rows.length && button(`Show all ${rows.length} rows`, () => expand(cursor), { class: "quiet" }),
        isList ? adder("Add a row", () => focusOn(list.append("Nothing"))) : rowAdder(cursor),
      ),
    ),
  );
}

/**
 * A row of text is the DM's note. It stays text, in which form it can name who comes.
 * @param {Cursor} row @param {boolean} isListed
 */
function tableRow(row, isListed) {
  const numbers = isListed ? Number(row.key) + 1 : row.key;
  const isText = !(row.value instanceof Map);
  return entry(
    row,
    `Row ${numbers}`,
    line(
      isListed ? h("span.field.n.unit.soft", numbers) : keyField(row, "Numbers rolled", { size: "n", bare: true }),
      text(isText ? row : row.at("note"), "What happens", {
        size: "l",
        bare: true,
        stay: isText,
        hint: row.at("say").text || "Nothing",
      }),
      whoComes(row, isText && row.text ? "As written" : "No one"),
      more(row, `row ${numbers}`),
      remover(row, `row ${numbers}`),
    ),
    row.expanded &&
      further(row, [
        [null, () => text(row.at("say"), "Read aloud", { size: "l" })],
        [null, () => text(row.at("threat"), `Change of ${word("threat")}`, { size: "s", hint: "+0" })],
        [null, () => text(row.at("roll_on"), "Then roll on", { hint: "Another table" })],
      ]),
  );
}

/** @param {Cursor} cursor */
function patrol(cursor) {
  const name = patrolName(cursor);
  /**
   * A number with no unit is in feet, whatever the location's own unit.
   * @param {string} key @param {string} label @param {string} hint
   */
  const distance = (key, label, hint) =>
    text(cursor.at(key), /\d\s*$/.test(cursor.at(key).text) ? `${label}, in ft` : label, { hint });
  return h(
    ".step",
    entry(
      cursor,
      name,
      line(
        text(cursor.at("creature"), "Creature", { stay: true }),
        text(cursor.at("number"), "How many", { size: "s", hint: "1" }),
        text(cursor.at("stats"), "Stats", { size: "l" }),
        more(cursor, name),
      ),
      cursor.expanded &&
        further(
          cursor,
          [
            [
              null,
              () => [
                distance("feet_away", "Appears at", "60 ft"),
                distance("feet_per_round", `Closes each ${word("round")}`, "30 ft"),
              ],
            ],
            [
              cursor.at("extra"),
              (extra) => [
                text(extra.at("from_threat"), `Larger from ${word("threat")}`, { prune: 1 }),
                text(extra.at("number"), "Larger by", { size: "s", prune: 1 }),
                mistakesAt(extra),
              ],
            ],
            [cursor.at("directions"), (each) => text(each, "Comes from", { hint: "west, the stairs" })],
            ...creatureFields(cursor),
            [
              null,
              () =>
                keyField(cursor, "Name in the file", {
                  also: (to) => mentions(String(cursor.key)).map((each) => each.setting(to)),
                }),
            ],
          ],
          removeButton(cursor, "Remove them"),
        ),
    ),
  );
}

/** The results that bring this kind of patrol. @param {string} key @returns {Cursor[]} */
function mentions(key, spots = [place.at("steps"), place.at("thresholds"), tables]) {
  return spots.flatMap((cursor) =>
    cursor.key === "patrol" && plain(cursor.text) === plain(key) ? [cursor] : mentions(key, cursor.children),
  );
}
