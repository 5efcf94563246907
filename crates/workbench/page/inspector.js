// The bar under the grid: the candidate at the cursor, its four sets, and what can be done to it.

import { cellmates, cursor, isPresent, mark } from "./board.js";
import { attempt, find, make } from "./dom.js";
import { candidateName, setName } from "./names.js";
import { edit, now, on } from "./sheet.js";
import { togglePicked } from "./virtuals.js";

const KINDS = { R: "row", C: "column", B: "box", N: "cell" };

const remove = find("#remove", HTMLButtonElement);

/** @type {Map<string, HTMLButtonElement>} */
const buttons = new Map();

/**
 * @param {number} candidate
 * @param {string} letter In upper case for a truth.
 * @returns {Promise<void>}
 */
export function toggleSet(candidate, letter) {
  return edit({ kind: "toggle_set", name: setName(candidate, letter) });
}

/**
 * @param {number} candidate
 * @returns {Promise<void>}
 */
export function toggleCandidate(candidate) {
  return edit({ kind: "toggle_candidate", candidate: candidateName(candidate) });
}

/**
 * @param {number} candidate
 * @returns {Promise<void>}
 */
export function place(candidate) {
  return edit({ kind: "place", candidate: candidateName(candidate) });
}

/** @param {number} candidate */
export function moveCursor(candidate) {
  mark({ cursor: candidate });
  show();
}

function show() {
  const at = cursor();
  const sets = now.verdict?.sets ?? now.sheet.sets;
  find("#cursor", HTMLElement).textContent = candidateName(at);
  remove.textContent = isPresent(at) ? "Remove" : "Restore";
  for (const [letter, button] of buttons) {
    button.textContent = setName(at, letter);
    button.ariaPressed = String(sets.includes(setName(at, letter)));
  }
}

for (const [capital, kind] of Object.entries(KINDS)) {
  const group = find("#cursor-sets", HTMLElement).appendChild(make("span", { className: "group" }));
  for (const [letter, role] of [
    [capital, "truth"],
    [capital.toLowerCase(), "link"],
  ]) {
    const onclick = () => attempt(null, () => toggleSet(cursor(), letter));
    buttons.set(
      letter,
      group.appendChild(make("button", { title: `${letter}: its ${kind} as a ${role}`, onclick })),
    );
  }
}

remove.onclick = () => attempt(null, () => toggleCandidate(cursor()));
find("#place", HTMLButtonElement).onclick = () => attempt(null, () => place(cursor()));
find("#pick", HTMLButtonElement).onclick = () => togglePicked(cursor());

let before = now.sheet.candidates;
on("sheet", () => {
  // After one candidate is removed the cursor stays, so that it can be restored.
  const changed = [...before].filter((digit, index) => digit !== now.sheet.candidates[index]).length;
  before = now.sheet.candidates;
  moveCursor(changed > 1 && !isPresent(cursor()) ? cellmates(cursor())[0] : cursor());
});
on("verdict", show);
