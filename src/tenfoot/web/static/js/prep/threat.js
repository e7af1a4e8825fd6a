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
    steps.paper.expanded.clear();
    steps.apply(added.edit("insert", { value }));
    focusOn(added.at("from_threat"));
  }, hint])), "wide");
}

function step(spot) {
  const kind = spot.has("group_check", "dc", "on_failure") ? groupCheck
    : spot.has("pool", "hits_on", "min_dice", "by_count", "per_hit") ? pool : plainStep;
  const { title, about, fields, rarer = [], body } = kind(spot);
  const when = spot.at(":when");
  return h(".step", entry(spot, `Step ${spot.key + 1}: ${title}`,
    line(h("h3.lead", title, about && h("small", about)), fields,
      text(spot.at("from_threat"), `From ${word("threat")}`, { size: "s", hint: "0" }),
      number(spot.at("every"), "Every", "1"), h("small.grow.unit", word("round") + (spot.at("every").text > 1 ? "s" : "")),
      more(when, `step ${spot.key + 1}`)),
    further(when, [
      [spot.at("to_threat"), (each) => text(each, `Up to ${word("threat")}`, { size: "s" })],
      [spot.at("at"), (each) => pick(each, "When", [["start", `As the ${word("round")} starts`], ["end", `As the ${word("round")} ends`]], { size: "far" })],
      [spot.at("only"), (each) => pick(each, "Only if the party was", [["", "Either"], "careful", "reckless"], {
        choose: (value) => each.apply(...(value ? [each.setting(value), spot.at("at").setting("end")] : [each.removal()])),
      })],
      ...rarer,
    ], movers(spot), removeButton(spot, "Remove the step")),
    body(when.expanded)));
}

function groupCheck(spot) {
  const outcome = (key, label) => entry(spot.at(key), label, resultLines(spot.at(key), label.toLowerCase(), { lead: h("span.soft", label) }));
  const skill = spot.at("group_check");
  return {
    title: "Group check",
    fields: [text(skill, "Skill", { size: "skill", suggest: "skills", stay: true, shown: skill.text.replaceAll("_", " ") }), number(spot.at("dc"), "DC", "", { stay: true })],
    rarer: [[spot.at("by"), (each) => pick(each, "Made by", ["sight", "ear", "touch"], { size: "who" })]],
    body: (all) => [headings(""), outcome("on_failure", "On a fail"), (all || spot.has("on_success")) && outcome("on_success", "On a pass")],
  };
}

function pool(spot) {
  const sides = Number(/\d+$/.exec(spot.at("pool").text.trim())?.[0] ?? 6);
  const face = Number(spot.at("hits_on").text) || sides;
  const perHit = spot.has("per_hit");
  const table = spot.either("by_count", "per_hit");
  const [count, each] = sides === 6 && face === 6 ? ["sixes", "six"] : ["hits", "hit"];
  return {
    title: "Pool",
    about: `A die for each ${word("threat")}`,
    fields: [number(spot.at("pool"), "Die", "d6", { stay: true }), number(spot.at("hits_on"), "Hits on", sides), text(spot.at("min_dice"), "Fewest dice", { size: "s", hint: "0" })],
    body: () => [
      h(".row.wrap.reading",
        segments("How hits are read", [[false, `Count the ${count}`], [true, `Roll for each ${each}`]], perHit, (wanted) => wanted !== perHit && reread(spot, wanted)),
        perHit && rollField(table, "Roll"), h("span.grow"), rowAdder(table, !perHit)),
      perHit ? [tableRows(table), mistakesAt(table)] : countRows(table, face, sides),
    ],
  };
}

/** Read the same rows the other way. */
function reread(spot, perHit) {
  const [byCount, table] = [spot.at("by_count"), spot.at("per_hit")];
  if (perHit) {
    const rows = rowsOf(byCount).length ? [byCount.renaming("per_hit")] : [byCount.removal(), table.at("1+").setting(null)];
    spot.apply(...rows, table.at("roll").setting("1d6"), table.at("roll").edit("move", { to: 0 }));
  } else {
    const unwrap = table.has("rows") ? [table.at("rows").edit("unwrap")] : [];
    spot.apply(table.at("roll").removal(), ...unwrap, table.renaming("by_count"));
  }
}

function plainStep(spot) {
  const result = spot.within("result");
  const table = result.within("table");
  const onlyTable = hasTable(table) && !result.has("say", "note", "name", "threat", "set_threat", "patrol", "lights", "stop");
  return {
    title: onlyTable ? "Table" : "Result",
    body: () => (onlyTable ? tableLines(table, "Roll") : [headings(""), resultLines(result, `the result of step ${spot.key + 1}`)]),
  };
}

function patrol(spot) {
  const name = patrolName(spot);
  // A number with no unit is in feet, whatever the location's own unit.
  const distance = (key, label, hint) => text(spot.at(key), /\d\s*$/.test(spot.at(key).text) ? `${label}, in ft` : label, { size: "far", hint });
  return entry(spot, name,
    line(text(spot.at("creature"), "Creature", { stay: true }), text(spot.at("number"), "How many", { size: "s", hint: "1" }),
      distance("feet_away", "Appears at", "60 ft"), distance("feet_per_round", `Closes each ${word("round")}`, "30 ft"), more(spot, name)),
    further(spot, [
      [spot.at("extra"), (extra) => [
        text(extra.at("from_threat"), `Larger from ${word("threat")}`, { prune: 1 }), text(extra.at("number"), "Larger by", { size: "s", prune: 1 }), mistakesAt(extra)]],
      [spot.at("flees_at"), (each) => text(each, "Flees at losses of", { hint: "never" })],
      [spot.at("directions"), (each) => text(each, "Comes from", { hint: "west, the stairs" })],
      [spot.at("plural"), (each) => text(each, "Plural")],
      [spot.at("talk_dc"), (each) => text(each, "DC to talk", { size: "s", hint: "13" })],
      [spot.at("hide_dc"), (each) => text(each, "DC to hide", { size: "s", hint: "10" })],
      [spot.at("initiative"), (each) => number(each, "Initiative", "+0")],
      [null, () => keyField(spot, "Name in the file", { also: (to) => mentions(spot.key).map((each) => each.setting(to)) })],
    ], removeButton(spot, "Remove them")));
}

/** The results that bring this kind of patrol. */
function mentions(key, spots = [place.at("steps"), place.at("thresholds")]) {
  return spots.flatMap((spot) => (spot.key === "patrol" && plain(spot.text) === plain(key) ? [spot] : mentions(key, spot.children)));
}

const addThreshold = () => focusOn(place.at("thresholds").append({ reaches: 10, stop: true }).at("reaches"));

function threshold(spot) {
  const level = spot.either("reaches", "at", "below");
  const what = `threshold ${spot.key + 1}`;
  const kinds = [["reaches", "Reaches it"], ["at", "Lands on it"], ["below", "Falls below it"]];
  return entry(spot, sentence(what), resultLines(spot.within("result"), what, {
    lead: [number(level, `${sentence(word("threat"))} ${spaced(level.key)}`, "", { bare: true, stay: true }), h("span.soft", { reaches: "↑", at: "=", below: "↓" }[level.key])],
    first: [[level.key === "reaches" ? null : level, () => pick(spot.at(":when"), `When ${word("threat")}`, kinds, { chosen: level.key, choose: (to) => spot.apply(level.renaming(to)) })]],
    actions: removeButton(spot, "Remove the threshold"),
  }));
}
