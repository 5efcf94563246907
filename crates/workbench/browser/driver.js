// Starts the server and Chromium, and uses the page as a person would: by what it shows.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const BINARY = process.env.TRUTHLINK;
export const FATA_MORGANA =
  "........3..1..56...9..4..7......9.5.7...5...8.5.4.2....8..2..9...35..1..6........";

const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"].map(
  (what) => `--disable-${what}`,
);

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  assert.ok(found, "install Chromium, or give its path in CHROMIUM");
  return found;
}

export async function launch() {
  assert.ok(BINARY, "TRUTHLINK names the binary; `cargo xtask browser` sets it");
  const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });
  const server = spawn(BINARY, ["serve", "--port", "0", "--no-open"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => server.kill());
  const [line] = await once(createInterface(server.stdout), "line");
  const url = line.match(/http:\S+/)[0];
  return {
    url,
    server,
    async visit(address = url, options = {}) {
      const permissions = ["clipboard-read", "clipboard-write"];
      const context = await browser.newContext({
        viewport: { width: 1366, height: 768 },
        permissions,
        ...options,
      });
      const user = new User(await context.newPage(), url);
      await user.page.goto(address);
      await user.sees("#solutions", /solution/);
      return user;
    },
    async close() {
      await browser.close();
      server.kill();
    },
  };
}

class User {
  /** Script errors, breaches of the content policy, and requests to anywhere but the server. */
  faults = [];

  constructor(page, url) {
    this.page = page;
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

  /** Waits until an element shows a text. */
  async sees(selector, text) {
    const all = this.page.locator(selector);
    await all
      .filter({ hasText: text })
      .first()
      .waitFor()
      .catch(async () => assert.fail(`${selector} lacks ${text}: ${await all.allTextContents()}`));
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
    return this.page.getByLabel(label).filter({ visible: true });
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

  async choose(...names) {
    for (const name of names) await this.page.getByRole("radio", { name }).click();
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

  async example(name) {
    await this.tab("Open");
    await this.field("pick an example").selectOption(name);
    await this.press("Open the example");
    await this.page.locator("#logic").waitFor();
  }

  /** Clicks candidates such as 2r4c2 on the grid. */
  async click(...names) {
    for (const name of names) {
      const [digit, row, column] = name.match(/\d/g).map(Number);
      const position = await this.page.evaluate(
        async (candidate) => {
          const { start, board } = await import("./board.js");
          const [x, y] = start.centres[candidate].map((at) => (at * board.clientWidth) / start.side);
          return { x, y };
        },
        (row - 1) * 81 + (column - 1) * 9 + digit - 1,
      );
      await this.page.locator("#board").click({ position });
    }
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
