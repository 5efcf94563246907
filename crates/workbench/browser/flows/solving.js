// The Path panel.

import assert from "node:assert/strict";
import { EASY, GOLDEN_NUGGET, MIDDLING, flow } from "./support.js";

flow("a solve path is walked to the solution", async (user, page) => {
  await user.opens(MIDDLING);
  await user.tab("Path");
  await user.press("Solve");
  await user.sees("#path-summary", "The rating is");
  const steps = await page.locator("#steps button").count();
  for (let step = 1; step <= steps; step++) {
    await user.counts(`#steps li:nth-child(${step}) [aria-current=true]`, 1);
    if (step < steps) await user.keys("]");
  }
  await user.sees("#steps [aria-current=true]", "Solved");
  assert.doesNotMatch(await user.copy("Grid"), /\d\d/);

  await user.tab("Path");
  const summary = await page.locator("#path-summary").textContent();
  await user.press("Solve");
  await user.counts("#steps li:first-child [aria-current=true]", 1);
  assert.equal(await page.locator("#path-summary").textContent(), summary);
  await page.locator("#steps button").last().click();
  await user.press("Again");
  await user.counts("#steps li:first-child [aria-current=true]", 1);
});

flow("a path of the fewest steps folds its basics", async (user, page) => {
  await user.opens(MIDDLING);
  await user.tab("Path");
  await page.getByLabel("Fewest steps beyond basics").check();
  await user.press("Solve");
  await user.sees("#path-summary", "proved least");
  await user.sees("#steps li:last-child", "Solved");
  await user.sees("#steps li:first-child", "Basics");
  // Basics have no number, and neither has the last row. Ties between logics decide how many steps there are.
  const numbers = await page.locator("#steps .number").allTextContents();
  const kinds = numbers.slice(0, -1).map((number) => (number ? "step" : "basics"));
  assert.match(kinds.join(" "), /^basics( step( basics)?)+$/);
});

flow(
  "Next stays under the pointer, the hardest row is marked, and the way back is one step",
  async (user, page) => {
    await user.opens(`Logic(title: "Mine", position: "${MIDDLING}", truths: "1N2")`);
    const own = await user.copy("Link");
    await user.tab("Path");
    await user.press("Solve");
    await user.sees("#path-summary", "The rating is");
    await user.figures({ truths: 1 });
    const rating = (await page.locator("#path-summary").textContent()).match(/rating is (\d+)/)[1];
    const sizes = await page.locator("#steps li:has(.remark) .size").allTextContents();
    assert.deepEqual(sizes, [rating]);
    const count = (await page.locator("#path-summary").textContent()).match(/in (\d+) steps/)[1];
    assert.equal(await page.locator("#steps .number:not(:empty)").last().textContent(), `${count}.`);

    const { x, y } = await page.locator("#next-step").boundingBox();
    const rows = await page.locator("#steps li").count();
    assert.ok(rows > 10);
    for (let row = 1; row <= rows; row++) {
      await page.mouse.click(x + 9, y + 9);
      await user.counts(`#steps li:nth-child(${row}) [aria-current=true]`, 1);
    }
    const [list, last] = await Promise.all(
      ["#steps", "#steps li:last-child"].map((it) => page.locator(it).boundingBox()),
    );
    assert.ok(last.y + last.height <= list.y + list.height + 1);
    await user.press("Back to my work");
    assert.equal(await user.copy("Link"), own);
    await user.tab("Path");
    await user.press("Next");
    await user.counts("#steps li:first-child [aria-current=true]", 1);
  },
);

flow("the lists outlast a typo and a reload, but not their puzzle", async (user, page) => {
  await user.opens(MIDDLING);
  await user.press("Search");
  await user.sees("#search-summary", "false candidates");
  await user.tab("Path");
  await user.press("Solve");
  await user.counts("#steps li:nth-child(1) [aria-current=true]", 1);
  const count = await page.locator(".listing li").count();
  await user.options({ "Time limit": "soon" });
  await user.press("Solve");
  await user.sees("#path-form .mistake", "Expected a number");
  await user.counts(".listing li", count);
  await page.reload();
  await user.counts(".listing li", count);
  await user.press("Next");
  await user.sees("#trial", "Step 1 of the path");

  await user.opens(EASY);
  const other = await user.copy("Grid");
  await user.tab("Path");
  await user.counts("#steps li", 0);
  await user.counts("#path-summary:empty", 1);
  await user.press("Next");
  assert.equal(await user.copy("Grid"), other);
});

flow("Escape in another tab does not hurry a path, and Hurry does not blame the time", async (user, page) => {
  await user.opens(GOLDEN_NUGGET);
  await user.tab("Path");
  await user.options({ "Time limit": "9999" });
  await user.press("Solve");
  await user.sees("#path-summary", "Solving");
  await user.tab("Search");
  await user.keys("Escape");
  await user.tab("Path");
  await user.press("Hurry");
  await user.sees("#path-summary", "not proved smallest");
  await user.sees("#steps li:last-child", "Solved");
  assert.doesNotMatch(await page.locator("#path-summary").textContent(), /time/);
});
