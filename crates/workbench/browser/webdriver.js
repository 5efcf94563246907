// Firefox and WebKit, which Playwright drives only in builds of its own. A user of these can do what the
// main flows need.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import axe from "axe-core";
import { Builder, By, Key, Origin } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { onPath, runAxe } from "./driver.js";
import { server } from "./hosts.js";

const TIMEOUT = 40_000;

/** The grid's geometry. A script that Firefox's driver runs cannot see the page's modules, which have it. */
const host = await server();
const { centres, side } = await (await fetch(`${host.url}api/start`, { method: "POST" })).json();
await host.close();

async function startFirefox() {
  const options = new firefox.Options().addArguments("-headless").setBinary(onPath("firefox-esr", "firefox"));
  const service = new firefox.ServiceBuilder(process.env.GECKODRIVER ?? onPath("geckodriver"));
  const builder = new Builder().forBrowser("firefox").setFirefoxOptions(options).setFirefoxService(service);
  return { driver: await builder.build(), end() {} };
}

/** WebKitGTK has no headless mode, so it gets a display of its own. */
async function startWebKit() {
  const port = await findFreePort();
  const command = [
    "--auto-servernum",
    "-s",
    "-screen 0 1400x1000x24",
    onPath("WebKitWebDriver"),
    `--port=${port}`,
  ];
  const child = spawn(onPath("xvfb-run"), command, { detached: true, stdio: "ignore" });
  const url = `http://127.0.0.1:${port}`;
  await waitForServer(url, TIMEOUT);
  const driver = await new Builder()
    .usingServer(url)
    .withCapabilities({ browserName: "MiniBrowser" })
    .build();
  return { driver, end: () => process.kill(-child.pid) };
}

async function openTab(driver, address) {
  await driver.get(address);
  const user = new User(driver, address);
  await user.sees("#loading, footer:is(main:not([hidden]) + *)", "Manual");
  await driver.executeScript(() => {
    window.faults = [];
    addEventListener("error", ({ message }) => window.faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) => window.faults.push(String(reason)));
  });
  return user;
}

export async function launch(name) {
  const { driver, end } = await { Firefox: startFirefox, WebKit: startWebKit }[name]();
  return {
    async arrive(address, { viewport = { width: 1366, height: 900 } } = {}) {
      await driver.manage().window().setRect(viewport);
      await driver.get("about:blank");
      return openTab(driver, address);
    },
    async visit(address) {
      const user = await this.arrive(address);
      await user.press("Analyse");
      await user.sees("#solutions", /solution/);
      return user;
    },
    close: () => driver.quit().finally(end),
  };
}

class User {
  constructor(driver, address) {
    [this.driver, this.address] = [driver, address];
  }

  /** Another tab of the same browser, which takes this one's place. */
  async newTab() {
    await this.leave();
    const old = await this.driver.getWindowHandle();
    await this.driver.switchTo().newWindow("tab");
    const tab = await this.driver.getWindowHandle();
    await this.driver.switchTo().window(old);
    await this.driver.close();
    await this.driver.switchTo().window(tab);
    return openTab(this.driver, this.address);
  }

  evaluate(script, argument) {
    return this.driver.executeScript(script, argument);
  }

  accessibility() {
    return this.driver.executeScript(`${axe.source}; return (${runAxe})();`);
  }

  async leave() {
    assert.deepEqual(await this.driver.executeScript(() => window.faults ?? []), []);
  }

  /** Waits until what is read of the visible elements that match is as wanted. */
  async #until(selector, isWanted, wanted) {
    const read = (selector) =>
      [...document.querySelectorAll(selector)]
        .filter((it) => it.getClientRects().length > 0)
        .map((it) => it.textContent);
    for (const start = Date.now(); ; await pause(50)) {
      const texts = await this.driver.executeScript(read, selector);
      if (isWanted(texts)) return;
      assert.ok(Date.now() < start + TIMEOUT, `${selector} lacks ${wanted}: ${texts}`);
    }
  }

  sees(selector, text) {
    const has = (shown) => (text instanceof RegExp ? text.test(shown) : shown.includes(text));
    return this.#until(selector, (texts) => texts.some(has), text);
  }

  counts(selector, count) {
    return this.#until(selector, (texts) => texts.length === count, `${count} elements`);
  }

  find(selector) {
    return this.driver.findElement(By.css(selector));
  }

  async #button(selector, name) {
    const find = (selector, name) =>
      [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)].find(
        (it) =>
          it.getClientRects().length > 0 && (it.getAttribute("aria-label") ?? it.textContent.trim()) === name,
      );
    await (
      await this.driver.wait(() => this.driver.executeScript(find, selector, name), TIMEOUT, name)
    ).click();
  }

  press(name) {
    return this.#button("button:not([role])", name);
  }

  tab(name) {
    return this.#button("[role=tab]", name);
  }

  unfold(name) {
    return this.#button("summary", name);
  }

  type(text) {
    return this.driver.actions().sendKeys(text).perform();
  }

  async opens(text) {
    await this.tab("Open");
    await this.find("#open [name=text]").clear();
    await this.find("#open [name=text]").sendKeys(text);
    await this.press("Open");
    await this.counts("#open", 0);
  }

  async click(name) {
    const [digit, row, column] = name.match(/\d/g).map(Number);
    const corner = await this.evaluate(() =>
      document.querySelector("#board").getBoundingClientRect().toJSON(),
    );
    const [x, y] = centres[(row - 1) * 81 + (column - 1) * 9 + digit - 1].map(
      (at) => (at * corner.width) / side,
    );
    const point = { origin: Origin.VIEWPORT, x: Math.round(corner.x + x), y: Math.round(corner.y + y) };
    await this.driver.actions().move(point).click().perform();
  }

  /** Reads the clipboard as a person does, by pasting. */
  async copy(button) {
    await this.tab("Share");
    await this.press(button);
    await this.sees("#share-status", "Copied");
    await this.tab("Open");
    await this.find("#open [name=text]").clear();
    await this.find("#open [name=text]").sendKeys(Key.chord(Key.CONTROL, "v"));
    return this.driver.wait(() => this.find("#open [name=text]").getProperty("value"), TIMEOUT);
  }
}
