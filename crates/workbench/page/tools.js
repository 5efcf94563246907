// The tools above the grid, and what a click does on it.

import { board, candidateUnder, isZoomed, signUnder, start } from "./board.js";
import { attempt, find } from "./dom.js";
import { moveTo, useOnCorners, useTool } from "./moves.js";
import { describeTarget } from "./shading.js";
import { edit } from "./sheet.js";
import { state, update, watch } from "./state.js";

/** In pixels. Where candidates are closer, a finger chooses a cell, and the pad its candidate. */
const FINGER = 22;

const form = find("#tools", HTMLFormElement);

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
    for (const radio of form.querySelectorAll("input"))
      radio.checked = [state.tool, state.kind].includes(radio.value);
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
  // Placing changes the grid, so where a click is mostly meant to choose a cell, only the pad's digits place.
  const isChoosing = state.tool === "place" && (isFinger || isZoomed());
  if (
    state.mode === "play" ||
    ["givens", "cells"].includes(state.tool) ||
    isChoosing ||
    (isInexact && !isForCell)
  ) {
    attempt(null, () => edit(() => moveTo(cursor)));
    return;
  }
  const use = event.shiftKey && ["truth", "link", "pick"].includes(state.tool) ? useOnCorners : useTool;
  // Moved first, the cursor would cost a frame of its own, and the verdict would wait for that.
  attempt(null, () => edit(() => use(cursor)));
  edit(() => update({ cursor }));
});
board.addEventListener("pointermove", (event) => {
  const hover = event.pointerType === "touch" || state.mode === "play" ? null : candidateUnder(event);
  board.title = hover === null ? "" : describeTarget(hover);
  update({ hover });
});
board.addEventListener("pointerleave", () => update({ hover: null }));
