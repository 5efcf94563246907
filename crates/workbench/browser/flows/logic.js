// Building a logic by hand.

import assert from "node:assert/strict";
import { EASY, FATA_MORGANA, MIDDLING, X_WING_GRID, flow } from "./support.js";

flow("click sets, with links worked out until one is touched", async (user) => {
  await user.opens(X_WING_GRID);
  await user.choose("Truth", "Row");
  await user.click("1r2c1", "1r5c4");
  await user.figures({ truths: 2, links: 2, rank: 0, permutations: 2, eliminations: 14 });
  await user.choose("Link", "Column");
  await user.click("1r2c1", "1r2c4");
  await user.figures({ links: 0, permutations: 4, eliminations: 0 });
  await user.click("1r2c1", "1r2c4");
  await user.figures({ links: 2, eliminations: 14 });
  await user.choose("Box");
  await user.click("1r2c1");
  await user.sees("#verdict-text", "Link triplets: 1r2c1");
  await user.tab("Logic");
  await user.press("Minimize");
  await user.figures({ links: 2, eliminations: 14 });
  await user.press("1c1");
  await user.figures({ links: 1 });
  await user.press("Work out links");
  await user.figures({ links: 2, eliminations: 14 });
  assert.equal(await user.text("Links").inputValue(), "1c14");
  await user.press("1R2");
  await user.figures({ truths: 1 });
  await user.press("Extend");
  await user.figures({ truths: 2, eliminations: 14 });
});

flow("typed sets are read, and a mistake stays beside its field", async (user, page) => {
  await user.paste(FATA_MORGANA.slice(1));
  await user.sees("#paste-form .field .mistake", "80");
  assert.equal(await user.field("Paste a position").inputValue(), FATA_MORGANA.slice(1));

  await user.opens(FATA_MORGANA);
  await user.tab("Logic");
  await user.text("Truths").fill("5n46 136X258");
  await user.sees("label:has([name=truths]) .mistake", "`136X258` is not the name of a set");
  const truths = page.locator("[name=truths]");
  assert.equal(await truths.inputValue(), "5n46 136X258");
  await truths.fill("5n46 136c258");
  await user.sees("#verdict-text", "r4c2<>24");
  assert.equal(await truths.inputValue(), "5n46 136c258");
  await user.counts("#logic .mistake", 0);

  await user.tab("Search");
  await page.locator("#search summary").click();
  await user.field("Targets").fill("3r1c9");
  await user.press("Search");
  await user.sees("label:has([name=target]) .mistake", "in a solution");
});

flow("a virtual set is made by picking candidates, and its reason is checked", async (user) => {
  await user.example("guardians");
  await user.press("Remove 1V1");
  await user.figures({ truths: 1, eliminations: 0 });
  await user.choose("Pick");
  await user.click("7r2c2");
  await user.field("Because").selectOption("guardians");
  await user.field("Guarded sets").fill("7R48 7C24 7B8");
  await user.press("Add as a truth");
  await user.sees("#verdict-text", "the reason given for 1V1 is wrong");
  await user.press("Undo");
  await user.click("7r9c6");
  await user.counts("#pointer .picked", 2);
  await user.press("Add as a truth");
  await user.sees("#verdict-text", "holds, and proves");
});

flow("the keyboard alone builds a logic", async (user, page) => {
  const tabTo = async (selector) => {
    for (
      let presses = 0;
      !(await page.evaluate((it) => document.activeElement.matches(it), selector));
      presses++
    ) {
      assert.ok(presses < 60, `Tab does not reach ${selector}`);
      await user.keys("Tab");
    }
  };
  await tabTo("textarea");
  await page.keyboard.insertText(X_WING_GRID);
  await user.keys("Control+Enter");
  await user.counts("#tab-search:focus", 1);
  await user.keys("ArrowRight");
  await user.sees("#passage", "no logic yet");
  await tabTo("#board");
  await user.keys("ArrowDown", "1", "Shift+R", ...Array(3).fill(["ArrowDown", "ArrowRight"]).flat());
  await user.keys("1", "Shift+R");
  await user.figures({ truths: 2, links: 2, eliminations: 14 });
  await user.sees("#passage", "The base is rows 2 and 5");
  await user.keys("c");
  await user.figures({ links: 1 });
  await user.keys("Control+z");
  await user.figures({ links: 2 });
  await user.keys("Control+y");
  await user.figures({ links: 1 });
});

flow("a bad field keeps its text, and holds up no other", async (user, page) => {
  await user.opens(X_WING_GRID);
  await user.tab("Logic");
  await user.text("Expect").fill("r1c1<>");
  await user.text("Truths").fill("1R2");
  await user.text("Title").fill("Mine");
  await user.sees("#title", "Mine");
  await user.choose("Row");
  await user.click("1r5c1");
  await user.figures({ truths: 2, eliminations: 14 });
  assert.equal(await page.locator("[name=truths]").inputValue(), "1R25");
  assert.equal(await page.locator("[name=expect]").inputValue(), "r1c1<>");
  await user.press("Minimize");
  await user.sees("#logic-actions .mistake", "Mend the expect first");
  await page.locator("[name=expect]").fill("r1c1<>1");
  await user.sees("#conclusion", "proves r1c1<>1 as expected");
});

