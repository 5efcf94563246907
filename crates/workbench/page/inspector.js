// The bar under the grid: the candidate at the cursor, its sets and clues, and what can be done to it.

/** @import { Ask } from "./types.js" */
import { isFilled, isPresent } from "./board.js";
import { attempt, find, make } from "./dom.js";
import { place, toggleCandidate, toggleSet } from "./moves.js";
import { candidateName, setNames } from "./names.js";
import { edit } from "./sheet.js";
import { state, watch } from "./state.js";
import { makeToolbar } from "./toolbar.js";
import { togglePicked } from "./virtuals.js";

const KINDS = { R: "row", C: "column", B: "box", N: "cell", H: "extra house", K: "clue" };

const remove = find("#remove", HTMLButtonElement);

/** @type {Map<string, HTMLButtonElement>} */
const buttons = new Map();

/**
 * @param {(candidate: number) => Ask | void | Promise<void>} move
 * @returns {() => Promise<void>}
 */
function atCursor(move) {
  return () => attempt(null, () => edit(() => move(state.cursor)));
}

function show() {
  const { cursor, verdict, sheet } = state;
  const sets = verdict?.sets ?? sheet.sets;
  find("#cursor", HTMLElement).textContent = candidateName(cursor);
  remove.textContent = !isPresent(cursor) ? "Restore" : isFilled(cursor) ? "Erase" : "Remove";
  for (const [letter, button] of buttons) {
    const names = setNames(cursor, letter, sheet.rules);
    Object.assign(button, { textContent: names.join(" "), hidden: names.length === 0 });
    button.ariaPressed = String(names.some((name) => sets.includes(name)));
  }
}

for (const [capital, kind] of Object.entries(KINDS)) {
  const group = find("#cursor-sets", HTMLElement).appendChild(make("span", { className: "group" }));
  for (const [letter, role] of [
    [capital, "truth"],
    [capital.toLowerCase(), "link"],
  ]) {
    const onclick = atCursor((candidate) => toggleSet(candidate, letter));
    const title = `${letter}: its ${kind} as a ${role}`;
    buttons.set(letter, group.appendChild(make("button", { title, onclick })));
  }
}

remove.onclick = atCursor(toggleCandidate);
find("#place", HTMLButtonElement).onclick = atCursor(place);
find("#pick", HTMLButtonElement).onclick = atCursor(togglePicked);
makeToolbar(find("#inspector", HTMLElement));
watch(() => [state.cursor, state.sheet, state.verdict], show);
