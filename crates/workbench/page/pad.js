// The digits under the grid. They type givens, and let a finger choose a candidate of the cursor's cell.

/** @import { Ask } from "./types.js" */
import { isPresent } from "./board.js";
import { attempt, find, make } from "./dom.js";
import { backspace, give, useTool } from "./moves.js";
import { candidateAt, parts } from "./names.js";
import { addRule, typeValue } from "./rules.js";
import { shadeAt, targets } from "./shading.js";
import { edit } from "./sheet.js";
import { state, update, watch } from "./state.js";
import { makeToolbar } from "./toolbar.js";

const pad = find("#pad", HTMLElement);
const skip = find("#skip", HTMLButtonElement);

/**
 * @param {number} digit
 * @returns {number}
 */
function candidateOf(digit) {
  return candidateAt({ ...parts(state.cursor), digit });
}

/**
 * @param {number} digit
 * @returns {boolean}
 */
function isOffered(digit) {
  return ["givens", "cells", "edit", "place"].includes(state.tool) || isPresent(candidateOf(digit));
}

/**
 * @param {number} digit
 * @returns {Ask | void}
 */
function press(digit) {
  if (state.tool === "givens") return give(digit);
  if (state.tool === "cells") return typeValue(digit);
  if (!isOffered(digit)) return;
  update({ cursor: candidateOf(digit) });
  return useTool(state.cursor);
}

const digits = Array.from({ length: 9 }, (_, index) => {
  const onclick = () => attempt(null, () => edit(() => press(index + 1)));
  return make("button", { type: "button", onclick }, String(index + 1));
});
pad.prepend(...digits);
skip.onclick = () => attempt(null, () => edit(() => press(0)));
find("#erase", HTMLButtonElement).onclick = () => attempt(null, () => edit(backspace));
find("#add-rule", HTMLButtonElement).onclick = addRule;
makeToolbar(pad);

watch(
  () => [state.cursor, state.tool, state.sheet.candidates, targets()],
  () => {
    skip.hidden = state.tool !== "givens" && state.tool !== "cells";
    skip.textContent = state.tool === "cells" ? "0" : "Skip";
    digits.forEach((button, index) => {
      button.ariaDisabled = String(!isOffered(index + 1));
      button.className = shadeAt(candidateOf(index + 1));
    });
  },
);
