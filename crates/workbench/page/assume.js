// Takes a logic's triplets as occupied or unoccupied.

import { find, make } from "./dom.js";
import { candidateName, parts } from "./names.js";
import { state, updateView, watch } from "./state.js";

const STATES = ["free", "occupied", "unoccupied"];

const fold = find("#triplets", HTMLElement);
const list = find("div", HTMLElement, fold);

/** @returns {number[]} The triplets that are on offer. */
function triplets() {
  return state.tab === "explain" && state.manner !== "words" ? (state.verdict?.triplets ?? []) : [];
}

/** @returns {string} What is assumed, as `verify --assume` takes it. */
export function assumed() {
  const term = (/** @type {number} */ triplet) => {
    const [{ row, column, digit }, at] = [parts(triplet), state.view.assumed[triplet]];
    return at ? [`r${row}c${column}${at === 1 ? "=" : "<>"}${digit}`] : [];
  };
  return triplets().flatMap(term).join(" ");
}

/**
 * Moves a triplet on to its next state.
 * @param {number} candidate
 * @returns {boolean} False if it is no triplet, or the triplets are not on show.
 */
export function cycle(candidate) {
  if (!triplets().includes(candidate)) return false;
  const { assumed } = state.view;
  updateView({ assumed: { ...assumed, [candidate]: ((assumed[candidate] ?? 0) + 1) % STATES.length } });
  return true;
}

watch(
  () => [String(triplets())],
  () => {
    const buttons = triplets().map((triplet) =>
      make("button", { type: "button", onclick: () => cycle(triplet) }),
    );
    list.replaceChildren(...buttons);
    find("summary", HTMLElement, fold).textContent = `Assume a triplet (${buttons.length})`;
    fold.hidden = buttons.length === 0;
  },
);
// The buttons are kept, and so is the focus.
watch(
  () => [String(triplets()), state.view.assumed],
  () =>
    list.querySelectorAll("button").forEach((button, index) => {
      const [name, at] = [candidateName(triplets()[index]), state.view.assumed[triplets()[index]]];
      button.textContent = at ? `${name} ${STATES[at]}` : name;
      button.ariaPressed = String(at > 0);
    }),
);
