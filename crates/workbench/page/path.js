// The Path panel: a whole solution, to walk a step at a time.

/** @import { Label, Listed } from "./types.js" */
import { attempt, find } from "./dom.js";
import { isCurrent, runsJob } from "./job.js";
import { showListed, showsListing, stepList } from "./listing.js";
import { entry, hasLogic, job, state, watch } from "./state.js";

/** @returns {string} */
function summary() {
  const path = job("path");
  if (!path) return "";
  if (path.id) return path.isStopping ? "Hurrying…" : "Solving…";
  // The last row shows the solution, to whoever wants it.
  const text = path.summary.replace(/^Solution: .*\n/m, "");
  return isCurrent("path") ? text : `From another position of this puzzle: ${text}`;
}

/**
 * @param {Listed} step
 * @param {Listed[]} steps
 * @returns {Label} Singles have no number, as in the summary and on the command line.
 */
function labelOf(step, steps) {
  if (step.size === 0) return { number: "" };
  const number = `${steps.filter(({ size }) => size > 0).indexOf(step) + 1}.`;
  const hardest = steps.reduce((first, other) => (other.size > first.size ? other : first));
  return { number, remark: step === hardest ? "hardest" : "" };
}

runsJob("path", ({ done }, address) => {
  // Whoever has a logic on the grid, or has gone on to other work, keeps it.
  const isWaiting = state.sheet.address === address && state.tab === "path";
  const isFree = !hasLogic() || entry().trial?.job === "path";
  if (done && isWaiting && isFree) attempt(null, () => showListed("path", ([first]) => first));
});
showsListing("path", find("#steps", HTMLElement), labelOf);
watch(
  () => [summary()],
  () => (find("#path-summary", HTMLElement).textContent = summary()),
);
find("#last-step", HTMLButtonElement).onclick = () => attempt(null, () => stepList("path", -1));
const next = find("#next-step", HTMLButtonElement);
next.onclick = () => attempt(null, () => stepList("path", 1));
const isAtEnd = () =>
  Boolean(entry().trial) && job("path")?.logics.at(-1)?.address === entry().trial?.address;
watch(
  () => [isAtEnd()],
  () => (next.textContent = isAtEnd() ? "Again" : "Next"),
);
