// Play: entering digits and notes, hints, and new puzzles.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GAMES, PHONE, outOfView, takeHint } from "../games.js";
import { EASY, FATA_MORGANA, MIDDLING, arrive, game, startHost } from "./support.js";

const TOUCH = { hasTouch: true, isMobile: true };

for (const [title, steps] of Object.entries(GAMES)) {
  test(title, async (context) => {
    const host = await startHost();
    context.after(host.close);
    await (await steps(await arrive(host.url, { ...PHONE, ...TOUCH }), host)).leave();
  });
}

game("on a first visit the keys play at once, and go on after a button is pressed", async (user, page) => {
  await user.sees("#cell-name", "empty");
  await user.keys("1");
  await user.sees("#cell-name", ": 1");
  await user.press("Candidates");
  await user.press("Hint");
  await user.keys("2");
  await user.sees("#cell-name", ": 2");
  const before = await page.locator("#cell-name").textContent();
  await user.keys("ArrowDown");
  await page.locator("#cell-name").filter({ hasNotText: before }).waitFor();
});

game("a digit covers notes, and erasing it shows them again but for those taken out", async (user) => {
  await user.plays(EASY);
  await user.click("5r1c3");
  await user.keys("n", "1", "2", "4", "2", "ArrowDown", "4", "7", "n", "ArrowUp", "4", "ArrowDown");
  await user.sees("#cell-name", /Row 2, column 3: notes 7$/);
  await user.counts("#highlights .same", 3);
  await user.keys("ArrowUp", "5");
  await user.counts("#pointer .clash", 2);
  await user.press("Erase");
  await user.sees("#cell-name", /notes 1 4$/);
  await user.keys("ArrowDown", "Shift+Digit2");
  await user.sees("#cell-name", /notes 2 4 7$/);

  await user.press("Candidates");
  await user.keys("Shift+Digit4", "ArrowUp", "4", "Backspace", "ArrowDown");
  await user.sees("#cell-name", /Row 2, column 3: notes 2 7$/);
  await user.press("Start again");
  await user.sees("#cell-name", /notes 2 4 7$/);
});

game("Undo takes the cursor back, and stops at the givens", async (user) => {
  await user.press("New");
  await user.press("Type it in");
  await user.press("Done");
  await user.sees("#notice", "Type the puzzle's digits first");
  await user.type("539");
  await user.press("Undo");
  await user.sees("#cell-name", "Row 1, column 3: empty");
  await user.keys("ArrowLeft");
  await user.press("Skip");
  await user.keys("ArrowLeft");
  await user.sees("#cell-name", "Row 1, column 2: 3, given");
  await user.press("Done");
  await user.sees("#notice", "several solutions");
  await user.keys("4", "ArrowDown", "Control+z");
  await user.sees("#cell-name", "Row 1, column 3: empty");
  await user.counts("#pad [name=undo][aria-disabled=true]", 1);
});

game(
  "a hint is in view beside the grid in landscape, explains a term once, and outlasts a change of theme",
  async (user, page) => {
    await user.plays(EASY);
    await user.press("Hint");
    await user.sees("#hint-text", /Look at box 9\.A box is/);
    await user.counts("#highlights .hinted", 9);
    assert.deepEqual(await user.evaluate(outOfView, ["#board", "#pad", "#hint", "#hint-text"]), []);
    await user.press("Which technique?");
    await user.counts("#hint-text .note", 0);
    const light = await page.locator("#picture").innerHTML();
    await page.emulateMedia({ colorScheme: "dark" });
    await page.waitForFunction((light) => document.querySelector("#picture").innerHTML !== light, light);
    await user.sees("#hint-text", "Hidden Single");
    assert.deepEqual(await user.accessibility(), []);

    await page.reload();
    await user.press("Hint");
    await user.sees("#hint-text", /^Look at box 9\.$/);
  },
  { viewport: { width: 720, height: 390 }, ...TOUCH },
);

game(
  "Analyse has the same position, and a path that is walked there is no move of the game",
  async (user) => {
    await user.plays(MIDDLING);
    await user.click("5r1c2");
    await user.keys("6");
    await user.press("Analyse");
    assert.match(await user.copy("Grid"), /\| 4 +6 /);
    await user.tab("Path");
    await user.press("Solve");
    await user.sees("#trial", "the path");
    await user.press("Next");
    await user.press("Play");
    await user.counts("#trial:not([hidden])", 0);
    await user.press("Games");
    await user.sees("#game-list", "19 of 81 digits");
  },
);

game("a logic opens in Analyse, and a puzzle in Play", async (user, page) => {
  await user.plays(`Logic(position: "${FATA_MORGANA}", truths: "136C258 5N46")`);
  await user.figures({ truths: 11 });
  const [logic, puzzle] = [await user.copy("Link"), (await user.copy("Link")).replace(/&t=[^&]*/, "")];
  for (const [link, mode] of [
    [logic, "analyse"],
    [puzzle, "play"],
  ]) {
    const other = await arrive(link);
    await other.counts(`body[data-mode=${mode}]`, 1);
    await other.leave();
  }
  const [manual] = await Promise.all([
    page.waitForEvent("popup"),
    page.getByRole("link", { name: "Manual" }).click(),
  ]);
  assert.match(await manual.locator("h1").textContent(), /workbench/);
});

game("a variant and a puzzle for a technique are made to order", async (user) => {
  await user.press("New");
  await user.field("Kind of puzzle").selectOption("killer");
  await user.press("Easy");
  await user.sees("#status", "The digits in each cage differ");
  await takeHint(user);
  await user.press("New");
  await user.field("needs a technique").selectOption("exocet");
  await user.press("Start");
  await user.sees("#title", "Exocet puzzle");
});
