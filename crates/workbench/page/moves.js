// What can be done to a candidate, by a click, a key or a button. Each gives the edit to ask for, if any.

/** @import { Ask } from "./types.js" */
import { cycle } from "./assume.js";
import { cellmates, isFilled } from "./board.js";
import { candidateName, cellName, cellOf, setNames } from "./names.js";
import { takeBack, toggleCell } from "./rules.js";
import { showLogicFor } from "./shading.js";
import { state, update } from "./state.js";
import { togglePicked } from "./virtuals.js";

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
 * @returns {Ask | void}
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
 * Writes a given in the cursor's cell, and moves on.
 * @param {number} digit 0 leaves the cell empty.
 * @returns {Ask | void}
 */
export function give(digit) {
  const cell = cellOf(state.cursor);
  const ask = digit ? { kind: "give", candidate: candidateName(cell * 9 + digit - 1) } : erase();
  update({ cursor: Math.min(cell + 1, LAST_CELL) * 9 });
  return ask;
}

/**
 * Erases the digit in the cursor's cell. Only the Givens tool erases a given.
 * @returns {Ask | void}
 */
export function erase() {
  if (!isFilled(state.cursor)) return;
  if (state.tool !== "givens") return toggleCandidate(cellmates(state.cursor)[0]);
  return { kind: "erase", cell: cellName(cellOf(state.cursor)) };
}

/**
 * The same, but while givens are typed it goes back from an empty cell first.
 * @returns {Ask | void}
 */
export function backspace() {
  if (state.tool === "cells") return takeBack();
  if (state.tool === "givens" && !isFilled(state.cursor)) {
    update({ cursor: Math.max(cellOf(state.cursor) - 1, 0) * 9 });
  }
  return erase();
}
