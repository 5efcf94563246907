// The buttons under the grid. Their digits type givens, play a game, or choose a candidate of the cursor's cell.

/** @import { Ask } from "./types.js" */
import { Mistake, request } from "./api.js";
import { isPresent } from "./board.js";
import { attempt, find, make } from "./dom.js";
import { backspace, enter, give, useTool } from "./moves.js";
import { candidateAt, parts } from "./names.js";
import { addRule, typeValue } from "./rules.js";
import { shadeAt, targets } from "./shading.js";
import { edit } from "./sheet.js";
import { entry, state, update, watch } from "./state.js";
import { makeToolbar } from "./toolbar.js";

const pad = find("#pad", HTMLElement);
const [skip, erase, notes, showAll, done] = ["#skip", "#erase", "#notes", "#show-all", "#done"].map((id) =>
  find(id, HTMLButtonElement),
);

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
  return (
    ["givens", "cells", "edit", "place", "digit", "note"].includes(state.tool) ||
    isPresent(candidateOf(digit))
  );
}

/**
 * @param {number} digit
 * @returns {Ask | void | Promise<void>}
 */
function press(digit) {
  if (state.tool === "givens") return give(digit);
  if (state.tool === "cells") return typeValue(digit);
  if (state.mode === "play") return enter(digit, state.tool === "note");
  if (!isOffered(digit)) return;
  update({ cursor: candidateOf(digit) });
  return useTool(state.cursor);
}

export function toggleNotes() {
  update({ tool: state.tool === "note" ? "digit" : "note" });
}

/** @returns {Promise<void>} Ends the typing of givens, and says if they are no proper puzzle. */
async function finishTyping() {
  await edit(() => {
    if (!state.sheet.candidates.includes(".") && !state.sheet.rules.text) {
      throw new Mistake({ message: "type the puzzle's digits first" });
    }
    const cursor = Math.max(state.sheet.game.digits.indexOf(0), 0) * 9;
    update({ tool: state.mode === "play" ? "digit" : "place", cursor });
  });
  if (state.mode !== "play") return;
  /** @type {import("./types.js").Verdict} */
  const { solutions } = await request("verdict", state.sheet.address, null);
  const fault = ["no solution", "", "several solutions"][solutions ?? 1];
  if (fault) throw new Mistake({ message: `this grid has ${fault}. Check it, and press Change the givens` });
}

const digits = Array.from({ length: 9 }, (_, index) => {
  const onclick = () => attempt(null, () => edit(() => press(index + 1)));
  return make("button", { type: "button", name: "digit", onclick }, String(index + 1));
});
pad.prepend(...digits);
skip.onclick = () => attempt(null, () => edit(() => press(0)));
notes.onclick = () => edit(toggleNotes);
showAll.onclick = () =>
  attempt(null, () => edit(() => ({ kind: "show_all", is_on: !state.sheet.game.shows_all })));
done.onclick = () => attempt(null, finishTyping);
erase.onclick = () => attempt(null, () => edit(backspace));
find("#add-rule", HTMLButtonElement).onclick = addRule;
makeToolbar(pad);
// The grid keeps the focus, and so the arrows.
pad.addEventListener("mousedown", (event) => event.preventDefault());

watch(
  () => [state.cursor, state.tool, state.sheet, entry().drill, targets()],
  () => {
    const { game } = state.sheet;
    const isPlaying = state.mode === "play" && state.tool !== "givens";
    notes.hidden = showAll.hidden = !isPlaying;
    notes.disabled = showAll.disabled = erase.disabled = isPlaying && Boolean(entry().drill);
    [notes.ariaPressed, showAll.ariaPressed] = [String(state.tool === "note"), String(game.shows_all)];
    done.hidden = state.tool !== "givens";
    skip.hidden = state.tool !== "givens" && state.tool !== "cells";
    skip.textContent = state.tool === "cells" ? "0" : "Skip";
    digits.forEach((button, index) => {
      button.ariaDisabled = String(!isOffered(index + 1));
      const isComplete = isPlaying && game.digits.filter((digit) => digit === index + 1).length >= 9;
      button.className = isComplete ? "complete" : shadeAt(candidateOf(index + 1));
    });
  },
);
