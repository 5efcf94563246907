// Loads the panels, and joins the parts that act on the whole page.

import { showLegend } from "./board.js";
import { attempt, clearMistakes, find, isTyping } from "./dom.js";
import { stepCase } from "./explain.js";
import "./header.js";
import "./hint.js";
import "./inspector.js";
import { stopJob } from "./job.js";
import { stepList } from "./listing.js";
import "./logic.js";
import { showNextTab } from "./open.js";
import "./pad.js";
import "./path.js";
import "./search.js";
import "./share.js";
import { open, travel } from "./sheet.js";
import { state, watch } from "./state.js";
import { restore } from "./storage.js";
import "./tools.js";
import "./verdict.js";

/**
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function shortcut(event) {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const list = state.tab === "search" || state.tab === "path" ? state.tab : null;
  if (key === "Escape") return list ? () => stopJob(list) : undefined;
  if (isTyping(event)) return undefined;
  // Many keyboards need AltGr for a bracket, and report that as Ctrl and Alt.
  if ((ctrlKey && !altKey) || metaKey) {
    const by = { z: shiftKey ? 1 : -1, y: 1 }[key.toLowerCase()];
    return by ? () => travel(by) : undefined;
  }
  const by = { "[": -1, "]": 1 }[key];
  if (by && list) return () => stepList(list, by);
  return by && state.tab === "explain" ? () => stepCase(by) : undefined;
}

/** @returns {Promise<void>} An address that does not open is left as it is, so that it can be mended. */
async function openAddress() {
  await open(location.hash.slice(1));
  if (/[^1-9]/.test(state.sheet.candidates) || state.sheet.truths || state.sheet.rules.text) showNextTab();
}

/** @returns {Promise<void>} */
export function openFirst() {
  return attempt(null, restore() ? () => travel(0) : openAddress);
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
addEventListener("hashchange", () => attempt(null, openAddress));

let wasDark = state.isDark;
watch(
  () => [state.isDark],
  () => {
    showLegend(find("#legend", HTMLElement), () => true);
    if (state.isDark !== wasDark) attempt(null, () => travel(0));
    wasDark = state.isDark;
  },
);
// A refusal was about the sheet that it was given for. Those of the logic's fields stay with their text.
watch(
  () => [state.sheet.address],
  () => [...document.forms].filter(({ id }) => id !== "logic-form").forEach(clearMistakes),
);
