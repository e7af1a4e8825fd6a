// Small pieces of wording. Anything that depends on a rule comes from the server.

/** @type {(text: string) => string} */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(key: string) => string} */
export const spaced = (key) => key.replaceAll(/[-_]/g, " ");

/** @type {(number: number) => string} */
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/** @type {(number: number, word: string, many?: string) => string} */
export const counted = (number, word, many = `${word}s`) => `${number} ${number === 1 ? word : many}`;

/** @type {(word: string) => string} */
export const withArticle = (word) => `${/^([aeiou]|hour)/i.test(word) ? "an" : "a"} ${word}`;

/** @type {(names: string[]) => string} */
export const joined = (names) => [names.slice(0, -1).join(", "), names.at(-1)].filter(Boolean).join(" and ");

/**
 * Never 0% or 100% for something that is not certain.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  return chance > 0.99 && chance < 1 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/**
 * `toLocaleString` would be a tenth of the time that the DM's screen takes to draw.
 * @type {(feet: number, words: import("tenfoot").AllWords) => string}
 */
export const distance = (feet, words) =>
  `${Math.floor((10 * feet) / words.feet_per_unit + 1e-9) / 10}`
    .replace(/\B(?=(\d{3})+\b)/g, ",")
    .concat(` ${words.distance}`)
    .replace(/^(1 .*)s$/, "$1");

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds >= 3600 && seconds % 3600 === 0) return `${seconds / 3600} h`;
  return seconds >= 60 && seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
}

/** @param {Record<string, number>} supplies */
export function spares(supplies) {
  /** @type {Record<string, [string, string]>} */
  const names = { torches: ["torch", "torches"], oil: ["pint of oil", "pints of oil"] };
  return Object.entries(supplies)
    .filter(([, count]) => count)
    .map(([name, count]) => (Object.hasOwn(names, name) ? counted(count, ...names[name]) : `${count} ${spaced(name)}`))
    .map((text) => text.replaceAll(" ", "\u00a0"))
    .join(", ");
}

/** @type {Record<string, [label: string, about: string]>} */
export const LEVERS = {
  cooling: ["Cooling", "Threat falls in a safe place, and after an encounter."],
  garrison: ["A garrison", "Patrols come from a finite number."],
  "two-free-moves": ["Two free moves", "The whole cautious distance costs nothing."],
  "slow-threat": ["Slow threat", "One threat step per 10 minutes of a long task."],
  release: ["Release", "Threat returns to its start whenever a roll brings a patrol."],
  "full-session": ["A full session", "Release and slow threat together, for a level that is searched."],
  "hour-short-rest": ["A one-hour short rest", "In place of 10 minutes."],
};

/**
 * What the threat is, where the location's name for it says more than the word does.
 * @type {(name: string | null, word: string) => string}
 */
export const meaning = (name, word) => (name && !name.toLowerCase().includes(word.toLowerCase()) ? name : "");
