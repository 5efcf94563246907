// What a key does on the grid.

/** @import { Ask } from "./types.js" */
import { board, orCellmate } from "./board.js";
import { attempt, find, isTyping } from "./dom.js";
import {
  backspace,
  enter,
  erase,
  give,
  moveTo,
  place,
  toggleCandidate,
  toggleSet,
  useTool,
} from "./moves.js";
import { candidateAt, parts } from "./names.js";
import { toggleNotes } from "./pad.js";
import { addRule, typeValue } from "./rules.js";
import { edit } from "./sheet.js";
import { state, update } from "./state.js";
import { togglePicked } from "./virtuals.js";

/** @typedef {() => Ask | void | Promise<void>} Action It reads the cursor in its turn, after the keys before it. */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {Record<string, (candidate: number) => ReturnType<Action>>} */
const KEYS = {
  v: togglePicked,
  x: toggleCandidate,
  delete: toggleCandidate,
  backspace,
  p: place,
  enter: useTool,
  " ": useTool,
};

/** @param {[number, number]} by Rows down and columns across. */
function moveCursor([down, across]) {
  const { row, column, digit } = parts(state.cursor);
  const next = candidateAt({
    row: ((row + down + 8) % 9) + 1,
    column: ((column + across + 8) % 9) + 1,
    digit,
  });
  moveTo(orCellmate(next));
}

/**
 * @param {number} digit
 * @returns {Ask | void}
 */
function chooseDigit(digit) {
  update({ cursor: candidateAt({ ...parts(state.cursor), digit }) });
  if (state.tool === "place") return place(state.cursor);
}

/**
 * @param {KeyboardEvent} event
 * @returns {Action | undefined}
 */
function inGame({ key, code, shiftKey }) {
  if (/^[1-9]$/.test(key)) return () => enter(Number(key), state.tool === "note");
  // Shift turns a digit's key into a sign, which differs between keyboards.
  if (shiftKey && /^Digit[1-9]$/.test(code)) return () => enter(Number(code.at(-1)), state.tool !== "note");
  if (["0", "Backspace", "Delete"].includes(key)) return erase;
  if (["n", "N", " "].includes(key)) return toggleNotes;
  if (key === "Escape") return () => update({ digit: 0 });
  return /^h$/i.test(key) ? () => find("#hint", HTMLElement).click() : undefined;
}

/**
 * @param {KeyboardEvent} event
 * @returns {Action | undefined}
 */
function actionFor(event) {
  const { key } = event;
  if (key in ARROWS) return () => moveCursor(ARROWS[key]);
  if (state.tool === "givens") {
    if (/^[0-9. ]$/.test(key)) return () => give(Number(key) || 0);
    if (key === "Delete") return erase;
    if (key === "Enter") return () => find("#done", HTMLElement).click();
    if (state.mode === "play") return key === "Backspace" ? backspace : undefined;
  }
  if (state.mode === "play") return inGame(event);
  if (state.tool === "cells") {
    if (/^[0-9]$/.test(key)) return () => typeValue(Number(key));
    if (key === "Enter") return addRule;
  }
  if (/^[1-9]$/.test(key)) return () => chooseDigit(Number(key));
  if (/^[rcbnhk]$/i.test(key)) return () => toggleSet(state.cursor, key);
  const act = KEYS[key.toLowerCase()];
  return act && (() => act(state.cursor));
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} The grid need not have the focus for a digit or, in a game, for any key that no button uses.
 */
function isForGrid(event) {
  const { target, key, ctrlKey, metaKey, altKey, defaultPrevented } = event;
  if (ctrlKey || metaKey || altKey || defaultPrevented || isTyping(event)) return false;
  if (!(target instanceof Element) || document.querySelector("dialog[open]") || target.matches("select"))
    return false;
  if (target === board || /^([0-9.]|Backspace)$/.test(key)) return true;
  const isScrolling = key in ARROWS && target.matches("[tabindex='0']:not(button)");
  return state.mode === "play" && !isScrolling && (target === document.body || !["Enter", " "].includes(key));
}

document.addEventListener("keydown", (event) => {
  const action = isForGrid(event) && actionFor(event);
  if (!action) return;
  event.preventDefault();
  attempt(null, () => edit(action));
});