flow("Singles keep the logic and its title, and Apply keeps the title", async (user) => {
  await user.opens(`Logic(title: "Mine", position: "${MIDDLING}", truths: "1N2")`);
  await user.press("Singles");
  await user.press("Singles");
  await user.sees("#moves .mistake", "find nothing");
  await user.figures({ truths: 1 });
  await user.sees("#title", "Mine");
  await user.opens(`Logic(title: "Wing", position: "${X_WING_GRID}", truths: "1R25")`);
  await user.press("Apply");
  await user.figures({ truths: 0 });
  await user.sees("#title", "Wing");
});

flow("Apply is offered for a placement that eliminates nothing", async (user) => {
  await user.opens(`Logic(position: "${EASY}", truths: "5N5", links: "")`);
  await user.figures({ truths: 1, eliminations: 0 });
  await user.counts("[name=apply][aria-disabled=false]", 1);
  await user.press("Apply");
  await user.figures({ truths: 0 });
});

flow("the conclusion is in view, however long the verdict is", async (user, page) => {
  await user.example("double-jexocet");
  await user.sees("#conclusion", "The logic holds");
  const [box, conclusion] = await Promise.all(
    ["#verdict-text", "#conclusion"].map((id) => page.locator(id).boundingBox()),
  );
  assert.ok(await page.locator("#verdict-text").evaluate((it) => it.scrollHeight > it.clientHeight));
  assert.ok(conclusion.y >= box.y && conclusion.y + conclusion.height <= box.y + box.height);
});

flow("virtual sets are added, changed and removed one at a time", async (user, page) => {
  const doubleClick = (name) => page.getByRole("button", { name, exact: true }).dblclick({ delay: 60 });
  await user.opens(EASY);
  await user.tab("Logic");
  await user.field("Candidates").fill("4r1c3 2r1c3");
  await doubleClick("Add as a truth");
  await user.sees("#virtuals", "1V1");
  await user.counts("#virtuals li, #logic .mistake", 1);
  await user.field("Candidates").fill("1r1c3 2r1c4 4r1c6");
  await user.field("of at most").fill("2");
  await user.keys("Enter");
  await user.sees("#virtuals", "1v1");

  await user.press("Edit 1V1");
  await user.counts("#pointer .picked", 2);
  await user.field("Because").selectOption("guardians");
  await user.press("Save as a truth");
  await user.sees("#grounds .mistake", "Name the sets");
  await user.field("Because").selectOption("assumed");
  await user.field("Candidates").fill("1r1c3 2r1c3");
  await user.press("Save as a truth");
  await user.sees(".fails #conclusion", "no solution of the position meets what is assumed: 1V1");
  await user.counts("#virtuals li", 2);

  await doubleClick("Remove 1V1");
  await user.figures({ truths: 0 });
  assert.match(await user.copy("Link"), /&vl=2/);
});

flow("picks belong to their puzzle", async (user) => {
  await user.opens(EASY);
  await user.choose("Pick");
  await user.click("1r1c3");
  await user.counts("#pointer .picked", 1);
  await user.opens(MIDDLING);
  await user.counts("#pointer .picked", 0);
  await user.press("Undo");
  await user.counts("#pointer .picked", 1);
});

flow("the panels are a few presses of Tab from the grid", async (user, page) => {
  await user.example("fata-morgana");
  await page.locator("#board").focus();
  await user.keys("Tab", "ArrowRight", "Enter");
  await user.figures({ links: 15 });
  await user.keys("Tab", "Tab", "Tab", "Tab");
  await user.counts("#tab-logic:focus", 1);
});

flow("Pick sees the candidates that were typed, in any form", async (user) => {
  await user.opens(EASY);
  await user.tab("Logic");
  await user.field("Candidates").fill("124r1c3");
  await user.counts("#pointer .picked", 3);
  await user.choose("Pick");
  await user.click("2r1c3");
  await user.counts("#pointer .picked", 2);
});

flow("a digit's sets are added in several houses at once", async (user, page) => {
  await user.opens(FATA_MORGANA);
  await user.tab("Logic");
  await user.unfold("Add several sets at once");
  await user.field("Sets of").selectOption("C");
  for (const [group, numbers] of Object.entries({ Digits: "136", Columns: "258" })) {
    for (const name of numbers)
      await page.getByRole("group", { name: group }).getByRole("checkbox", { name }).check();
  }
  await user.press("Add as truths");
  await user.figures({ truths: 9 });
  await user.press("Undo");
  await user.figures({ truths: 0 });
});

flow("Shift and a click take a rectangle's four corners", async (user) => {
  await user.opens(X_WING_GRID);
  await user.choose("Cell");
  await user.click("1r2c1");
  await user.shiftClick("1r5c4");
  await user.figures({ truths: 4 });
  assert.equal(await user.page.locator("input[name=truths]").inputValue(), "25N14");

  await user.example("aur");
  const [, rows, columns] = /uniqueness of \d+r(\d\d)c(\d\d)/.exec(
    await user.page.locator("#virtuals").textContent(),
  );
  const own = await user.copy("RON");
  await user.tab("Logic");
  await user.press("Remove 1V1");
  await user.choose("Pick");
  await user.click(`5r${rows[0]}c${columns[0]}`);
  await user.shiftClick(`5r${rows[1]}c${columns[1]}`);
  await user.press("Add as a truth");
  assert.equal(await user.copy("RON"), own);
});
