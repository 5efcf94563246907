// The tools above the grid, and what a click or a key does on it.

/** @import { Ask } from "./types.js" */
import { board, candidateUnder, orCellmate, signUnder, start } from "./board.js";
import { attempt, find } from "./dom.js";
import { backspace, erase, give, place, toggleCandidate, toggleSet, useTool } from "./moves.js";
import { candidateAt, parts } from "./names.js";
import { addRule, typeValue } from "./rules.js";
import { describeTarget } from "./shading.js";
import { edit } from "./sheet.js";
import { state, update, watch } from "./state.js";
import { togglePicked } from "./virtuals.js";

/** In pixels. Where candidates are closer, a finger chooses a cell, and the pad its candidate. */
const FINGER = 22;

const form = find("#tools", HTMLFormElement);

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {Record<string, (candidate: number) => Ask | void>} */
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
  update({ cursor: orCellmate(next) });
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
 * @param {string} key
 * @returns {(() => Ask | void) | undefined} It reads the cursor in its turn, after the keys before it.
 */
function actionFor(key) {
  if (key in ARROWS) return () => moveCursor(ARROWS[key]);
  if (state.tool === "givens") {
    if (/^[0-9. ]$/.test(key)) return () => give(Number(key) || 0);
    if (key === "Delete") return erase;
  }
  if (state.tool === "cells") {
    if (/^[0-9]$/.test(key)) return () => typeValue(Number(key));
    if (key === "Enter") return addRule;
  }
  if (/^[1-9]$/.test(key)) return () => chooseDigit(Number(key));
  if (/^[rcbnhk]$/i.test(key)) return () => toggleSet(state.cursor, key);
  const act = KEYS[key.toLowerCase()];
  return act && (() => act(state.cursor));
}

form.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  // Whoever chooses a kind means to click sets.
  if (target.name === "kind")
    update({ kind: target.value, tool: state.tool === "link" && target.value !== "K" ? "link" : "truth" });
  else update({ tool: target.value });
});
watch(
  () => [state.tool, state.kind],
  () => {
    for (const value of [state.tool, state.kind])
      find(`[value=${value}]`, HTMLInputElement, form).checked = true;
    document.body.dataset.tool = state.tool;
  },
);

watch(
  () => [state.sheet.rules.text],
  () => {
    const has = (/** @type {string} */ letter) =>
      state.sheet.rules.items.some(({ name }) => name[0] === letter);
    for (const letter of ["H", "K"]) {
      find(`label:has([value=${letter}])`, HTMLElement, form).hidden = !has(letter);
      if (state.kind === letter && !has(letter)) update({ kind: "R" });
    }
  },
);

// Not every browser says of a click whether it was a finger's.
let isFinger = false;
board.addEventListener("pointerdown", ({ pointerType }) => (isFinger = pointerType === "touch"));
board.addEventListener("click", (event) => {
  const sign = state.tool === "truth" && state.kind === "K" && signUnder(event);
  if (sign) return void attempt(null, () => edit({ kind: "toggle_set", name: sign }));
  const cursor = candidateUnder(event);
  if (cursor === null) return;
  const isInexact = isFinger && (start.pitch * board.clientWidth) / start.side < FINGER;
  const isForCell = state.tool === "select" || (state.tool === "truth" && state.kind === "K");
  if (state.tool === "givens" || state.tool === "cells" || (isInexact && !isForCell)) {
    attempt(null, () => edit(() => update({ cursor })));
    return;
  }
  // Moved first, the cursor would cost a frame of its own, and the verdict would wait for that.
  attempt(null, () => edit(() => useTool(cursor)));
  edit(() => update({ cursor }));
});
board.addEventListener("pointermove", (event) => {
  const hover = event.pointerType === "touch" ? null : candidateUnder(event);
  board.title = hover === null ? "" : describeTarget(hover);
  update({ hover });
});
board.addEventListener("pointerleave", () => update({ hover: null }));
board.addEventListener("keydown", (event) => {
  const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionFor(event.key);
  if (!action) return;
  event.preventDefault();
  attempt(null, () => edit(action));
});
