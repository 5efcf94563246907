// The verdict beside the grid, and the moves that change the position.

import { clearMistakes, find, onSubmit } from "./dom.js";
import { edit, now, on } from "./sheet.js";

const HINT = `No logic yet. Search for one, or build your own: choose Truth or Link above the grid, and click candidates.

A truth (5N4, 1R3) holds exactly one true candidate, and a link (5n4, 1r3) at most one.`;
const SOLUTIONS = ["No solution", "One solution", "Several solutions"];

const panel = find("#verdict", HTMLElement);
const text = find("#verdict-text", HTMLElement);
const moves = find("#moves", HTMLFormElement);

on("waiting", () => (panel.ariaBusy = "true"));
on("sheet", () => clearMistakes(moves));
on("verdict", () => {
  const { verdict } = now;
  if (!verdict) return;
  const hasLogic = verdict.truths > 0;
  const figures = {
    truths: verdict.truths,
    links: verdict.links,
    rank: hasLogic ? verdict.raw_rank : "–",
    permutations: hasLogic ? (verdict.permutations ?? "uncounted") : "–",
    eliminations: verdict.eliminations,
  };
  for (const [name, figure] of Object.entries(figures)) {
    find(`#figure-${name}`, HTMLElement).textContent = String(figure);
  }
  text.textContent = hasLogic ? verdict.text.replaceAll("\n\n", "\n") : HINT;
  text.classList.toggle("hint", !hasLogic);
  panel.classList.toggle("fails", hasLogic && !verdict.holds);
  panel.ariaBusy = "false";
  find("[name=apply]", HTMLElement, moves).ariaDisabled = String(verdict.eliminations === 0);
  const solutions = find("#solutions", HTMLElement);
  solutions.textContent = SOLUTIONS[verdict.solutions];
  solutions.classList.toggle("none", verdict.solutions === 0);
});

onSubmit(moves, (name) => edit(name === "apply" ? { kind: name } : { kind: "simplify", techniques: name }));
