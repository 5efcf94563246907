// The Path panel: a whole solution, to walk a step at a time.

/** @import { JobEvent, Walk } from "./types.js" */
import { attempt, find } from "./dom.js";
import { runsJob } from "./job.js";
import { Listing } from "./listing.js";
import { now } from "./sheet.js";

const summary = find("#path-summary", HTMLElement);
export const steps = new Listing(find("#steps", HTMLElement));

let puzzle = "";

/**
 * @param {JobEvent<Walk>} event
 * @returns {Promise<void>}
 */
async function hear({ started, progress, done }) {
  if (progress) return;
  summary.textContent = started ? "Solving…" : (done?.summary.trim() ?? "");
  steps.show(done?.steps ?? []);
  if (started) puzzle = started.address;
  // Whoever has gone on to other work meanwhile keeps it.
  if (done && now.sheet.address === puzzle) await steps.open(done.steps[0]);
}

runsJob(find("#path-form", HTMLFormElement), "solve", hear);
find("#last-step", HTMLButtonElement).onclick = () => attempt(null, () => steps.step(-1));
find("#next-step", HTMLButtonElement).onclick = () => attempt(null, () => steps.step(1));
