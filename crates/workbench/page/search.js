// The Search panel: its form, and the logics as they are found.

/** @import { JobEvent, Listed, Results } from "./types.js" */
import { clearMistakes, find } from "./dom.js";
import { runsJob } from "./job.js";
import { Listing } from "./listing.js";
import { candidateName } from "./names.js";
import { shade } from "./shading.js";
import { now, on, open } from "./sheet.js";
import { onTab, shownTab } from "./tabs.js";

/** Past this bound, no logic exists at any size. */
const NATIVE_SETS = 324;

const form = find("#search-form", HTMLFormElement);
const summary = find("#search-summary", HTMLElement);
export const logics = new Listing(find("#logics", HTMLElement));

/** @type {Map<number, {logic: Listed | null, atLeast: number}>} */
const targets = new Map();
/** The candidates of the position that was searched, and what is said of the search. */
let searched = { candidates: "", summary: "" };

/**
 * @param {number} candidate
 * @returns {{logic: Listed | null, atLeast: number} | undefined}
 */
function targetAt(candidate) {
  return searched.candidates === now.sheet.candidates ? targets.get(candidate) : undefined;
}

/**
 * @param {number} candidate
 * @returns {string}
 */
export function describeTarget(candidate) {
  const target = targetAt(candidate);
  const name = candidateName(candidate);
  if (!target) return name;
  if (target.logic) return `${name}: ${target.logic.heading}; truths: ${target.logic.size}`;
  if (target.atLeast > NATIVE_SETS) return `${name}: no logic exists for it under these options`;
  if (target.atLeast > 1) return `${name}: any logic for it has ${target.atLeast} truths or more`;
  return `${name}: no logic was found for it`;
}

/**
 * @param {number} candidate
 * @returns {Promise<void>}
 */
export async function showLogicFor(candidate) {
  const target = targetAt(candidate);
  // Elsewhere a click only selects, and must not replace the logic that is being built.
  if (!target || !isShading()) return;
  if (target.logic) await logics.open(target.logic);
  else summary.textContent = `${searched.summary}\n${describeTarget(candidate)}.`;
}

/** @returns {boolean} */
function isShading() {
  return shownTab() === "search" && searched.candidates === now.sheet.candidates;
}

function show() {
  const isStale = searched.candidates !== now.sheet.candidates && targets.size > 0;
  summary.textContent = isStale
    ? "These logics are for an earlier position. Search again."
    : searched.summary;
  const hasLogic = Boolean(now.sheet.truths || now.sheet.virtuals.length);
  shade(
    isShading() ? [...targets].map(([candidate, { logic }]) => [candidate, logic?.size ?? null]) : [],
    hasLogic,
  );
}

/**
 * @param {JobEvent<Results>} event
 * @returns {Promise<void>}
 */
async function hear({ started, progress, found, done }) {
  if (progress) return;
  if (started) {
    if (started.address !== now.sheet.address) await open(started.address);
    searched = { candidates: now.sheet.candidates, summary: "Searching…" };
    targets.clear();
    logics.show([]);
    foldOptions();
  } else if (found) {
    logics.add(found);
    const isBeaten = (/** @type {number} */ candidate) =>
      found.size < (targets.get(candidate)?.logic?.size ?? Infinity);
    for (const candidate of found.eliminated.filter(isBeaten))
      targets.set(candidate, { logic: found, atLeast: 1 });
  } else if (done) {
    searched.summary = done.summary.trim();
    targets.clear();
    for (const { candidate, logic, at_least } of done.targets) {
      targets.set(candidate, { logic: logic === null ? null : done.logics[logic], atLeast: at_least });
    }
    logics.show(done.logics);
  } else {
    searched.summary = "";
  }
  show();
}

/** Makes room for the results. */
function foldOptions() {
  const options = find("#search-options", HTMLDetailsElement);
  if (options.contains(document.activeElement)) find("[name=go]", HTMLElement, form).focus();
  options.open = false;
}

function showOptions() {
  const fields = new FormData(form);
  find("#max-truths", HTMLElement).hidden = fields.get("mode") !== "max_truths";
  const count = [...fields].filter(
    ([name, value]) => value && name !== "mode" && name !== "max_truths",
  ).length;
  find("#options-in-use", HTMLElement).textContent = count ? `(${count} in use)` : "";
}

runsJob(form, "search", hear);
form.addEventListener("input", showOptions);
form.addEventListener("reset", () => {
  clearMistakes(form);
  // The event comes before the fields are reset.
  setTimeout(showOptions);
});
find("#with-chosen", HTMLButtonElement).onclick = () => {
  find("[name=with]", HTMLInputElement, form).value = now.sheet.truths;
  showOptions();
};
showOptions();
on("sheet", show);
onTab(show);
