// The Hint button: the player's mistakes, or the way to a digit, a page more at each press. In a drill it also has the
// verdict on an answer.

/** @import { Hint } from "./types.js" */
import { request } from "./api.js";
import { attempt, find, make } from "./dom.js";
import { explainTerms } from "./glossary.js";
import { openNew } from "./puzzles.js";
import { PATIENCE, open, settledAddress } from "./sheet.js";
import { entry, hintPage, state, update, updateView, watch } from "./state.js";

/** What the button offers, by the level that it leads to. A mistake has no argument. */
const OFFERS = ["", "", "Which technique?", "Why does it work?", "Show the move"];
const MISTAKE_OFFERS = ["", "", "What is wrong?", "", "Show the true digit"];
const ARGUMENT = 3;

const [more, back, skip, hide] = ["#hint", "#hint-back", "#hint-skip", "#hide-hint"].map((id) =>
  find(id, HTMLButtonElement),
);
const text = find("#hint-text", HTMLElement);

let asking = new AbortController();

/** @returns {string | null} The id of the technique that is being drilled. */
function drill() {
  return state.mode === "play" ? entry().drill : null;
}

/**
 * Asks for a hint, or for the verdict on an answer to a drill.
 * @param {string | null} answer
 * @param {number} [at] The page to show.
 * @returns {Promise<void>}
 */
export async function askHint(answer, at = 0) {
  asking.abort();
  const { signal } = (asking = new AbortController());
  const [{ address }, technique] = [state.sheet, drill()];
  const timer = setTimeout(() => signal.aborted || updateView({ isThinking: true }), PATIENCE);
  try {
    /** @type {Hint} */
    const hint = await request(
      technique ? "drill" : "hint",
      address,
      technique ? { technique, answer } : 1,
      signal,
    );
    updateView({ hint: { ...hint, answer, at: Math.min(at, hint.pages.length - 1) } });
  } finally {
    clearTimeout(timer);
    if (signal === asking.signal) updateView({ isThinking: false });
  }
}

/** @returns {Promise<void>} Gets the pictures of the hint on show again. */
export async function redrawHint() {
  if (state.view.hint) await askHint(state.view.hint.answer, state.view.hint.at);
}

/** @param {number} at */
function turnTo(at) {
  const { hint } = state.view;
  if (hint?.pages[at]) updateView({ hint: { ...hint, at } });
}

/** @returns {Promise<void>} */
async function askAfresh() {
  // Whoever asks for a hint has finished typing the puzzle, and their next digit is their own.
  if (state.tool === "givens") update({ tool: state.mode === "play" ? "digit" : "place" });
  await settledAddress();
  await askHint(null);
}

/** @returns {[string, () => unknown]} The button's label, and what it does. */
function offer() {
  const [{ hint, isThinking }, technique] = [state.view, drill()];
  if (isThinking) return ["Thinking…", () => {}];
  if (!hint) return ["Hint", askAfresh];
  const { pages, at, action, answer, is_right } = hint;
  if (pages[at + 1]) {
    const offers = pages.some(({ level }) => level === ARGUMENT) ? OFFERS : MISTAKE_OFFERS;
    const { level } = pages[at + 1];
    return [level === pages[at].level ? "Go on" : offers[level], () => turnTo(at + 1)];
  }
  if (action)
    return [action.label, () => open(action.address, { game: entry().game, puzzle: entry().puzzle })];
  if (technique && (is_right || !answer)) return ["Another drill", () => another(technique)];
  return ["Hint", askAfresh];
}

/**
 * @param {string} technique
 * @returns {Promise<void>}
 */
function another(technique) {
  asking.abort();
  const { signal } = (asking = new AbortController());
  updateView({ isThinking: true });
  return openNew({ kind: "drill", technique }, signal).finally(() => updateView({ isThinking: false }));
}

function show() {
  const { hint, isThinking } = state.view;
  const { pages = [], at = 0 } = hint ?? {};
  const hadFocus = [back, skip, hide].find((button) => button === document.activeElement);
  more.textContent = offer()[0];
  more.ariaDisabled = String(isThinking);
  back.hidden = at === 0;
  skip.hidden = pages[at]?.level !== ARGUMENT || at + 2 >= pages.length;
  hide.hidden = !hint && !isThinking;
  if (hadFocus?.hidden) more.focus();
  document.body.classList.toggle("hinting", Boolean(hint));
}

more.onclick = () => attempt(null, offer()[1]);
back.onclick = () => turnTo((state.view.hint?.at ?? 0) - 1);
skip.onclick = () => turnTo((state.view.hint?.pages.length ?? 0) - 1);
hide.onclick = () => {
  asking.abort();
  updateView({ hint: null, isThinking: false });
};

watch(() => [state.view.hint, state.view.isThinking], show);
watch(
  () => [hintPage()],
  () => {
    const paragraphs = hintPage()?.paragraphs ?? [];
    text.replaceChildren(
      ...paragraphs.map((words) => make("p", {}, words)),
      ...explainTerms(paragraphs.join(" ")).map((words) => make("p", { className: "note" }, words)),
    );
    text.scrollTop = 0;
  },
);
// A hint that is on its way is for the sheet and the mode that it was asked in.
watch(
  () => [state.sheet.address, state.mode],
  () => asking.abort(),
);
