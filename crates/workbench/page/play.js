// What Play says beside the grid while no hint is on show, and what it reads out of the cursor's cell.

import { openLatest } from "./autosave.js";
import { board, start } from "./board.js";
import { attempt, find, make } from "./dom.js";
import { setMode } from "./mode.js";
import { cellOf, parts } from "./names.js";
import { offerPuzzles } from "./puzzles.js";
import { edit } from "./sheet.js";
import { entry, state, watch } from "./state.js";

const TO_TYPE =
  "Type only the puzzle's printed digits, and press Done. Your own digits and notes come after that.";
const SO_FAR = [
  "These digits have no solution, so one of them is wrong.",
  "These digits have one solution. Press Done.",
  "",
];

const status = find("#status", HTMLElement);
const [another, leave, restart, retype] = ["#another", "#end-drills", "#restart", "#retype"].map((id) =>
  find(id, HTMLButtonElement),
);

/** @returns {string[]} A paragraph each. The first is the one that matters now. */
function paragraphs() {
  const { digits, is_solved, rules } = state.sheet.game;
  const lesson = start.lessons.find(({ id }) => id === entry().drill);
  if (state.tool === "givens") return [SO_FAR[state.verdict?.solutions ?? 2], TO_TYPE].filter(Boolean);
  if (lesson) {
    const task = lesson.is_single ? "the digit that goes there" : "a candidate that it removes";
    return [`Use this technique: ${lesson.name}. Choose a cell, and press ${task}.`, lesson.lesson, ...rules];
  }
  if (is_solved) return ["Solved. Well done!"];
  if (digits.every(Boolean)) return ["The grid is full, but a digit is wrong. Hint will find it."];
  const houses = state.sheet.rules.items.some(({ name }) => name[0] === "B")
    ? "row and column"
    : "row, column and box";
  const aim = `Put 1 to 9 in each ${houses}.`;
  return [[aim, ...rules].join(" ")];
}

/** @returns {string} */
function describeCell() {
  const [{ row, column }, cell, { game, clashes }] = [parts(state.cursor), cellOf(state.cursor), state.sheet];
  const notes = game.notes.filter((note) => cellOf(note) === cell).map((note) => parts(note).digit);
  const empty = notes.length > 0 ? `notes ${notes.join(" ")}` : "empty";
  const remarks = [game.givens.includes(cell) && "given", clashes.includes(cell) && "clashes"].filter(
    Boolean,
  );
  return `Row ${row}, column ${column}: ${game.digits[cell] ? [game.digits[cell], ...remarks].join(", ") : empty}`;
}

another.onclick = offerPuzzles;
leave.onclick = () => attempt(null, async () => (await openLatest()) || offerPuzzles());
restart.onclick = () => attempt(null, () => edit({ kind: "restart" }));
retype.onclick = () => {
  setMode("play", true);
  board.focus({ preventScroll: true });
};

watch(
  () => [paragraphs().join(), state.tool, state.mode],
  () => {
    const [isSolved, isDrill] = [
      state.sheet.game.is_solved && state.tool !== "givens",
      Boolean(entry().drill),
    ];
    status.replaceChildren(...paragraphs().map((text) => make("p", {}, text)));
    document.body.classList.toggle("solved", isSolved && state.mode === "play");
    [another.hidden, leave.hidden] = [!isSolved, !isDrill];
    restart.hidden = isDrill || state.tool === "givens";
    retype.hidden = restart.hidden || isSolved;
  },
);
watch(
  () => [describeCell()],
  () => (find("#cell-name", HTMLElement).textContent = describeCell()),
);
