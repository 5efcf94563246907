// The workbench, and a page that `--html` wrote, on a phone.

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { outOfView } from "../games.js";
import { EASY, MIDDLING, X_WING_GRID, flow, run } from "./support.js";

flow(
  "it fits a narrow window, in dark and in light",
  async (user, page) => {
    await user.example("fata-morgana");
    await user.figures({ eliminations: 2 });
    for (const name of ["Open", "Rules", "Logic", "Search", "Explain", "Path", "Share"]) {
      await user.tab(name);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
    }
    const red = () =>
      page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)));
    const dark = await page.locator("#picture").innerHTML();
    assert.ok((await red()) < 50);
    await user.field("Theme").selectOption("light");
    await page.waitForFunction((dark) => document.querySelector("#picture").innerHTML !== dark, dark);
    assert.ok((await red()) > 200);
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
);

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Runs in the page: the least size in pixels of the text in its pictures. */
function smallestText() {
  const texts = [...document.querySelectorAll(":is(#picture, figure) text")].filter(
    (text) => text.getBoundingClientRect().width,
  );
  const size = (text) =>
    (parseFloat(getComputedStyle(text).fontSize) * text.getBoundingClientRect().height) /
    text.getBBox().height;
  return Math.min(...texts.map(size));
}

flow(
  "a finger types givens and builds a logic, with buttons of its size",
  async (user, page) => {
    for (const key of ["5", "Skip", "5"]) await user.press(key);
    await user.counts("#pointer .clash", 2);
    await user.press("Erase");
    await user.counts("#pointer .clash", 0);

    await user.opens(X_WING_GRID);
    await user.choose("Truth");
    await user.tap("2r2c1");
    await user.press("1");
    await user.figures({ truths: 1 });
    await user.press("Zoom");
    await user.tap("1r5c1");
    await user.figures({ truths: 2, eliminations: 14 });
    await user.press("Zoom");
    assert.ok((await page.evaluate(smallestText)) >= 9);

    for (const name of ["Open", "Logic", "Search", "Explain", "Path", "Share"]) {
      await user.tab(name);
      const small = await page
        .locator(":is(button, select, summary, .choice label):visible")
        .evaluateAll((all) =>
          all.filter((it) => it.offsetHeight < 44 || it.offsetWidth < 40).map((it) => it.textContent),
        );
      assert.deepEqual(small, [], name);
    }
  },
  PHONE,
);

flow(
  "with Zoom on, the view follows the cursor, and a tap places no digit",
  async (user) => {
    await user.opens(EASY);
    const before = await user.copy("Link");
    await user.choose("Place");
    await user.press("Zoom");
    await user.tap("1r1c3");
    await user.keys("ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft");
    await user.sees("#cursor", "r9c8");
    assert.deepEqual(await user.evaluate(outOfView, ["#pointer .cell"]), []);
    assert.equal(await user.copy("Link"), before);
  },
  PHONE,
);

flow(
  "a result that is tapped has its picture and its verdict in view",
  async (user, page) => {
    await user.opens(MIDDLING);
    await user.press("Search");
    await user.sees("#search-summary", "false candidates");
    await page.locator("#logics button").nth(8).tap();
    await user.sees("#trial", "The logic holds");
    assert.deepEqual(await user.evaluate(outOfView, ["#board", "#trial"]), []);
    await user.press("Next row");
    await user.counts("#logics li:nth-child(10) [aria-current=true]", 1);
  },
  PHONE,
);

flow(
  "a report can be read, and stepped through",
  async (user, page) => {
    const folder = await mkdtemp(join(tmpdir(), "truthlink-"));
    run("solve", MIDDLING, "--html", join(folder, "path.html"));
    await page.goto("about:blank");
    await page.setContent(await readFile(join(folder, "path.html"), "utf8"));
    await rm(folder, { recursive: true });
    assert.ok((await page.evaluate(smallestText)) >= 9);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    for (const [from, link, to] of [
      ["logic-1", "Next", "logic-2"],
      ["logic-2", "Previous", "logic-1"],
      ["logic-1", "Top", "top"],
    ]) {
      await page.locator(`#${from}`).getByRole("link", { name: link }).click();
      await user.counts(`#${to}:target`, 1);
    }
    await user.field("Large pictures").check();
    assert.ok((await page.evaluate(smallestText)) >= 11);
  },
  PHONE,
);
