// Variants: making their rules on the grid, and using them.

import assert from "node:assert/strict";
import { flow, run, visit } from "./support.js";

const rulesOf = (text) => JSON.parse(run("convert", text, "--to", "json")).variant;

flow("a cage is drawn, a hint uses it, and its link reopens", async (user, page) => {
  // Without the cage, 1 and 3 can change places in four cells.
  await user.opens("53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179");
  await user.sees("#solutions", "Several solutions");
  await user.tab("Rules");
  await user.drag("5r4c5", "5r4c6");
  await user.field("Sum").fill("7");
  await user.press("Add");
  await user.sees("#rule-list", "The 7 cage at r4c5");
  await user.sees("#solutions", "One solution");
  await user.counts("#picture [data-clue=K1]", 2);

  await user.press("Hint");
  await user.sees("#hint-text", "Look at the 7 cage at r4c5");
  for (const more of ["Which technique?", "Why does it work?", "Show the move"]) await user.press(more);
  await user.sees("#hint-text", "Remove 3 from r4c6");
  await user.counts("#picture [data-used]", 2);

  const other = await visit(await user.copy("Link"));
  await other.sees("#solutions", "One solution");
  await other.tab("Rules");
  await other.sees("#rule-list", "The 7 cage at r4c5");
  await other.leave();
  const pad = await user.copy("SudokuPad");
  assert.ok(pad.startsWith("https://sudokupad.app/fpuzzles"));
  assert.deepEqual(rulesOf(pad), { clues: [{ kind: "cage", cells: ["r4c5", "r4c6"], value: 7 }] });

  await user.tab("Rules");
  await user.press("Change: The 7 cage at r4c5");
  await user.field("Sum").fill("8");
  await user.press("Save");
  await user.sees("#solutions", "No solution");
  await user.press("Remove: The 8 cage at r4c5");
  await user.sees("#solutions", "Several solutions");
  assert.equal(await page.locator("#picture [data-clue]").count(), 0);
});

flow("a click makes a truth of a clue or of an extra house", async (user, page) => {
  await user.example("sandwich");
  await user.press("Clear");
  await user.choose("Clue");
  const { x, y, width, height } = await page.locator("#picture [data-clue] text").boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await user.figures({ truths: 1, rank: "–" });
  await user.tab("Explain");
  await user.sees("#passage", "the sum of the digits between the 1 and the 9");

  await user.example("diagonal");
  await user.press("Clear");
  await user.choose("House");
  await user.click("2r6c6");
  await user.sees("#details", "2H1");
  await user.figures({ eliminations: 1 });
});

flow(
  "rules are switched on, painted and typed with a finger",
  async (user, page) => {
    await user.tab("Rules");
    await user.field("Anti-knight").check();
    await user.sees("#rule-list", "Cells a knight's move apart differ");
    for (const name of ["5r1c1", "5r1c2"]) await user.tap(name);
    for (const digit of ["1", "0"]) await page.locator("#pad").getByRole("button", { name: digit }).tap();
    await user.press("Add the rule");
    await user.sees("#rule-list", "The 10 cage at r1c1");
    await user.field("Kind of rule").selectOption("region");
    await user.drag("5r9c1", "5r9c9");
    await user.press("Add");
    await user.sees("#loose-cells", "18 cells are in no region");
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  },
  { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true },
);
