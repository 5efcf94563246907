// The flows of Play that run in all three browsers. Each starts as a newcomer on a phone.

import assert from "node:assert/strict";

export const PHONE = { viewport: { width: 390, height: 720 } };
/** Twenty-one cells are open. The true digit of r1c3 is 4. */
const PUZZLE = "53.678.126.2195.48.98342.678.9761.2342.853.917.3924.5696153.28.28.419.3534.286.79";

/** Presses the hint's button from level to level, and makes its move. `look` is called at each page. */
export async function takeHint(user, look = async () => {}) {
  await user.press("Hint");
  await user.counts("body.hinting", 1);
  for (let label = ""; !/^(Make the move|Fill in|Put it right)/.test(label);) {
    label = await user.evaluate(() => document.querySelector("#hint").textContent);
    await look(label);
    await user.press(label);
  }
  await user.counts("body.hinting", 0);
}

export function isSolved(user) {
  return user.evaluate(() => document.body.classList.contains("solved"));
}

/** Runs in the page: those of some elements that are not wholly in the window. */
export function outOfView(selectors) {
  return selectors.filter((selector) => {
    const { top, left, bottom, right, height } = document.querySelector(selector).getBoundingClientRect();
    return height === 0 || top < -1 || left < -1 || bottom > innerHeight + 1 || right > innerWidth + 1;
  });
}

export const GAMES = {
  async "a typed game has its mistake named, is finished by hints, and is there in a new tab"(user, host) {
    await user.press("New");
    await user.press("Type it in");
    await user.type(PUZZLE);
    await user.sees("#status", "one solution");
    await user.press("Done");
    await user.sees("#cell-name", "Row 1, column 3: empty");
    await user.press("9");
    await user.press("Notes");
    await user.click("5r2c2");
    await user.press("7");
    await user.sees("#cell-name", "Row 2, column 2: notes 7");

    const said = [];
    await takeHint(user, async () => {
      said.push(await user.evaluate(() => document.querySelector("#hint-text").textContent));
      assert.deepEqual(await user.evaluate(outOfView, ["#board", "#hint", "#hint-text"]), []);
      await user.counts("#highlights .hinted", 1);
    });
    assert.match(
      said.join("|"),
      /^The grid has 1 mistake.*Look again at r1c3.*\|.*the 9 entered there is wrong/,
    );
    while (!(await isSolved(user))) await takeHint(user);
    await user.sees("#status", "Solved");

    // Only the site can go on with no host.
    if (host.served) {
      await user.sees("#offline", "Works offline");
      host.close();
    }
    const next = await user.newTab();
    await next.sees("#status", "Solved");
    await next.press("Games");
    await next.counts("#game-list li", 2);
    return next;
  },

  async "a new puzzle, a lesson and a drill have nothing that axe objects to"(user) {
    const check = async (where) => assert.deepEqual(await user.accessibility(), [], where);
    await user.sees("h1", "Sudoku");
    await check("the front door");
    await user.press("New");
    await check("New");
    await user.press("Hard");
    await user.sees("#title", "Hard Sudoku");
    await user.press("Candidates");
    await takeHint(user, check);
    await user.press("Games");
    await check("Games");
    await user.press("Close");

    await user.press("Learn");
    await user.unfold("Pointing");
    await user.sees("#lessons", "Those cells all lie in");
    await check("Learn");
    await user.press("Try a drill: Pointing");
    await user.sees("#title", "Pointing drill");
    for (const label of ["Hint", "Which technique?", "Why does it work?", "Show the move"])
      await user.press(label);
    const move = await user.evaluate(() => document.querySelector("#hint-text").textContent);
    const [, digit, cell] = /Remove (\d) from (r\dc\d)/.exec(move);
    await user.click(`5${cell}`);
    await user.press(digit);
    await user.sees("#hint-text", /^Right/);
    await user.press("Another drill");
    await user.counts("body.hinting", 0);
    await user.press("Back to my game");
    await user.sees("#title", "Hard Sudoku");

    await user.press("Analyse");
    for (const name of ["Open", "Rules", "Logic", "Search", "Explain", "Path", "Share"]) {
      await user.tab(name);
      await check(name);
    }
    await user.evaluate(() => void document.querySelector("#side").append(document.createElement("button")));
    assert.match(String(await user.accessibility()), /button-name/);
    return user;
  },
};
