// What an old Safari lacks, by MDN's compatibility data. Other browsers of its age have more.

import { createRequire } from "node:module";

const { api, css } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Every device that runs Safari 15 can be updated past 15.4, which brought `<dialog>`. */
export const OLDEST = { dm: 16, players: 15.4 };

// A browser that ignores one of these still shows a page that works.
const COSMETIC = new Set(
  `text-wrap text-wrap-style scrollbar-width scrollbar-color scrollbar-gutter overscroll-behavior
   user-select accent-color backdrop-filter font-synthesis overflow-anchor field-sizing`.split(/\s+/),
);

function lacks(feature, version) {
  const support = feature?.__compat?.support.safari;
  if (!support) return false;
  const has = (each) =>
    !(each.prefix || each.alternative_name || each.flags) &&
    Number.parseFloat(String(each.version_added).replace("≤", "")) <= version;
  return ![support].flat().some(has);
}

/** TypeScript's DOM types, with whatever is too new made optional: it can be used only behind a test. */
export function domTypes(types, version) {
  const documented = /(\/docs\/Web\/API\/(\w+)(?:\/(\w+))?\)\s+\*\/\s+)(.*)/g;
  return types
    .replace(documented, (whole, comment, owner, member, line) => {
      // What a window shares with a worker is documented under the worker, which got it later.
      const onWindow = owner === "DedicatedWorkerGlobalScope" && api.Window[member];
      if (!member || !lacks(onWindow || (api[owner]?.[member] ?? api[member]), version)) return whole;
      const asVariable = line.replace(/^declare (?:function|var) (\w+).*;$/, "declare var $1: unknown;");
      return comment + asVariable.replace(/^((?:readonly )?\w+)([(<:])/, "$1?$2");
    })
    .replace(/^declare var (\w+): \{/gm, (whole, name) =>
      lacks(api[name], version) ? `declare var ${name}: undefined | {` : whole,
    );
}

/** Syntax that TypeScript takes for ES2022 or older, and that came with Safari 16.4. */
export const tooNewInScript = (text) => text.match(/\(\?<[=!]|\bstatic \{/g) ?? [];

const FUNCTIONS = { ...css.types, ...css.types.color, ...css.types.image, ...css.types.gradient };
const NESTED = /(?:^|[{};])\s*[^@\s{};][^{};]*\{[^{}]*\{/g;

export function tooNewInStyles(sheet, version) {
  const text = sheet.replace(/\/\*.*?\*\/|url\(.*?\)|"[^"]*"|@supports[^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}/gs, "");
  const found = (pattern, feature) =>
    [...text.matchAll(pattern)].filter((match) => lacks(feature(...match.slice(1)), version)).map(([each]) => each);
  const property = (name) => (COSMETIC.has(name) ? null : css.properties[name]);
  return [
    ...found(/(?<=[{;]\s*)([a-z-]+):(?=[^{}]*\})/g, property),
    ...found(/(?<=[{;]\s*)([a-z-]+):\s*([a-z-]+)(?=\s*[;}])/g, (name, value) => property(name)?.[value]),
    ...found(/@([a-z-]+)/g, (name) => css["at-rules"][name]),
    ...found(/::?([a-z-]+)(?=[^{};]*\{)/g, (name) => (name === "selection" ? null : css.selectors[name])),
    ...found(/([a-z-]+)\((?=[^{]*\})/g, (name) => FUNCTIONS[name]),
    ...found(/\d(cq[a-z]+|r?lh)\b/g, (unit) => css.types.length[unit] ?? css.types.length.container_query_length_units),
    ...found(/@media[^{]*[<>]/g, () => css["at-rules"].media.range_syntax),
    ...found(NESTED, () => css.selectors.nesting),
  ];
}
