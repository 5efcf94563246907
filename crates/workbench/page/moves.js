// What can be done to a candidate, by a click, a key or a button. Each gives the edit to ask for, if any.

/** @import { Ask } from "./types.js" */
import { cycle } from "./assume.js";
import { cellmates, isFilled } from "./board.js";
import { attempt } from "./dom.js";
import { askHint } from "./hint.js";
import { candidateName, cellName, cellOf, cornersOf, setNames } from "./names.js";
import { takeBack, toggleCell } from "./rules.js";
import { showLogicFor } from "./shading.js";
import { entry, state, update } from "./state.js";
import { pickCorners, togglePicked } from "./virtuals.js";

const LAST_CELL = 80;

/**
 * Where a cell has several clues or extra houses, each click adds the next, and then each removes one.
 * @param {number} candidate
 * @param {string} letter In upper case for a truth.
 * @returns {Ask | void}
 */
export function toggleSet(candidate, letter) {
  const [names, chosen] = [
    setNames(candidate, letter, state.sheet.rules),
    (state.verdict ?? state.sheet).sets,
  ];
  const name = chosen.includes(names.at(-1) ?? "")
    ? names.find((name) => chosen.includes(name))
    : names.find((name) => !chosen.includes(name));
  if (name) return { kind: "toggle_set", name };
}

/**
 * @param {number} candidate
 * @returns {Ask}
 */
export function toggleCandidate(candidate) {
  return { kind: "toggle_candidate", candidate: candidateName(candidate) };
}

/**
 * @param {number} candidate
 * @returns {Ask}
 */
export function place(candidate) {
  return { kind: "place", candidate: candidateName(candidate) };
}

/**
 * Does what the chosen tool does.
 * @param {number} candidate
 * @returns {Ask | void | Promise<void>}
 */
export function useTool(candidate) {
  switch (state.tool) {
    case "truth":
      return toggleSet(candidate, state.kind);
    case "link":
      return toggleSet(candidate, state.kind.toLowerCase());
    case "cells":
      return toggleCell(cellOf(candidate));
    case "pick":
      return togglePicked(candidate);
    case "edit":
      return toggleCandidate(candidate);
    case "place":
      return place(candidate);
    case "select":
      if (!cycle(candidate)) showLogicFor(candidate);
  }
}

/**
 * Moves the cursor. In a game, a cell's digit is then highlighted everywhere, until the cell is chosen once more.
 * @param {number} cursor
 */
export function moveTo(cursor) {
  const digit = state.sheet.game.digits[cellOf(cursor)];
  const isAgain = cellOf(cursor) === cellOf(state.cursor) && digit === state.digit;
  update({ cursor, digit: isAgain ? 0 : digit || state.digit });
}

/**
 * Uses the Truth, Link or Pick tool on every corner of the rectangle from the cursor.
 * @param {number} opposite
 * @returns {Ask | void}
 */
export function useOnCorners(opposite) {
  const corners = cornersOf(state.cursor, opposite);
  if (state.tool === "pick") return pickCorners(corners);
  const letter = state.tool === "link" ? state.kind.toLowerCase() : state.kind;
  return {
    kind: "add_sets",
    names: corners.flatMap((corner) => setNames(corner, letter, state.sheet.rules)),
  };
}

/**
 * Writes a given in the cursor's cell, and moves on.
 * @param {number} digit 0 only moves on.
 * @returns {Ask | void}
 */
export function give(digit) {
  const cell = cellOf(state.cursor);
  update({ cursor: Math.min(cell + 1, LAST_CELL) * 9 });
  if (digit) return { kind: "give", candidate: candidateName(cell * 9 + digit - 1) };
}

/**
 * A digit of a game: it fills the cursor's cell, is noted there, or answers a drill. On a given it is only highlighted.
 * @param {number} digit
 * @param {boolean} isNote
 * @returns {Ask | void}
 */
export function enter(digit, isNote) {
  const [cell, { digits, givens }] = [cellOf(state.cursor), state.sheet.game];
  const candidate = candidateName(cell * 9 + digit - 1);
  update({ digit });
  if (givens.includes(cell) || (entry().drill && digits[cell])) return;
  if (entry().drill) return void attempt(null, () => askHint(candidate));
  if (isNote) return { kind: "note", candidate };
  return digits[cell] === digit ? erase() : { kind: "place", candidate };
}

/**
 * Erases the digit in the cursor's cell or, in a game, its notes. Only the Givens tool erases a given.
 * @returns {Ask | void}
 */
export function erase() {
  const cell = cellName(cellOf(state.cursor));
  if (state.tool === "givens") return hasDigit() ? { kind: "erase", cell } : undefined;
  if (state.mode === "play") return entry().drill ? undefined : { kind: "clear", cell };
  if (isFilled(state.cursor)) return toggleCandidate(cellmates(state.cursor)[0]);
}

/** @returns {boolean} Whether the cursor's cell shows a large digit. */
function hasDigit() {
  return state.sheet.game.digits[cellOf(state.cursor)] > 0;
}

/**
 * The same, but while givens are typed it goes back from an empty cell first.
 * @returns {Ask | void}
 */
export function backspace() {
  if (state.tool === "cells") return takeBack();
  if (state.tool === "givens" && !hasDigit()) {
    update({ cursor: Math.max(cellOf(state.cursor) - 1, 0) * 9 });
  }
  return erase();
}
