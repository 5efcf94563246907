// The Explain panel.

import assert from "node:assert/strict";
import { outOfView } from "../games.js";
import { X_WING_GRID, flow } from "./support.js";

flow("take triplets as occupied and unoccupied, and see the logic that is left", async (user) => {
  await user.example("fata-morgana");
  await user.figures({ eliminations: 2 });
  await user.tab("Explain");
  await user.choose("By rank");
  await user.sees("#passage", "10 cases cover");
  await user.click("1r5c4");
  await user.sees("#passage", "That fills the truth 5N4 and the links 1r5 1b5");
  await user.counts("#picture [data-truth]", 10);
  await user.click("1r5c6");
  await user.sees("#passage", "this case is impossible");
  await user.click("1r5c6");
  await user.sees("#passage", "1r5c6 is unoccupied");
  await user.click("1r5c6", "1r5c4", "1r5c4");
  await user.sees("#passage", "10 cases cover");
});

flow("a cannibal's smaller logic is drawn alone", async (user, page) => {
  await user.opens(`Logic(position: "${X_WING_GRID}", truths: "1R258", links: "1c14")`);
  await user.tab("Explain");
  await user.choose("By rank");
  await user.sees("#cases", "A smaller logic");
  const labels = await page.locator("#cases option").allTextContents();
  await page
    .locator("#cases")
    .selectOption({ index: labels.findIndex((label) => label.startsWith("A smaller")) });
  await user.sees("#passage h2", "A smaller logic");
  await user.counts("#picture [data-truth]", 2);
  await user.counts("#picture [data-cannibal], #picture [data-faded]", 0);
  await page.locator("#cases").selectOption({ index: labels.findIndex((label) => /cannibal/i.test(label)) });
  await user.sees("#passage", "were true");
  assert.ok((await page.locator("#picture [data-cannibal]").count()) > 0);
});

flow(
  "an argument stays in view under many triplets, each step has its own name, and a reload keeps the place",
  async (user, page) => {
    await user.example("double-jexocet");
    await user.tab("Explain");
    await user.choose("By rank");
    await user.sees("#passage h2", "Why");
    assert.ok((await page.locator("#triplets button").count()) > 20);
    assert.deepEqual(await user.evaluate(outOfView, ["#passage h2"]), []);

    await user.example("fata-morgana");
    await user.tab("Explain");
    await user.sees("#cases", "The rank of each link");
    const labels = await page.locator("#cases option").allTextContents();
    assert.equal(new Set(labels).size, labels.length);
    await user.keys("]", "]");
    await user.sees("#passage h2", "case 2 of 3");
    await page.reload();
    await user.sees("#passage h2", "case 2 of 3");
  },
);
