// The grid: the engine's picture, and over it the cursor, the clashes and the picked candidates.

import { find, make, reveal, shape } from "./dom.js";
import { candidateAt, cellOf, parts } from "./names.js";
import { patch } from "./patch.js";
import { hintPage, state, update, watch } from "./state.js";

export const { start } = state;
export const board = find("#board", HTMLElement);

const pointer = find("#pointer", SVGElement);
const frame = find("#frame", HTMLElement);
const zoom = find("#zoom", HTMLButtonElement);

/** @returns {string | null} Null for a moment after an edit, while the verdict may yet come at once. */
function picture() {
  const { view, tab, verdict, isWaiting, sheet } = state;
  const passage = tab === "explain" ? view.passage : null;
  if (state.mode === "play") return hintPage()?.picture ?? sheet.game.picture;
  return hintPage()?.picture ?? passage?.picture ?? verdict?.picture ?? (isWaiting ? sheet.picture : null);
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
 * @param {number} cell
 * @param {string} className
 * @param {number} [side] In candidates.
 * @returns {SVGElement}
 */
export function cellSquare(cell, className, side = 3.1) {
  return square(middle(cell * 9), className, side);
}

/**
 * A square round a candidate as it is drawn: a given or placed digit fills its cell.
 * @param {number} candidate
 * @param {string} className
 * @returns {SVGElement}
 */
function outline(candidate, className) {
  const isLarge = isPresent(candidate) && isFilled(candidate);
  return isLarge ? square(middle(candidate), className, 2) : square(candidate, className);
}

/** @returns {SVGElement[]} The cells of the rule that is being made, with its order and its value. */
function chosenCells() {
  const { cells, value, rule } = state.draft;
  const centres = cells.map((cell) => start.centres[middle(cell * 9)]);
  const shapes = cells.map((cell) => cellSquare(cell, "chosen"));
  if (!["cage", "region", "house"].includes(rule))
    shapes.push(shape("polyline", { points: centres.join(" ") }));
  for (const [x, y] of centres.slice(0, 1)) {
    shapes.push(Object.assign(shape("text", { class: "value", x, y }), { textContent: value }));
  }
  return shapes;
}

function showPointer() {
  const { cursor, hover, tool, sheet, mode } = state;
  // A player who shows no candidates could not tell why an empty cell was marked.
  const clashes = sheet.clashes.filter((cell) => mode === "analyse" || sheet.game.digits[cell]);
  pointer.replaceChildren(
    ...clashes.map((cell) => cellSquare(cell, "clash")),
    cellSquare(cellOf(cursor), "cell"),
  );
  if (mode === "play") return;
  pointer.append(...state.picked.map((candidate) => square(candidate, "picked", 1.15)));
  if (tool === "cells") pointer.append(...chosenCells());
  if (tool === "givens" || tool === "cells") return;
  pointer.append(outline(cursor, "cursor"));
  if (hover === null) return;
  pointer.append(tool === "edit" ? square(hover, "hover") : outline(hover, "hover"));
  if (tool === "edit" && !isPresent(hover)) {
    const [x, y] = start.centres[hover];
    pointer.appendChild(shape("text", { class: "ghost", x, y })).append(String(parts(hover).digit));
  }
}

/**
 * @param {number} candidate
 * @returns {boolean}
 */
export function isPresent(candidate) {
  return state.sheet.candidates[candidate] !== ".";
}

/**
 * @param {number} candidate
 * @returns {boolean} Whether its cell has a given or a placed digit.
 */
export function isFilled(candidate) {
  return state.sheet.filled.includes(cellOf(candidate));
}

/** @returns {boolean} */
export function isZoomed() {
  return frame.scrollWidth > frame.clientWidth + 1;
}

/**
 * @param {MouseEvent} event
 * @returns {number[]} Where it is in the picture.
 */
function pointOf({ clientX, clientY }) {
  const [{ left, top, width }, { rim }] = [board.getBoundingClientRect(), state.sheet.rules];
  return [clientX - left, clientY - top].map((offset) => (offset * (start.side + 2 * rim)) / width - rim);
}

/**
 * @param {MouseEvent} event
 * @param {number} share Of the way from a cell's middle to its edge, that counts as inside.
 * @returns {number | null}
 */
export function cellUnder(event, share) {
  const [point, half] = [pointOf(event), (start.centres[9][0] - start.centres[0][0]) / 2];
  const isInside = (/** @type {number} */ cell) =>
    start.centres[middle(cell * 9)].every((along, axis) => Math.abs(along - point[axis]) <= half * share);
  return [...Array(81).keys()].find(isInside) ?? null;
}

/**
 * @param {MouseEvent} event
 * @returns {string | undefined} The name of a clue whose sign, such as a number outside the grid, is under the mouse.
 */
export function signUnder({ clientX, clientY }) {
  const isUnder = (/** @type {Element} */ text) => {
    const { left, right, top, bottom } = text.getBoundingClientRect();
    return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
  };
  const sign = [...board.querySelectorAll("[data-clue] text")].find(isUnder);
  return sign?.closest("[data-clue]")?.getAttribute("data-clue") ?? undefined;
}

/**
 * The candidate under the mouse. Unless candidates are being edited, it is the nearest that its
 * cell has, so that a finger need not be exact.
 * @param {MouseEvent} event
 * @returns {number | null}
 */
export function candidateUnder(event) {
  const [x, y] = pointOf(event);
  /** @param {number} candidate */
  const distance = (candidate) =>
    Math.hypot(start.centres[candidate][0] - x, start.centres[candidate][1] - y);
  /** @param {number[]} candidates */
  const nearest = (candidates) => candidates.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  const exact = nearest([...start.centres.keys()]);
  if (distance(exact) > start.pitch) return null;
  return state.tool === "edit" || cellmates(exact).length === 0 ? exact : nearest(cellmates(exact));
}

/**
 * The candidates that are left in a candidate's cell.
 * @param {number} candidate
 * @returns {number[]}
 */
export function cellmates(candidate) {
  return Array.from({ length: 9 }, (_, digit) => cellOf(candidate) * 9 + digit).filter(isPresent);
}

/**
 * @param {number} candidate
 * @returns {number} It, or if it is gone, one that its cell still has.
 */
export function orCellmate(candidate) {
  return isPresent(candidate) ? candidate : (cellmates(candidate)[0] ?? candidate);
}

/**
 * @param {HTMLElement} list
 * @param {(label: string) => boolean} isWanted
 */
export function showLegend(list, isWanted) {
  const entries = (state.isDark ? start.dark_legend : start.light_legend).filter(([, label]) =>
    isWanted(label),
  );
  list.replaceChildren(
    ...entries.map(([swatch, label]) => make("li", {}, make("span", { innerHTML: swatch }), label)),
  );
}

const style = new CSSStyleSheet();
style.replaceSync(start.style);
document.adoptedStyleSheets = [style];
watch(
  () => [state.sheet.rules.rim],
  () => {
    const { rim } = state.sheet.rules;
    for (const layer of board.querySelectorAll(":scope > svg")) {
      layer.setAttribute("viewBox", `${-rim} ${-rim} ${start.side + 2 * rim} ${start.side + 2 * rim}`);
    }
  },
);

zoom.onclick = () => {
  zoom.ariaPressed = String(board.classList.toggle("zoomed"));
  find(".cell", SVGElement, pointer).scrollIntoView({ block: "center", inline: "center" });
};

watch(
  () => [picture()],
  () => {
    // It is from the draw crate, and holds none of the user's text.
    const svg = picture();
    if (svg !== null) patch(find("#picture", HTMLElement), make("template", { innerHTML: svg }).content);
  },
);
watch(
  () => [state.cursor, state.hover, state.tool, state.sheet, state.draft, state.picked, state.mode],
  showPointer,
);
watch(
  () => [cellOf(state.cursor)],
  () => isZoomed() && reveal(frame, find(".cell", SVGElement, pointer)),
);

let before = state.sheet.candidates;
watch(
  () => [state.sheet.candidates],
  () => {
    // After one candidate is removed the cursor stays, so that it can be restored.
    const changed = [...before].filter((digit, index) => digit !== state.sheet.candidates[index]).length;
    before = state.sheet.candidates;
    if (changed > 1) update({ cursor: orCellmate(state.cursor) });
  },
);
