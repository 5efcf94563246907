// The words of a hint that a newcomer may not know. Each is explained the first time that a hint uses it.

import { readSetting, writeSetting } from "./store.js";

const KEY = "truthlink-explained";

/** @type {Record<string, [RegExp, string]>} */
const TERMS = {
  box: [
    /\bbox/i,
    "A box is one of the nine squares of 3 by 3 cells. Boxes 1, 2 and 3 are the top ones, from the left.",
  ],
  cell: [
    /\br\d+c\d/,
    "Cells are named by row and column: r4c2 is in row 4 and column 2, and r4c27 means r4c2 and r4c7.",
  ],
  house: [/\bhouses?\b/, "A house is a row, a column or a box."],
  sees: [/\bsees?\b/, "Two cells see each other if they share a row, a column or a box."],
  candidate: [/\bcandidate/, "A candidate is a digit that may still go in a cell."],
};

const explained = new Set(readSetting(KEY).split(" "));
/** @type {{text: string, notes: string[]}} The last answer, which is given again if the same page is drawn again. */
let last = { text: "", notes: [] };

/**
 * @param {string} text
 * @returns {string[]} A sentence for each of its terms that has not been explained before.
 */
export function explainTerms(text) {
  if (text === last.text) return last.notes;
  const names = Object.keys(TERMS).filter((name) => !explained.has(name) && TERMS[name][0].test(text));
  names.forEach((name) => explained.add(name));
  if (names.length > 0) writeSetting(KEY, [...explained].join(" "));
  last = { text, notes: names.map((name) => TERMS[name][1]) };
  return last.notes;
}
