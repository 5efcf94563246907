// The Explain panel: an explanation in words or by rank, a step at a time, with each shown on the grid.

/** @import { Assumed, Step } from "./types.js" */
import { Mistake, Unreachable, request } from "./api.js";
import { assumed } from "./assume.js";
import { showLegend } from "./board.js";
import { attempt, find, make } from "./dom.js";
import { state, update, updateView, watch } from "./state.js";

const manner = find("#manner", HTMLFormElement);
const select = find("#cases", HTMLSelectElement);
const [back, next] = ["#last-case", "#next-case"].map((id) => find(id, HTMLButtonElement));

/** @returns {boolean} */
function isOnShow() {
  return state.mode === "analyse" && state.tab === "explain";
}

/** @returns {Step[]} None while a triplet is assumed. */
function steps() {
  return assumed() ? [] : (state.view.explanation?.steps ?? []);
}

/** @param {number} by */
export function stepCase(by) {
  if (steps()[state.view.step + by]) updateView({ step: state.view.step + by });
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function loadSteps(signal) {
  try {
    /** @type {Step[]} */
    const steps = await request(state.manner, state.sheet.address, null, signal);
    updateView({
      explanation: { steps, lack: "This logic proves nothing yet, so there is nothing to explain." },
    });
  } catch (error) {
    if (!(error instanceof Mistake) || error instanceof Unreachable) throw error;
    updateView({ explanation: { steps: [], lack: `Nothing is explained: ${error.message}.` } });
  }
}

/**
 * A step's words are shown with its picture, and not before.
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function loadPassage(signal) {
  const [{ address }, step] = [state.sheet, steps()[state.view.step]];
  if (assumed()) {
    /** @type {Assumed} */
    const { text, picture } = await request("assume", address, assumed(), signal);
    updateView({ passage: { picture, text } });
  } else if (step) {
    updateView({ passage: { picture: await request("case", address, step.marks, signal), step } });
  } else {
    updateView({ passage: null });
  }
}

/** @returns {HTMLElement[]} */
function passageText() {
  const { passage, explanation } = state.view;
  if (!passage) {
    const isEmpty = explanation?.steps.length === 0;
    return [make("p", { className: "note" }, isEmpty ? explanation.lack : "Working out the steps…")];
  }
  if (!passage.step) return [make("pre", {}, passage.text ?? "")];
  const { heading, case: number, paragraphs } = passage.step;
  const title = number ? `${heading}: case ${number[0]} of ${number[1]}` : heading;
  return [make("h2", {}, title), ...paragraphs.map((text) => make("p", {}, text))];
}

/**
 * @param {Step[]} steps
 * @returns {string[]} Where steps share a heading, each has its first words too.
 */
function labelsOf(steps) {
  const names = steps.map(({ heading, case: number }) =>
    number ? `Case ${number[0]}: ${heading}` : heading,
  );
  const isShared = (/** @type {string} */ name) => names.indexOf(name) !== names.lastIndexOf(name);
  const opening = (/** @type {Step} */ { paragraphs }) => paragraphs[0].split(/[,.:]/)[0];
  return names.map((name, index) => (isShared(name) ? `${name}: ${opening(steps[index])}` : name));
}

watch(
  () => [state.manner],
  () => (find(`[value=${state.manner}]`, HTMLInputElement, manner).checked = true),
);
manner.addEventListener("change", () => {
  update({ manner: String(new FormData(manner).get("manner")) });
  updateView({ explanation: null, step: 0, passage: null });
});
select.addEventListener("change", () => updateView({ step: select.selectedIndex }));
back.onclick = () => stepCase(-1);
next.onclick = () => stepCase(1);

watch(
  () => [isOnShow(), state.sheet.address, state.manner],
  (signal) => isOnShow() && !state.view.explanation && attempt(null, () => loadSteps(signal)),
);
watch(
  () => [isOnShow(), state.sheet, assumed(), steps()[state.view.step]],
  (signal) => isOnShow() && attempt(null, () => loadPassage(signal)),
);
watch(
  () => [state.view.explanation, assumed()],
  () => {
    select.replaceChildren(...labelsOf(steps()).map((label) => make("option", {}, label)));
  },
);
watch(
  () => [state.view, assumed()],
  () => {
    const { step, passage } = state.view;
    select.selectedIndex = step;
    back.ariaDisabled = String(!steps()[step - 1]);
    next.ariaDisabled = String(!steps()[step + 1]);
    find("#passage", HTMLElement).replaceChildren(...passageText());
    showLegend(
      find("#case-key", HTMLElement),
      (label) => Boolean(passage?.step?.case) && /occupied|fin/i.test(label),
    );
  },
);
