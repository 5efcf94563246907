// The Hint button: the player's mistakes, or the next step towards a digit, a little more at each press.

/** @import { Hint } from "./types.js" */
import { request } from "./api.js";
import { attempt, find, make } from "./dom.js";
import { settledAddress } from "./sheet.js";
import { state, updateView, watch } from "./state.js";

/** What the button offers after each level. */
const OFFERS = ["Hint", "Which technique?", "Why does it work?", "Show the move"];
const MISTAKE_OFFERS = ["Hint", "What is wrong?", "Show the true digit"];

const more = find("#hint", HTMLButtonElement);
const hide = find("#hide-hint", HTMLButtonElement);

/** @returns {boolean} */
function hasMore() {
  const { hint } = state.view;
  return !hint || hint.next !== null;
}

/** @returns {Promise<void>} */
async function next() {
  const address = await settledAddress();
  if (!hasMore()) return;
  const level = state.view.hint?.next ?? 1;
  /** @type {Hint} */
  const hint = await request("hint", address, level);
  if (address === state.sheet.address) updateView({ hint: { ...hint, level } });
}

function show() {
  const { remarks = [], hints = [], level = 0 } = state.view.hint ?? {};
  const paragraphs = [...remarks, ...hints.flatMap((hint) => hint.split("\n"))];
  find("#hint-text", HTMLElement).replaceChildren(...paragraphs.map((text) => make("p", {}, text)));
  const offers = hints.length > 0 ? OFFERS : MISTAKE_OFFERS;
  more.textContent = offers[hasMore() ? level : 0];
  more.ariaDisabled = String(!hasMore());
  hide.hidden = level === 0;
}

more.onclick = () => attempt(null, next);
hide.onclick = () => {
  updateView({ hint: null });
  more.focus();
};
watch(() => [state.view.hint], show);
