import assert from "node:assert/strict";
import { test } from "node:test";
import { domTypes, tooNewInScript, tooNewInStyles } from "./safari.js";

test("styles that an old Safari would drop are found", () => {
  for (const sheet of [
    "a { color: color-mix(in srgb, red, blue); }",
    "a { top: 1lh; }",
    "a { top: 0; & b { top: 0; } }",
    "a:popover-open { top: 0; }",
    "@media (width < 3px) { a { top: 0; } }",
    "@starting-style { a { top: 0; } }",
  ]) {
    assert.notDeepEqual(tooNewInStyles(sheet, 16), [], sheet);
  }
});

test("what came with Safari 16 is for the DM alone", () => {
  for (const sheet of ["a { container-type: size; }", "a { top: 1cqw; }", "a { grid-template-rows: subgrid; }"]) {
    assert.deepEqual(tooNewInStyles(sheet, 16), [], sheet);
    assert.notDeepEqual(tooNewInStyles(sheet, 15.4), [], sheet);
  }
});

test("old styles pass, and so do new ones behind a test", () => {
  const sheet = "@media (min-width: 3px) { a:hover { top: calc(1em); } } @supports (top: 1lh) { a { top: 1lh; } }";
  assert.deepEqual(tooNewInStyles(sheet, 15.4), []);
});

test("a method that is too new becomes optional", () => {
  const method = (name) => `/** (https://developer.mozilla.org/docs/Web/API/HTMLElement/${name}) */\n ${name}(): void;`;
  assert.match(domTypes(method("showPopover"), 16), / showPopover\?\(\)/);
  assert.equal(domTypes(method("click"), 16), method("click"));
});

test("a lookbehind is found, and a named group is not", () => {
  assert.deepEqual(tooNewInScript("/(?<name>a)(?<!b)/"), ["(?<!"]);
});
