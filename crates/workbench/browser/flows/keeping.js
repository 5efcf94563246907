// The games and logics that the browser keeps.

import assert from "node:assert/strict";
import { EASY, MIDDLING, arrive, game } from "./support.js";

/** This text must never change: it stands for the games that users have kept and exported. */
const VERSION_1 = {
  version: 1,
  address:
    "v=1&l=auto&title=Kept&n=27r2c3&x=4r2c3&a=0&p=QQQEIIAiRACqGBELCCQgBCBCQBUAQQDMAODKADUASAAGAMAKBdQgBKSAATETFQQgBJFYEaQEQIASEySAAQQEFQESQBRAAREVEQQCAJGYEYQgEFQgFVBUAUBAQCSAAIAGDCBGQIQBUAAkAEQQAHAbAXA2SAAiAtRAUA",
  time: "2027-01-01T09:00:00.000Z",
  mode: "play",
  typing: false,
  title: "Kept",
  summary: "31 of 81 digits",
};

async function enter(user, cell, digit) {
  await user.click(`5${cell}`);
  await user.keys(digit);
  await user.sees("#cell-name", `: ${digit}`);
}

async function imports(user, text) {
  const file = { name: "games.json", mimeType: "application/json", buffer: Buffer.from(text) };
  await user.page.locator("[type=file]").setInputFiles(file);
}

async function exported(user) {
  const [download] = await Promise.all([user.page.waitForEvent("download"), user.press("Export all")]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}

game("a game of version 1 opens whole", async (user) => {
  await user.evaluate((game) => {
    localStorage.clear();
    localStorage.setItem("truthlink game 1-2", JSON.stringify(game));
    localStorage.setItem("truthlink game 3-4", JSON.stringify({ ...game, version: 99 }));
  }, VERSION_1);
  const next = await user.newTab();
  await next.sees("#title", "Kept");
  await next.click("5r1c3");
  await next.keys("Backspace", "ArrowDown");
  await next.sees("#cell-name", /notes 2 7$/);
  await next.press("Candidates");
  await next.counts("#show-all[aria-pressed=true]", 1);
  await next.sees("#cell-name", /notes 2 7$/);
  await next.press("Games");
  await next.sees("#game-list", "later version");
  assert.equal(JSON.parse(await exported(next)).games[1].version, 99);
});

game("two tabs on one game lose no move", async (user) => {
  await user.plays(EASY);
  const other = await user.newTab();
  await enter(user, "r1c3", "4");
  await enter(other, "r1c4", "6");
  await other.sees("#unsaved", "goes on with a copy");
  await enter(user, "r2c2", "7");
  await user.press("Games");
  await user.counts("#game-list li", 3);
  for (const progress of ["31 of 81", "32 of 81"]) await user.sees("#game-list", progress);
});

game("the page reopens on a logic, or on givens that are half typed", async (user) => {
  await user.plays(`Logic(title: "Mine", position: "${MIDDLING}", truths: "1N2")`);
  const next = await user.newTab();
  await next.figures({ truths: 1 });
  await next.press("New");
  await next.type("123");
  await next.press("Play");
  await next.sees("#cell-name", "column 4");
  const last = await next.newTab();
  await last.counts("#done:not([hidden])", 1);
  await last.press("Games");
  await last.page.getByRole("button", { name: /^Mine Truths 1N2/ }).click();
  await last.figures({ truths: 1 });
});

game("the list is renamed, copied, deleted from, exported and imported", async (user) => {
  await user.plays(EASY);
  await user.press("Games");
  await user.field("Title of the one").fill("<b>Monday</b>");
  await user.press("Rename");
  await user.sees("#game-list", "<b>Monday</b>");
  await user.press("Keep a copy");
  await user.counts("#game-list li", 3);
  await user.press("Delete Easy Sudoku");
  await user.counts("#game-list li", 2);
  await user.press("Put it back");
  await user.counts("#game-list li", 3);
  const file = JSON.parse(await exported(user));

  const other = await arrive();
  await other.press("Games");
  file.games.push(VERSION_1, { ...VERSION_1, address: "v=1&p=short" });
  await imports(other, `\uFEFF${JSON.stringify(file)}`);
  await other.sees(
    "#list-status",
    /Added 3 of 5\. The list had 1 already\.\s+Number 5 was left out: .*cut short/,
  );
  await other.counts("#game-list li", 4);
  for (const [text, cause] of [
    ["{", "not JSON"],
    ["[]", "not an export"],
    [JSON.stringify({ ...file, version: 2 }), "later version"],
  ]) {
    await imports(other, text);
    await other.sees("#list-form .mistake", cause);
  }
  await other.leave();
});

game("storage that is full is said, and the address and an export keep the game", async (user, page) => {
  await user.evaluate(() => {
    for (let [size, count] = [2 ** 22, 0]; size >= 1;) {
      try {
        localStorage.setItem(String(count++), "x".repeat(size));
      } catch {
        size = Math.floor(size / 2);
      }
    }
  });
  await user.plays(EASY);
  await user.sees("#unsaved", "not saved: the browser's storage is full");
  await page.waitForURL(/#v=1/);
  await user.press("Games");
  assert.match(await exported(user), /30 of 81/);
  await user.press("Delete Easy Sudoku");
  await user.counts("#unsaved:empty", 1);
});

game("storage that is refused is said, and the game goes on", async (user, page) => {
  await page.context().addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  const next = await user.newTab();
  await next.sees("#unsaved", "does not let this page store");
  await next.plays(EASY);
  await enter(next, "r1c3", "4");
  await next.press("Hint");
  await next.sees("#hint-text", "Look at");
});
