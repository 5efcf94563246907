// Starts Chromium, and uses the page as a person would: by what it shows.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const FATA_MORGANA =
  "........3..1..56...9..4..7......9.5.7...5...8.5.4.2....8..2..9...35..1..6........";

const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"].map(
  (what) => `--disable-${what}`,
);

export function onPath(...names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  return paths.find((path) => existsSync(path)) ?? assert.fail(`install ${names[0]}`);
}

/** Runs in the page: where a candidate such as 2r4c2 is, from the grid's corner. */
async function offsetOf(name) {
  const { start, board } = await import(new URL("board.js", location.href));
  const [digit, row, column] = name.match(/\d/g).map(Number);
  const centre = start.centres[(row - 1) * 81 + (column - 1) * 9 + digit - 1];
  const { x: corner, width } = board.querySelector("svg").viewBox.baseVal;
  const [x, y] = centre.map((at) => ((at - corner) * board.clientWidth) / width);
  return { x, y };
}

/** Runs in the page, after axe itself. */
export async function runAxe() {
  const { violations } = await window.axe.run();
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`);
}

export function startChromium() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args: QUIET });
}

async function openTab(context, address) {
  const user = new User(await context.newPage(), address);
  await user.page.goto(address);
  await user.counts("main:not([hidden]), #loading button:not([hidden])", 1);
  return user;
}

export async function launch() {
  const browser = await startChromium();
  return {
    /** Arrives as a newcomer does. */
    async arrive(address, options = {}) {
      const permissions = ["clipboard-read", "clipboard-write"];
      const context = await browser.newContext({
        viewport: { width: 1366, height: 768 },
        permissions,
        ...options,
      });
      return openTab(context, address);
    },
    /** Goes on to Analyse: with a link's sheet, or else with an empty grid. */
    async visit(address, options) {
      const user = await this.arrive(address, options);
      if (await user.page.locator("body[data-mode=play]").count()) await user.press("Analyse");
      if (!address.includes("#")) await user.press("New");
      await user.sees("#solutions", address.includes("#") ? /solution/ : "Several solutions");
      return user;
    },
    close: () => browser.close(),
  };
}

class User {
  /** Script errors, breaches of the content policy, and requests to anywhere but the host. */
  faults = [];

  constructor(page, address) {
    const url = address.replace(/(index\.html)?(#.*)?$/, "");
    [this.page, this.address] = [page, address];
    page.setDefaultTimeout(30_000);
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("console", (note) => /Security Policy/.test(note.text()) && this.faults.push(note.text()));
    page.on(
      "request",
      (request) =>
        request.url().includes(url) || /^(data|blob):/.test(request.url()) || this.faults.push(request.url()),
    );
  }

  async leave() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }

  /** Another tab of the same browser, at the address that this one came by. */
  async newTab() {
    return Object.assign(await openTab(this.page.context(), this.address), { faults: this.faults });
  }

  evaluate(script, argument) {
    return this.page.evaluate(script, argument);
  }

  type(text) {
    return this.page.keyboard.type(text);
  }

  /** Waits until an element shows a text. */
  async sees(selector, text) {
    const all = this.page.locator(selector);
    await all
      .filter({ hasText: text })
      .first()
      .waitFor()
      .catch(async () => assert.fail(`${selector} lacks ${text}: ${await all.allTextContents()}`));
  }

  /** The faults that axe finds in what is on show. */
  async accessibility() {
    return this.page.evaluate(`${axe.source}; (${runAxe})()`);
  }

  /** Waits until so many elements match. */
  async counts(selector, count) {
    await this.page
      .waitForFunction(
        ([selector, count]) => document.querySelectorAll(selector).length === count,
        [selector, count],
      )
      .catch(async () =>
        assert.fail(`${await this.page.locator(selector).count()} of ${selector}, not ${count}`),
      );
  }

  async figures(expected) {
    for (const [name, figure] of Object.entries(expected))
      await this.sees(`#figure-${name}`, new RegExp(`^${figure}$`));
  }

  field(label) {
    return this.page.getByLabel(label).and(this.page.locator(":not(progress):visible"));
  }

  text(name) {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  tab(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  unfold(name) {
    return this.page.locator("summary").getByText(name, { exact: true }).click();
  }

  async choose(...names) {
    for (const name of names) await this.page.getByRole("radio", { name, exact: true }).click();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async paste(text) {
    await this.tab("Open");
    await this.field("Paste a position").fill(text);
    await this.press("Open");
  }

  async opens(text) {
    await this.paste(text);
    await this.page.locator("#open").waitFor({ state: "hidden" });
  }

  /** Pastes a puzzle in Play. */
  async plays(text) {
    await this.press("New");
    await this.field("Or paste its digits").fill(text);
    await this.press("Open");
    await this.counts("dialog[open]", 0);
  }

  async example(name) {
    await this.tab("Open");
    await this.field("pick an example").selectOption(name);
    await this.press("Open the example");
    await this.page.locator("#logic").waitFor();
  }

  /** Clicks candidates such as 2r4c2 on the grid. */
  async click(...names) {
    for (const name of names) {
      await this.page.locator("#board").click({ position: await this.page.evaluate(offsetOf, name) });
    }
  }

  async shiftClick(name) {
    await this.page.keyboard.down("Shift");
    await this.click(name);
    await this.page.keyboard.up("Shift");
  }

  async drag(from, to) {
    const board = this.page.locator("#board");
    await board.hover({ position: await this.page.evaluate(offsetOf, from) });
    await this.page.mouse.down();
    const [corner, { x, y }] = [await board.boundingBox(), await this.page.evaluate(offsetOf, to)];
    await this.page.mouse.move(corner.x + x, corner.y + y, { steps: 40 });
    await this.page.mouse.up();
  }

  async tap(name) {
    await this.page.locator("#board").tap({ position: await this.page.evaluate(offsetOf, name) });
  }

  /** Opens a panel's options, and fills in some of them by their labels. */
  async options(fields) {
    const options = this.page.locator("[role=tabpanel]:visible details");
    if ((await options.getAttribute("open")) === null) await options.locator("summary").click();
    for (const [label, value] of Object.entries(fields)) {
      const field = this.field(label);
      await ((await field.evaluate(({ tagName }) => tagName)) === "SELECT"
        ? field.selectOption(value)
        : field.fill(value));
    }
  }

  /** Starts a search that will not end by itself, and waits for its first logic. */
  async searchesForEver() {
    await this.field("How far").selectOption("all");
    await this.options({ "Time limit": "9999" });
    await this.press("Search");
    await this.page.locator("#logics button").first().waitFor();
  }

  async copy(button) {
    await this.tab("Share");
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press(button);
    await this.sees("#share-status", "Copied");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async save(button) {
    await this.tab("Share");
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    const bytes = Buffer.concat(await (await download.createReadStream()).toArray());
    return { name: download.suggestedFilename(), bytes };
  }
}
