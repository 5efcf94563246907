// What is shaded under the grid's digits: the cursor's houses, one digit everywhere, and what a hint speaks of.

import { cellSquare, isFilled, isPresent, square } from "./board.js";
import { find } from "./dom.js";
import { cellOf, parts } from "./names.js";
import { hintPage, state, watch } from "./state.js";

const CELLS = [...Array(81).keys()];
/** In candidates: a whole cell, so that a house is shaded with no gaps. */
const SIDE = 3.2;

const layer = find("#highlights", SVGElement);

/** @returns {number[]} The cells of the cursor's row, column and box. */
function houses() {
  const [{ row, column }, { regions }] = [parts(state.cursor), state.sheet.rules];
  const region = regions[cellOf(state.cursor)];
  const isInLine = (/** @type {number} */ cell) =>
    parts(cell * 9).row === row || parts(cell * 9).column === column;
  return CELLS.filter((cell) => isInLine(cell) || (region !== null && regions[cell] === region));
}

/**
 * @param {number} digit
 * @returns {SVGElement[]} A square on each of its large digits and its pencilmarks.
 */
function everywhere(digit) {
  const { digits, notes } = state.sheet.game;
  const isMarked = (/** @type {number} */ candidate) =>
    state.mode === "play" ? notes.includes(candidate) : isPresent(candidate) && !isFilled(candidate);
  return CELLS.flatMap((cell) => {
    if (digits[cell]) return digits[cell] === digit ? [cellSquare(cell, "same", 2.8)] : [];
    return isMarked(cell * 9 + digit - 1) ? [square(cell * 9 + digit - 1, "same")] : [];
  });
}

function show() {
  const [page, isPlaying] = [hintPage(), state.mode === "play" && !state.sheet.game.is_solved];
  const shaded = page?.cells ?? (isPlaying ? houses() : []);
  const digits = page?.digits ?? (isPlaying && state.digit ? [state.digit] : []);
  layer.replaceChildren(
    ...shaded.map((cell) => cellSquare(cell, page ? "hinted" : "house", SIDE)),
    ...digits.flatMap(everywhere),
  );
}

watch(
  () => [hintPage(), state.mode, state.sheet, state.digit, state.mode === "play" && cellOf(state.cursor)],
  show,
);
