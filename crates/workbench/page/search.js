// The Search panel: its form, and the logics as they are found.

import { IS_SITE } from "./carrier.js";
import { attempt, clearMistakes, find } from "./dom.js";
import { isCurrent, runsJob } from "./job.js";
import { showsListing } from "./listing.js";
import { describeTarget, targets } from "./shading.js";
import { travel, tryOut } from "./sheet.js";
import { entry, job, state, watch } from "./state.js";

const form = find("#search-form", HTMLFormElement);

/** @returns {string} */
function summary() {
  const search = job("search");
  if (!search) return "";
  if (search.id) return search.isStopping ? "Stopping…" : "Searching…";
  if (!isCurrent("search"))
    return search.logics.length ? "These logics are for an earlier position. Search again." : "";
  const isUnserved = targets().get(state.cursor)?.logic === null;
  return isUnserved ? `${search.summary}\n${describeTarget(state.cursor)}.` : search.summary;
}

/** Makes room for the results. */
function foldOptions() {
  const options = find("#search-options", HTMLDetailsElement);
  if (options.contains(document.activeElement)) find("[name=go]", HTMLElement, form).focus();
  options.open = false;
}

function showOptions() {
  const fields = new FormData(form);
  const hasNoSize = fields.get("mode") !== "max_truths";
  find("#max-truths", HTMLElement).hidden = hasNoSize;
  find("[name=max_truths]", HTMLInputElement, form).disabled = hasNoSize;
  const count = [...fields].filter(
    ([name, value]) => value && name !== "mode" && name !== "max_truths",
  ).length;
  find("#options-in-use", HTMLElement).textContent = count ? `(${count} in use)` : "";
}

runsJob("search", ({ started }, address) => {
  if (!started) return;
  foldOptions();
  // "First apply" has changed the position, or no longer does.
  const isAnother = () => state.sheet.address === address && state.sheet.candidates !== started.candidates;
  const isOwn = entry().trial && state.trail[state.at - 1].address === started.address;
  if (isOwn && isAnother()) attempt(null, () => travel(-1));
  else attempt(null, () => tryOut("search", () => (isAnother() ? started.address : undefined)));
});
showsListing("search", find("#logics", HTMLElement), () => ({}));
watch(
  () => [summary()],
  () => (find("#search-summary", HTMLElement).textContent = summary()),
);

form.addEventListener("input", showOptions);
form.addEventListener("reset", () => {
  clearMistakes(form);
  // The event comes before the fields are reset.
  setTimeout(showOptions);
});
find("#with-chosen", HTMLButtonElement).onclick = () => {
  find("[name=with]", HTMLInputElement, form).value = state.sheet.truths;
  showOptions();
};
find("#threads", HTMLElement).hidden = IS_SITE;
showOptions();
