// The first tab: what can go wrong, the steps of each round, and who comes.

import { choices, dialog } from "../dialog.js";
import { h, segments } from "../dom.js";
import { sentence, spaced } from "../words.js";
import { adder, entry, focusOn, further, keyField, line, mistakesAt, more, movers, number, part, pick, removeButton, text } from "./fields.js";
import { addPatrol, countRows, hasTable, headings, patrolName, place, resultLines, rollField, rowAdder, rowsOf, tableLines, tableRows, word } from "./results.js";
import { plain } from "./cursor.js";

const NEW_STEPS = [
  ["Group check", "Half of them must pass", { group_check: "stealth", dc: 10, on_failure: { threat: "+1" } }],
  ["Pool", "A die for each point of threat", { pool: "d6", min_dice: 1, by_count: { "1+": { threat: "+1" } } }],
  ["Table", "One roll picks a row", { roll: "1d6", "1-5": null, "6+": { threat: "+1" } }],
  ["Plain result", "It simply happens", { threat: "+1" }],
];

export const threatTab = () => [
  line(text(place.at("name"), "Location", { stay: true }),
    text(place.at("goals", 0, "name"), "What does the party want?", { size: "ask", prune: 1 }),
    text(place.at("threat", "name"), "What can go wrong?"),
    number(place.at("threat", "start"), "Starts at", "0")),
  part(`Each ${word("round")}`, adder("Add a step", addStep),
    place.at("steps").children.map(step), mistakesAt(place.at("steps"))),
  part("Who comes", adder(`Add a kind of ${word("patrol")}`, () => addPatrol()), place.at("patrols").children.map(patrol)),
  part(`When ${word("threat")} gets to a number`, adder("Add a threshold", addThreshold),
    place.at("thresholds").children.length > 0 && headings(""), place.at("thresholds").children.map(threshold)),
  part(`${sentence(word("threat"))} from a fight`, null, line(
    [["threat_at_start", "When it starts"], ["threat_per_round", "Each combat round"], ["threat_at_end", "When it ends"]]
      .map(([key, label]) => text(place.at("fight", key), label, { hint: "+0", prune: 1 })))),
];

function addStep() {
  dialog("Add a step", () => choices(NEW_STEPS.map(([label, hint, value]) => [label, () => {
    const steps = place.at("steps");
    // A check comes before the pool, so that the pool is rolled at the threat that it leaves.
    const firstPool = value.group_check && steps.children.find((each) => each.has("pool"));
    const added = firstPool || steps.at(steps.children.length);
    steps.file.expanded.clear();
    steps.file.setAside.clear();
    steps.apply(added.edit("insert", { value }));
    focusOn(added.at("from_threat"));
  }, hint])), "wide");
}

function step(cursor) {
  const kind = cursor.has("group_check", "dc", "on_failure") ? groupCheck
    : cursor.has("pool", "hits_on", "min_dice", "by_count", "per_hit") ? pool : plainStep;
  const { title, about, fields, rarer = [], body } = kind(cursor);
  const when = cursor.at(":when");
  return h(".step", entry(cursor, `Step ${cursor.key + 1}: ${title}`,
    line(h("h3.lead", title, about && h("small", about)), fields,
      text(cursor.at("from_threat"), `From ${word("threat")}`, { size: "s", hint: "0" }),
      number(cursor.at("every"), "Every", "1"), h("small.grow.unit", word("round") + (cursor.at("every").text > 1 ? "s" : "")),
      more(when, `step ${cursor.key + 1}`)),
    further(when, [
      [cursor.at("to_threat"), (each) => text(each, `Up to ${word("threat")}`, { size: "s" })],
      [cursor.at("at"), (each) => pick(each, "When", [["start", `As the ${word("round")} starts`], ["end", `As the ${word("round")} ends`]], { size: "far" })],
      [cursor.at("only"), (each) => pick(each, "Only if the party was", [["", "Either"], "careful", "reckless"], {
        choose: (value) => each.apply(...(value ? [each.setting(value), cursor.at("at").setting("end")] : [each.removal()])),
      })],
      ...rarer,
    ], movers(cursor), removeButton(cursor, "Remove the step")),
    body(when.expanded)));
}

function groupCheck(cursor) {
  const outcome = (key, label) => entry(cursor.at(key), label, resultLines(cursor.at(key), label.toLowerCase(), { lead: h("span.soft", label) }));
  const skill = cursor.at("group_check");
  return {
    title: "Group check",
    fields: [text(skill, "Skill", { size: "skill", suggest: "skills", stay: true, shown: skill.text.replaceAll("_", " ") }), number(cursor.at("dc"), "DC", "", { stay: true })],
    rarer: [[cursor.at("by"), (each) => pick(each, "Made by", ["sight", "ear", "touch"], { size: "who" })]],
    body: (all) => [headings(""), outcome("on_failure", "On a fail"), (all || cursor.has("on_success")) && outcome("on_success", "On a pass")],
  };
}

