// The bar at the top: the title, New, Undo and Redo, and the way on or back from a sheet that is being tried.

import { attempt, find } from "./dom.js";
import { stepList } from "./listing.js";
import { typePuzzle } from "./mode.js";
import { offerPuzzles } from "./puzzles.js";
import { canTravel, travel } from "./sheet.js";
import { entry, job, state, watch } from "./state.js";

const WAYS = { undo: -1, redo: 1 };

/** @returns {[string, string]} What is being tried, and what it proves. A phone has no room for the whole verdict. */
function describeTrial() {
  const { trial } = entry();
  if (!trial) return ["", ""];
  const { logics = [], repeats = [] } = job(trial.job) ?? {};
  const shown = [...logics, ...repeats].find(({ address }) => address === trial.address);
  const verdict = shown?.size ? (state.verdict?.conclusion ?? "") : "";
  const proved = shown
    ? `. ${[shown.heading, shown.conclusions].filter(Boolean).join(": ")}. ${verdict}`
    : "";
  if (trial.job === "search")
    return [shown ? "A result of the search" : "The position that was searched", proved];
  const number = shown ? logics.filter(({ size }) => size > 0).indexOf(shown) + 1 : 0;
  return [number ? `Step ${number} of the path` : "On the path", proved];
}

for (const [name, by] of Object.entries(WAYS)) {
  for (const button of document.getElementsByName(name)) {
    button.onclick = () => attempt(null, () => travel(by));
    watch(
      () => [canTravel(by)],
      () => (button.ariaDisabled = String(!canTravel(by))),
    );
  }
}
for (const [id, by] of Object.entries({ "#last-trial": -1, "#next-trial": 1 })) {
  find(id, HTMLButtonElement).onclick = () => attempt(null, () => stepList(entry().trial?.job ?? "path", by));
}
find("#back", HTMLButtonElement).onclick = () => attempt(null, () => travel(-1));
find("#new", HTMLButtonElement).onclick = () => (state.mode === "play" ? offerPuzzles() : typePuzzle());

watch(
  () => [state.sheet.title, ...describeTrial()],
  () => {
    const [name, proved] = describeTrial();
    find("#title", HTMLElement).textContent = state.sheet.title;
    document.title = `${state.sheet.title || "Sudoku"} – truthlink`;
    find("#trial", HTMLElement).hidden = !name;
    find("#trial-name", HTMLElement).textContent = name;
    find("#trial-verdict", HTMLElement).textContent = proved;
  },
);
