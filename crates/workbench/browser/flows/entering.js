// Getting a puzzle on to the grid, and changing its digits.

import assert from "node:assert/strict";
import { EASY, X_WING_GRID, eliminated, flow, run, verify } from "./support.js";

flow("a whole post opens from the clipboard, and its copies verify", async (user, page) => {
  const post = run("examples", "xy-wing", "--notation", "xsudo");
  await page.evaluate(
    (text) => navigator.clipboard.writeText(text),
    `What about this?\n[code]${post}[/code]`,
  );
  await page.locator("#board").focus();
  await user.keys("Control+v");
  await user.sees("#verdict-text", "XY-Wing");
  const [ron, chain, grid] = [await user.copy("RON"), await user.copy("Eureka"), await user.copy("Grid")];
  assert.ok(ron.startsWith("Logic(") && chain.startsWith("[code]") && !grid.includes("=>"));
  await page.locator("#markup").selectOption("markdown");
  const markdown = await user.copy("NRC");
  assert.ok(markdown.startsWith("```"));
  for (const text of [ron, chain, markdown])
    assert.deepEqual(eliminated(verify(text)), eliminated(verify(post)));
});

flow("candidates are edited, and a logic is applied, undone and redone", async (user) => {
  await user.example("fata-morgana");
  await user.choose("Edit");
  await user.click("4r4c2");
  await user.figures({ eliminations: 1 });
  await user.click("4r4c2");
  await user.figures({ eliminations: 2 });
  await user.click("3r1c9");
  await user.sees("#notice", "r1c9 is a given");
  await user.press("Apply");
  await user.figures({ truths: 0 });
  assert.match(await user.copy("Grid"), /\| 12348 +136 +2468 +\|/);
  await user.press("Undo");
  await user.figures({ truths: 11, eliminations: 2 });
  await user.press("Redo");
  await user.figures({ truths: 0 });
});

flow("get a hint by degrees, and learn of a mistake", async (user) => {
  await user.opens(EASY);
  await user.press("Hint");
  await user.sees("#hint-text", "Look at box");
  await user.press("Which technique?");
  await user.sees("#hint-text", "Hidden Single");
  await user.press("Why does it work?");
  await user.sees("#hint-text", "only one place");
  await user.counts("#picture [data-truth], #picture [data-occupied], #picture [data-eliminated]", 0);
  await user.press("Show the move");
  await user.sees("#hint-text", "Place ");
  await user.counts("#picture [data-occupied]", 1);
  await user.press("Make the move");
  await user.counts("#hint-text p", 0);

  await user.choose("Edit");
  await user.click("4r1c3");
  await user.counts("#hint-text p", 0);
  await user.press("Hint");
  await user.sees("#hint-text", "Look again at r1c3");
  await user.press("What is wrong?");
  await user.sees("#hint-text", "r1c3: its true digit is crossed out");
  await user.press("Show the true digit");
  await user.sees("#hint-text", "r1c3: 4 is crossed out");
  await user.counts("#picture [data-role='r1c3']", 1);
  await user.press("Hide");
  await user.counts("#picture [data-role]", 0);
});

flow("givens are typed, a clash is marked at once, and a wrong one is mended later", async (user, page) => {
  await user.example("x-wing");
  await user.press("New");
  await user.sees("#verdict-text", "Type the puzzle's givens");
  await page.keyboard.type("55");
  await user.counts("#pointer .clash", 2);
  await user.sees("#verdict-text", "r1c1, r1c2");
  await page.reload();
  await user.counts("#pointer .clash", 2);
  await user.click("5r1c3");
  await user.keys("Backspace");
  await user.counts("#pointer .clash", 0);
  await page.keyboard.type(`1${EASY.slice(2).replace(".", " ").replace(".", "0")}`);
  await user.sees("#solutions", "No solution");
  await user.click("1r1c2");
  await user.keys("3");
  await user.sees("#solutions", "One solution");
  const typed = await user.copy("Link");
  await user.opens(EASY);
  assert.equal(await user.copy("Link"), typed);
});

flow("a placed digit is overwritten or erased, and its peers get their candidates back", async (user) => {
  await user.opens(EASY);
  const before = await user.copy("Grid");
  await user.choose("Place");
  await user.click("1r1c3");
  await user.sees("#solutions", "No solution");
  await user.keys("4");
  await user.sees("#solutions", "One solution");
  assert.notEqual(await user.copy("Grid"), before);
  await user.choose("Select");
  await user.click("4r1c3");
  await user.keys("Backspace");
  assert.equal(await user.copy("Grid"), before);
});

flow("a link opens with a sentence's punctuation round it", async (user, page) => {
  await user.opens(`Logic(title: "Step 1.", position: "${X_WING_GRID}", truths: "1R25")`);
  const link = await user.copy("Link");
  for (const text of [`See ${link}.`, `<${link}>`]) {
    await user.opens(EASY);
    await user.opens(text);
    assert.equal(await page.locator("#title").textContent(), "Step 1.");
  }
});

flow("a paste over the limit is refused by name", async (user) => {
  await user.paste("grid ".repeat(400_000));
  await user.sees("#paste-form .mistake", "limit of 1 MiB");
});

flow("after Hint a digit is the solver's, and Edit on it only erases it", async (user) => {
  await user.press("Hint");
  await user.sees("#hint-text", "The grid is empty");
  await user.press("New");
  await user.type(EASY);
  await user.press("Hint");
  const before = await user.copy("Link");
  await user.click("1r1c3");
  await user.press("Hint");
  await user.sees("#hint-text", "Look again at r1c3");
  await user.choose("Edit");
  await user.click("5r1c3");
  assert.equal(await user.copy("Link"), before);
});