function pool(cursor) {
  const sides = Number(/\d+$/.exec(cursor.at("pool").text.trim())?.[0] ?? 6);
  const face = Number(cursor.at("hits_on").text) || sides;
  const perHit = cursor.has("per_hit");
  const table = cursor.either("by_count", "per_hit");
  const [count, each] = sides === 6 && face === 6 ? ["sixes", "six"] : ["hits", "hit"];
  return {
    title: "Pool",
    about: `A die for each ${word("threat")}`,
    fields: [number(cursor.at("pool"), "Die", "d6", { stay: true }), number(cursor.at("hits_on"), "Hits on", sides), text(cursor.at("min_dice"), "Fewest dice", { size: "s", hint: "0" })],
    body: () => [
      h(".row.wrap.reading",
        segments("How hits are read", [[false, `Count the ${count}`], [true, `Roll for each ${each}`]], perHit, (wanted) => wanted !== perHit && reread(cursor, wanted)),
        perHit && rollField(table, "Roll"), h("span.grow"), rowAdder(table, !perHit)),
      perHit ? [tableRows(table), mistakesAt(table)] : countRows(table, face, sides),
    ],
  };
}

/** Read the same rows the other way. */
function reread(cursor, perHit) {
  const [byCount, table] = [cursor.at("by_count"), cursor.at("per_hit")];
  const { setAside } = cursor.file;
  if (perHit) {
    const rows = rowsOf(byCount).length ? [byCount.renaming("per_hit")] : [byCount.removal(), table.at("1+").setting(null)];
    cursor.apply(...rows, table.at("roll").setting(setAside.get(table.id) || "1d6"), table.at("roll").edit("move", { to: 0 }));
  } else {
    setAside.set(table.id, table.at("roll").text);
    const unwrap = table.has("rows") ? [table.at("rows").edit("unwrap")] : [];
    cursor.apply(table.at("roll").removal(), ...unwrap, table.renaming("by_count"));
  }
}

function plainStep(cursor) {
  const result = cursor.within("result");
  const table = result.within("table");
  const onlyTable = hasTable(table) && !result.has("say", "note", "name", "threat", "set_threat", "patrol", "lights", "stop");
  return {
    title: onlyTable ? "Table" : "Result",
    body: () => (onlyTable ? tableLines(table, "Roll") : [headings(""), resultLines(result, `the result of step ${cursor.key + 1}`)]),
  };
}

function patrol(cursor) {
  const name = patrolName(cursor);
  // A number with no unit is in feet, whatever the location's own unit.
  const distance = (key, label, hint) => text(cursor.at(key), /\d\s*$/.test(cursor.at(key).text) ? `${label}, in ft` : label, { size: "far", hint });
  return entry(cursor, name,
    line(text(cursor.at("creature"), "Creature", { stay: true }), text(cursor.at("number"), "How many", { size: "s", hint: "1" }),
      distance("feet_away", "Appears at", "60 ft"), distance("feet_per_round", `Closes each ${word("round")}`, "30 ft"), more(cursor, name)),
    further(cursor, [
      [cursor.at("extra"), (extra) => [
        text(extra.at("from_threat"), `Larger from ${word("threat")}`, { prune: 1 }), text(extra.at("number"), "Larger by", { size: "s", prune: 1 }), mistakesAt(extra)]],
      [cursor.at("flees_at"), (each) => text(each, "Flees at losses of", { hint: "never" })],
      [cursor.at("directions"), (each) => text(each, "Comes from", { hint: "west, the stairs" })],
      [cursor.at("plural"), (each) => text(each, "Plural")],
      [cursor.at("talk_dc"), (each) => text(each, "DC to talk", { size: "s", hint: "13" })],
      [cursor.at("hide_dc"), (each) => text(each, "DC to hide", { size: "s", hint: "10" })],
      [cursor.at("initiative"), (each) => number(each, "Initiative", "+0")],
      [null, () => keyField(cursor, "Name in the file", { also: (to) => mentions(cursor.key).map((each) => each.setting(to)) })],
    ], removeButton(cursor, "Remove them")));
}

/** The results that bring this kind of patrol. */
function mentions(key, spots = [place.at("steps"), place.at("thresholds")]) {
  return spots.flatMap((cursor) => (cursor.key === "patrol" && plain(cursor.text) === plain(key) ? [cursor] : mentions(key, cursor.children)));
}

const addThreshold = () => focusOn(place.at("thresholds").append({ reaches: 10, stop: true }).at("reaches"));

function threshold(cursor) {
  const level = cursor.either("reaches", "at", "below");
  const what = `threshold ${cursor.key + 1}`;
  const kinds = [["reaches", "Reaches it"], ["at", "Lands on it"], ["below", "Falls below it"]];
  return entry(cursor, sentence(what), resultLines(cursor.within("result"), what, {
    lead: [number(level, `${sentence(word("threat"))} ${spaced(level.key)}`, "", { bare: true, stay: true }), h("span.soft", { reaches: "↑", at: "=", below: "↓" }[level.key])],
    first: [[level.key === "reaches" ? null : level, () => pick(cursor.at(":when"), `When ${word("threat")}`, kinds, { chosen: level.key, choose: (to) => cursor.apply(level.renaming(to)) })]],
    actions: removeButton(cursor, "Remove the threshold"),
  }));
}
