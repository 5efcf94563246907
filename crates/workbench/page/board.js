// The grid: the server's picture, and over it the cursor and the picked candidates.

/** @import { Start } from "./types.js" */
import { request } from "./api.js";
import { find, make, shape } from "./dom.js";
import { candidateAt, parts } from "./names.js";
import { patch } from "./patch.js";
import { now, on } from "./sheet.js";
import { isDark } from "./theme.js";

/** @type {Start} */
export const start = await request("start", "", null);
export const board = find("#board", HTMLElement);

/** @type {{cursor: number, hover: number | null, picked: Set<number>, isEditing: boolean}} */
const marks = { cursor: 0, hover: null, picked: new Set(), isEditing: false };
const pointer = find("#pointer", SVGElement);
const picture = find("#picture", HTMLElement);

for (const layer of board.querySelectorAll(":scope > svg")) {
  layer.setAttribute("viewBox", `0 0 ${start.side} ${start.side}`);
}

/** @param {string} svg From the draw crate, which holds none of the user's text. */
export function showPicture(svg) {
  patch(picture, make("template", { innerHTML: svg }).content);
}

/** Shows the whole logic, as far as it is known. */
export function showLogic() {
  showPicture(now.verdict?.picture ?? now.sheet.picture ?? "");
}

/**
 * A square round a candidate.
 * @param {number} candidate
 * @param {string} className
 * @param {number} [side] In candidates.
 * @returns {SVGElement}
 */
export function square(candidate, className, side = 1) {
  const [x, y] = start.centres[candidate];
  const width = start.pitch * side;
  return shape("rect", { class: className, x: x - width / 2, y: y - width / 2, width, height: width, rx: 4 });
}

/**
 * @param {number} candidate
 * @returns {number} The candidate in the middle of its cell.
 */
function middle(candidate) {
  return candidateAt({ ...parts(candidate), digit: 5 });
}

/**
 * A square round a candidate as it is drawn: a given or placed digit fills its cell.
 * @param {number} candidate
 * @param {string} className
 * @returns {SVGElement}
 */
function outline(candidate, className) {
  const isLarge = isPresent(candidate) && now.sheet.filled.includes(Math.floor(candidate / 9));
  return isLarge ? square(middle(candidate), className, 2) : square(candidate, className);
}

/** @param {Partial<typeof marks>} changed */
export function mark(changed) {
  const { cursor, hover, picked, isEditing } = Object.assign(marks, changed);
  pointer.replaceChildren(
    square(middle(cursor), "cell", 3.1),
    outline(cursor, "cursor"),
    ...[...picked].map((candidate) => square(candidate, "picked", 1.15)),
  );
  if (hover === null) return;
  pointer.append(isEditing ? square(hover, "hover") : outline(hover, "hover"));
  if (isEditing && !isPresent(hover)) {
    const [x, y] = start.centres[hover];
    pointer.appendChild(shape("text", { class: "ghost", x, y })).append(String(parts(hover).digit));
  }
}

/** @returns {number} */
export function cursor() {
  return marks.cursor;
}

/**
 * @param {number} candidate
 * @returns {boolean}
 */
export function isPresent(candidate) {
  return now.sheet.candidates[candidate] !== ".";
}

/**
 * The candidate under the mouse. Unless candidates are being edited, it is the nearest that its
 * cell has, so that a finger need not be exact.
 * @param {MouseEvent} event
 * @returns {number | null}
 */
export function candidateUnder(event) {
  const { left, top, width } = board.getBoundingClientRect();
  const [x, y] = [event.clientX - left, event.clientY - top].map((offset) => (offset * start.side) / width);
  /** @param {number} candidate */
  const distance = (candidate) =>
    Math.hypot(start.centres[candidate][0] - x, start.centres[candidate][1] - y);
  /** @param {number[]} candidates */
  const nearest = (candidates) => candidates.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  const exact = nearest([...start.centres.keys()]);
  if (distance(exact) > start.pitch) return null;
  return marks.isEditing ? exact : nearest(cellmates(exact));
}

/**
 * The candidates that are left in a candidate's cell.
 * @param {number} candidate
 * @returns {number[]}
 */
export function cellmates(candidate) {
  const first = candidate - (candidate % 9);
  return Array.from({ length: 9 }, (_, digit) => first + digit).filter(isPresent);
}

/**
 * @param {HTMLElement} list
 * @param {(label: string) => boolean} isWanted
 */
export function showLegend(list, isWanted) {
  const entries = (isDark() ? start.dark_legend : start.light_legend).filter(([, label]) => isWanted(label));
  list.replaceChildren(
    ...entries.map(([swatch, label]) => make("li", {}, make("span", { innerHTML: swatch }), label)),
  );
}

on("waiting", showLogic);
on("verdict", showLogic);
