// The Search panel.

import assert from "node:assert/strict";
import { EASY, FATA_MORGANA, MIDDLING, eliminated, flow, run, verify } from "./support.js";

flow("paste Fata Morgana, search, step through the exocet, and post it", async (user, page) => {
  await user.opens(FATA_MORGANA);
  await user.press("Search");
  await user.sees("#search-summary", "187 false candidates");
  const { targets } = JSON.parse(run("search", FATA_MORGANA, "--json"));
  await user.counts("#shades rect", targets.filter(({ logic }) => logic !== null).length);
  await user.field("Mark the other false").check();
  await user.counts("#shades rect", 187);
  await user.counts('#shades .shade-3[data-candidate="2r4c2"]', 1);
  await user.click("2r4c2");
  await user.figures({ truths: 11, links: 14, rank: 3, permutations: 96, eliminations: 2 });
  await user.sees("#verdict-text", "Exocet");

  await user.tab("Explain");
  await user.sees("#passage", "The base is r5c4 and r5c6");
  await user.counts("#picture [data-role]", 4);
  await user.press("Next");
  await user.sees("#passage", "So r4c2 is not 2 or 4");
  await user.counts("#picture [data-eliminated]", 2);

  await user.choose("By rank");
  await user.sees("#passage", "10 cases cover");
  const states = new Set();
  for (let number = 1; number <= 3; number++) {
    await user.press("Next");
    await user.sees("#passage h2", `case ${number} of 3`);
    const marks = await page.locator("#picture [data-occupied], #picture [data-unoccupied]").all();
    assert.ok(marks.length > 0 && (await page.locator("#picture [data-faded]").count()) > 0);
    states.add(String(await Promise.all(marks.map((mark) => mark.getAttribute("data-occupied")))));
  }
  assert.equal(states.size, 3);
  await user.keys("]");
  await user.sees("#passage", "in every possible case");

  const report = verify(await user.copy("Xsudo text"));
  assert.deepEqual([report.holds, eliminated(report)], [true, ["r4c2<>2", "r4c2<>4"]]);
  await user.counts("#picture [data-faded]", 0);
});

flow("results arrive while a search runs, and it can be stopped", async (user, page) => {
  await user.opens(FATA_MORGANA);
  await user.field("How far").selectOption("all");
  await page.locator("#search summary").click();
  await user.field("Time limit").fill("9999");
  await user.press("Search");
  await page.locator("#logics button").first().click();
  await user.sees("#verdict-text", "Elimination");
  await user.sees("#search-summary", "Searching");
  assert.ok((await page.locator("#shades rect").count()) > 0);
  await user.press("Stop");
  await user.sees("#search-summary", "cut short");
});

flow("a search takes chosen truths, and finds one-step solutions", async (user, page) => {
  await user.opens(FATA_MORGANA);
  await user.choose("Cell");
  await user.click("1r5c4", "1r5c6");
  await user.figures({ truths: 2 });
  await page.locator("#search summary").click();
  await user.press("With the truths on the grid");
  await user.field("Targets").fill("2r4c2");
  await user.press("Search");
  await user.sees("#search-summary", "1 logic for 1 target");
  await user.sees("#logics", "136C258 5N46");

  await user.opens(MIDDLING);
  await page.locator("#search summary").click();
  await user.press("Reset");
  await user.field("First apply").selectOption("basics");
  await user.field("One-step").selectOption("singles");
  await user.press("Search");
  await user.sees("#search-summary", "after which singles finish");
  await user.counts("#logics li", parseInt(await page.locator("#search-summary").textContent()));
  await page.locator("#logics button").first().click();
  await user.press("Apply");
  await user.press("Singles");
  await user.sees("#search-summary", "earlier position");
  await user.counts("#shades rect", 0);
  assert.doesNotMatch(await user.copy("Grid"), /\d\d/);
});

flow("a click on a set is answered during a search, and a typo does not end it", async (user) => {
  await user.opens(FATA_MORGANA);
  await user.searchesForEver();
  await user.choose("Cell");
  await user.click("1r5c4");
  await user.figures({ truths: 1 });
  for (const [typo, cause] of [
    ["r4", "r4"],
    ["3r1c9", "in a solution"],
  ]) {
    await user.options({ Targets: typo });
    await user.press("Search");
    await user.sees("#search-form .mistake", cause);
  }
  await user.sees("#search-summary", "Searching");
  await user.keys("Escape");
  await user.sees("#search-summary", "The search was cut short");
});

flow("a true digit is never marked as false", async (user, page) => {
  await user.opens(EASY);
  await user.options({ Targets: "r5c5=5" });
  await user.press("Search");
  await user.counts('#shades .placed[data-candidate="5r5c5"]', 1);
  assert.doesNotMatch(await page.locator("#shade-key").textContent(), /false/);

  await user.opens(MIDDLING);
  await user.options({ Targets: "", "First apply": "basics", "One-step": "singles" });
  await user.field("How far").selectOption("max_truths");
  await page.locator("#max-truths input").fill("3");
  await user.press("Search");
  await user.sees("#search-summary", "2 placements would each");
  await user.counts("#shades rect, #unserved:not([hidden])", 0);
});

flow("trying results is one step of Undo, and First apply keeps the logic", async (user, page) => {
  await user.opens(`Logic(title: "Mine", position: "${MIDDLING}", truths: "1N2")`);
  const own = await user.copy("Link");
  await user.tab("Search");
  await user.options({ "First apply": "singles" });
  await user.press("Search");
  await user.sees("#search-summary", "false candidates");
  await user.sees("#trial", "The position that was searched");
  await user.figures({ truths: 1 });
  await page.locator("#logics button").first().click();
  await user.keys("]", "]");
  await user.counts("#logics li:nth-child(3) [aria-current=true]", 1);
  await user.sees("#title", "Mine");
  await user.press("Undo");
  assert.equal(await user.copy("Link"), own);

  await user.press("Redo");
  await user.tab("Search");
  await user.options({ "First apply": "" });
  await user.press("Search");
  await user.counts("#trial:not([hidden])", 0);
  await user.sees("#search-summary", "false candidates");
  assert.equal(await user.copy("Link"), own);
});

flow("another puzzle ends the search, and nothing of the last one is said", async (user, page) => {
  await user.opens(EASY.replace("53.", "531"));
  await user.press("Search");
  await user.sees("#search-summary", "no solution");
  await user.opens(FATA_MORGANA);
  await user.counts("#search-summary:empty", 1);
  await user.searchesForEver();
  await user.opens(MIDDLING);
  await user.counts("#search-summary:empty, #search [name=stop]:disabled", 2);
  await user.counts("#logics li, #shades rect", 0);
  await user.press("Undo");
  await user.sees("#search-summary", "cut short");
  assert.ok((await page.locator("#logics li").count()) > 0);
});

flow("a one-step solution that repeats a listed one has no row", async (user, page) => {
  await user.opens(EASY);
  await user.options({ "One-step": "singles" });
  await user.press("Search");
  await user.sees("#search-summary", "Not listed");
  await user.counts("#logics li", parseInt(await page.locator("#search-summary").textContent()));
});
