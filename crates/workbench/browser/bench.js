// The benchmark of the static site: what its first hint downloads, and its search beside the native one.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { launch } from "./driver.js";
import { bytesServed, searchInPage } from "./engine.js";
import { BINARY, site } from "./hosts.js";

const RUNS = 5;
const EXAMPLES = ["fata-morgana", "golden-nugget", "easter-monster", "platinum-blonde"];
const MODES = [
  ["default", {}, []],
  ["to 12 truths", { max_truths: 12 }, ["--max-truths", "12"]],
];

const run = (...words) => execFileSync(BINARY, words, { maxBuffer: 2 ** 26 }).toString();
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

const [host, browser] = [await site(), await launch()];
const user = await browser.arrive(host.url);
await user.press("Hint");
await user.sees("#hint-text", "Look at");
await user.sees("#offline", "Works offline");
console.log(`\nThe site's first hint, and all else that it needs: ${bytesServed(host)} bytes compressed\n`);

const examples = EXAMPLES.map((name) => JSON.parse(run("examples", name, "--json")).position);
const generated = readFileSync(process.argv[2], "utf8").trim().split("\n");
console.log("| Search | Native, one thread | Chromium | Ratio |\n|---|---|---|---|");
for (const [group, puzzles] of Object.entries({ hardest: examples, generated })) {
  for (const [mode, fields, flags] of MODES) {
    let [native, inBrowser] = [0, 0];
    for (const puzzle of puzzles) {
      const times = [[], []];
      for (let count = 0; count < RUNS; count++) {
        const start = performance.now();
        run("search", puzzle, "--threads", "1", ...flags);
        times[0].push(performance.now() - start);
        times[1].push((await searchInPage(user.page, puzzle, fields)).time);
      }
      native += median(times[0]) / 1000;
      inBrowser += median(times[1]) / 1000;
    }
    const figures = `${native.toFixed(2)} s | ${inBrowser.toFixed(2)} s | ${(inBrowser / native).toFixed(2)}`;
    console.log(`| ${puzzles.length} ${group}, ${mode} | ${figures} |`);
  }
}
await user.leave();
await Promise.all([browser.close(), host.close()]);
