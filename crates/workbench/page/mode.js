// Play and Analyse, which show one sheet in two ways.

/** @import { Mode } from "./types.js" */
import { attempt, find } from "./dom.js";
import { edit, open, travel } from "./sheet.js";
import { entry, hasLogic, state, update, updateView, watch } from "./state.js";
import { showTab } from "./tabs.js";

const MANUALS = { play: "manual/guide/playing.html", analyse: "manual/guide/workbench.html" };

const button = find("#mode", HTMLButtonElement);
const board = find("#board", HTMLElement);

/**
 * @param {Mode} mode
 * @param {boolean} isTyping Whether the givens are being typed.
 */
export function setMode(mode, isTyping) {
  const tool = isTyping ? "givens" : mode === "play" ? "digit" : "select";
  const tab = isTyping
    ? "open"
    : hasLogic()
      ? "logic"
      : ["open", "rules"].includes(state.tab)
        ? "search"
        : state.tab;
  updateView({ hint: null });
  update({ mode, tool, tab, digit: 0 });
}

/** Shows a sheet that was just opened where it belongs: a logic in Analyse, and a puzzle where the user is. */
export function showOpened() {
  const isLogic = hasLogic() || state.sheet.sets.length > 0;
  if (state.mode === "play") setMode(isLogic ? "analyse" : "play", false);
  if (state.mode === "analyse") showTab(isLogic ? "logic" : "search");
}

/** Starts an empty grid, to type givens on. */
export function typePuzzle() {
  // Keys that are pressed at once wait their turn behind the empty grid.
  attempt(null, () => open(""));
  edit(() => update({ cursor: 0 }));
  setMode(state.mode, true);
  board.focus({ preventScroll: true });
}

button.onclick = () => {
  // A step of a path was only being looked at, and is no move of the game.
  if (entry().trial) attempt(null, () => travel(-1));
  setMode(state.mode === "play" ? "analyse" : "play", state.tool === "givens");
};

watch(
  () => [state.mode],
  () => {
    document.body.dataset.mode = state.mode;
    button.textContent = state.mode === "play" ? "Analyse" : "Play";
    find("#manual", HTMLAnchorElement).href = MANUALS[state.mode];
  },
);
