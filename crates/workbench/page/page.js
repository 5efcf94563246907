// Loads the panels, and joins the parts that act on the whole page.

import { Unreachable } from "./api.js";
import { openLatest, startSaving } from "./autosave.js";
import { showLegend } from "./board.js";
import { attempt, clearMistakes, find, isTyping } from "./dom.js";
import { stepCase } from "./explain.js";
import "./games.js";
import "./header.js";
import "./highlights.js";
import { redrawHint } from "./hint.js";
import "./inspector.js";
import { stopJob } from "./job.js";
import "./keys.js";
import "./learn.js";
import { stepList } from "./listing.js";
import "./logic.js";
import { setMode, showOpened } from "./mode.js";
import "./open.js";
import "./pad.js";
import "./path.js";
import "./play.js";
import { openNew } from "./puzzles.js";
import "./search.js";
import { restore } from "./session.js";
import "./several.js";
import "./share.js";
import { open, travel } from "./sheet.js";
import { state, watch } from "./state.js";
import "./tools.js";
import "./verdict.js";

/**
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function shortcut(event) {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (document.querySelector("dialog[open]")) return undefined;
  const tab = state.mode === "analyse" ? state.tab : null;
  const list = tab === "search" || tab === "path" ? tab : null;
  if (key === "Escape") return list ? () => stopJob(list) : undefined;
  if (isTyping(event)) return undefined;
  // Many keyboards need AltGr for a bracket, and report that as Ctrl and Alt.
  if ((ctrlKey && !altKey) || metaKey) {
    const by = { z: shiftKey ? 1 : -1, y: 1 }[key.toLowerCase()];
    return by ? () => travel(by) : undefined;
  }
  const by = { "[": -1, "]": 1 }[key];
  if (by && list) return () => stepList(list, by);
  return by && tab === "explain" ? () => stepCase(by) : undefined;
}

/** @returns {Promise<void>} An address that does not open is left as it is, so that it can be mended. */
function openAddress() {
  const isBlank = () =>
    !state.sheet.candidates.includes(".") && !state.sheet.truths && !state.sheet.rules.text;
  return open(location.hash.slice(1), {}, () => (isBlank() ? setMode(state.mode, true) : showOpened()));
}

/** @returns {Promise<void>} Shows what was on show before a reload, or the link, or the last game, or a new one. */
async function showFirst() {
  if (await restore()) return;
  // If nothing opens, the empty grid is there to type on.
  setMode("play", true);
  if (location.hash) await openAddress();
  else if (!(await openLatest())) await openNew({ kind: "grade", grade: "easy", rules: "" });
}

/** @returns {Promise<void>} Fails only if the engine does not answer, and may then be called again. */
export async function openFirst() {
  await showFirst().catch((error) => {
    if (error instanceof Unreachable) throw error;
    return attempt(null, () => Promise.reject(error));
  });
  startSaving();
}

document.addEventListener("keydown", (event) => {
  const action = shortcut(event);
  if (!action) return;
  event.preventDefault();
  attempt(null, action);
});
// The second half of a double click would act on whatever the first left under the pointer.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest("[data-once]"))
      return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
addEventListener("hashchange", () => location.hash && attempt(null, openAddress));

// The engine draws the pictures, for one theme and one mode.
let drawnFor = `${state.isDark} ${state.mode}`;
watch(
  () => [state.isDark, state.mode],
  () => {
    showLegend(find("#legend", HTMLElement), () => true);
    if (drawnFor !== `${state.isDark} ${state.mode}`) attempt(null, () => travel(0).then(redrawHint));
    drawnFor = `${state.isDark} ${state.mode}`;
  },
);
watch(
  () => [state.offline],
  () => (find("#offline", HTMLElement).textContent = state.offline),
);
// A refusal was about the sheet that it was given for. Those of the logic's fields stay with their text.
watch(
  () => [state.sheet.address],
  () => [...document.forms].filter(({ id }) => id !== "logic-form").forEach(clearMistakes),
);
