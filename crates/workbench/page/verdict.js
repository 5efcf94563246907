// The verdict beside the grid, and the moves that change the position.

import { request } from "./api.js";
import { attempt, find, onSubmit } from "./dom.js";
import { cellName } from "./names.js";
import { PATIENCE, edit } from "./sheet.js";
import { state, update, watch } from "./state.js";
import { makeToolbar } from "./toolbar.js";

const TO_BUILD = `No logic yet. Search for one, or build your own: choose Truth or Link above the grid, and click candidates. On a phone, tap a cell and then a digit under the grid.

A truth (5N4, 1R3) holds exactly one true candidate, and a link (5n4, 1r3) at most one.`;
const TO_ENTER = `Type the puzzle's givens on the grid, or paste it into Open.

A digit fills a cell and moves on. 0 or Space leaves it empty, and Backspace goes back. Then press Done.`;
const TO_SET = `Click or drag over the cells of a clue, type its number, and press Enter or Add.

Choose Givens above the grid to type digits.`;
const SOLUTIONS = ["No solution", "One solution", "Several solutions"];

const panel = find("#verdict", HTMLElement);
const moves = find("#moves", HTMLFormElement);

/**
 * Asks for a verdict that was too slow to come with its sheet.
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function judge(signal) {
  const timer = setTimeout(() => signal.aborted || update({ isWaiting: true }), PATIENCE);
  update({ verdict: await request("verdict", state.sheet.address, null, signal), isWaiting: false });
  clearTimeout(timer);
}

/** @returns {boolean} A game needs a verdict only for its count of solutions, while the givens are typed. */
function isWanted() {
  return state.mode === "analyse" || state.tool === "givens";
}

/** @returns {string} */
function advice() {
  const { clashes } = state.sheet;
  if (clashes.length === 0) return { givens: TO_ENTER, cells: TO_SET }[state.tool] ?? TO_BUILD;
  return `Digits clash, or leave a cell with no candidate: ${clashes.map(cellName).join(", ")}. Type over the wrong one, or erase it.`;
}

function show() {
  const { verdict, isWaiting } = state;
  panel.ariaBusy = String(isWaiting);
  const count = verdict
    ? (SOLUTIONS[verdict.solutions ?? -1] ?? "Too slow to count solutions")
    : "Counting solutions…";
  // On a phone the verdict is out of view while rules are made, so their panel has the count too.
  for (const id of verdict || isWaiting ? ["#solutions", "#rule-solutions"] : [])
    find(id, HTMLElement).textContent = count;
  if (!verdict) return;
  const hasTruths = verdict.truths > 0;
  const figures = {
    truths: verdict.truths,
    links: verdict.links,
    rank: hasTruths ? (verdict.raw_rank ?? "–") : "–",
    permutations: hasTruths ? (verdict.permutations ?? "uncounted") : "–",
    eliminations: verdict.eliminations,
  };
  for (const [name, figure] of Object.entries(figures)) {
    find(`#figure-${name}`, HTMLElement).textContent = String(figure);
  }
  find("#conclusion", HTMLElement).textContent = hasTruths ? verdict.conclusion.trim() : advice();
  find("#details", HTMLElement).textContent = verdict.details.replaceAll("\n\n", "\n");
  find("#verdict-text", HTMLElement).scrollTop = 0;
  panel.classList.toggle("empty", !hasTruths);
  panel.classList.toggle("fails", hasTruths && !verdict.holds);
  find("[name=apply]", HTMLElement, moves).ariaDisabled = String(
    verdict.eliminations + verdict.placements === 0,
  );
  find("#solutions", HTMLElement).classList.toggle("none", verdict.solutions === 0);
}

watch(
  () => [state.sheet, isWanted()],
  (signal) => !state.verdict && isWanted() && attempt(null, () => judge(signal)),
);
watch(() => [state.verdict, state.isWaiting, state.tool], show);
onSubmit(moves, (name) => {
  // A digit that is typed after a move is the solver's, and no given.
  const endTyping = () => state.tool === "givens" && update({ tool: "place" });
  return edit(name === "apply" ? { kind: name } : { kind: "simplify", techniques: name }, endTyping);
});
makeToolbar(find("#move-buttons", HTMLElement));
