// The main flows in Firefox and WebKit.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { FATA_MORGANA } from "./driver.js";
import { GAMES, PHONE } from "./games.js";
import { server, site } from "./hosts.js";
import { launch } from "./webdriver.js";

const FLOWS = {
  async "paste Fata Morgana, search, step through its exocet, and post it"(user) {
    await user.opens(FATA_MORGANA);
    await user.press("Search");
    await user.sees("#search-summary", "187 false candidates");
    await user.click("2r4c2");
    await user.sees("#verdict-text", "Exocet");
    await user.tab("Explain");
    await user.sees("#passage", "The base is r5c4 and r5c6");
    await user.press("Next");
    await user.sees("#passage", "So r4c2 is not 2 or 4");
    assert.match(await user.copy("Xsudo text"), /11 Truths/);
    assert.match(await user.copy("RON"), /^Logic\(/);
  },

  async "a search answers clicks, and is stopped"(user) {
    await user.opens(FATA_MORGANA);
    await user.find("[name=mode] [value=all]").click();
    await user.find("#search summary").click();
    await user.find("#search [name=time_limit]").sendKeys("9999");
    await user.press("Search");
    await user.sees("#logics", "raw rank");
    await user.click("7r5c1");
    await user.type("N");
    await user.sees("#figure-truths", /^1$/);
    await user.press("Stop");
    await user.sees("#search-summary", "The search was cut short");
  },

  async "a puzzle is typed twice at full speed, and outlasts a reload"(user) {
    for (const givens of ["1".repeat(81), FATA_MORGANA]) {
      await user.press("New");
      await user.sees("#conclusion", "Type the puzzle's givens");
      await user.type(givens);
      await user.sees("#solutions", givens === FATA_MORGANA ? "One solution" : "No solution");
    }
    await user.leave();
    await user.driver.navigate().refresh();
    await user.sees("#solutions", "One solution");
  },
};

for (const name of ["Firefox", "WebKit"]) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch(name)));
    after(() => browser.close());
    for (const start of [site, server]) {
      for (const [title, steps] of Object.entries(GAMES)) {
        test(`${start.name}: ${title}`, async (context) => {
          const host = await start();
          context.after(host.close);
          await (await steps(await browser.arrive(host.url, PHONE), host)).leave();
        });
      }
      for (const [title, steps] of Object.entries(FLOWS)) {
        test(`${start.name}: ${title}`, async (context) => {
          const host = await start();
          context.after(host.close);
          const user = await browser.visit(host.url);
          await steps(user);
          await user.leave();
        });
      }
    }
  });
}
