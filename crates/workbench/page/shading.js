// Shades each false candidate by the size of its smallest logic.

import { square } from "./board.js";
import { find, make } from "./dom.js";
import { candidateName } from "./names.js";

/** The largest size in each shade, and the shade's label. */
const BANDS = [
  { most: 2, label: "1–2 truths" },
  { most: 4, label: "3–4" },
  { most: 8, label: "5–8" },
  { most: 12, label: "9–12" },
  { most: Infinity, label: "13 or more" },
];

const layer = find("#shades", SVGElement);

/**
 * @param {number | null} size Null for a false candidate that has no logic.
 * @returns {string} A class name.
 */
export function shadeOf(size) {
  return `shade-${size === null ? "none" : BANDS.findIndex(({ most }) => size <= most)}`;
}

/**
 * @param {[number, number | null][]} sizes Candidates, each with the size of its logic.
 * @param {boolean} isFaint So that a logic drawn over them can be read.
 */
export function shade(sizes, isFaint) {
  const squares = sizes.map(([candidate, size]) => {
    const element = square(candidate, shadeOf(size), 0.95);
    element.dataset.candidate = candidateName(candidate);
    return element;
  });
  layer.replaceChildren(...squares);
  layer.classList.toggle("faint", isFaint);
  const key = [...BANDS, { most: null, label: "false, no logic found" }];
  const entries = key.map(({ most, label }) => make("li", { className: shadeOf(most) }, label));
  find("#shade-key", HTMLElement).replaceChildren(...(sizes.length ? entries : []));
}
