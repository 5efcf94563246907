// The benchmark of a click: for every set of every example, the time from a click on the grid that
// takes the set away, and from one that puts it back, until the frame after the new verdict.

import { launch } from "./driver.js";

/** Runs in the page, so that the driver's own delays are not counted. */
async function timeClicks() {
  const { start, board } = await import("./board.js");
  const { now, on } = await import("./sheet.js");
  const { setName } = await import("./names.js");
  let judged = () => {};
  on("verdict", () => judged());
  const times = [];
  for (const name of now.verdict.sets) {
    const isTruth = name === name.toUpperCase();
    const candidate = [...now.sheet.candidates].findIndex(
      (mark, at) => mark !== "." && setName(at, name[1]) === name,
    );
    document.querySelector(`[name=tool][value=${isTruth ? "truth" : "link"}]`).checked = true;
    document.querySelector(`[name=kind][value=${name[1].toUpperCase()}]`).checked = true;
    const { left, top, width } = board.getBoundingClientRect();
    const [x, y] = start.centres[candidate].map((at) => (at * width) / start.side);
    for (const isBack of [false, true]) {
      // With no pause, a click would wait for the last one's frame to be painted, as no person's does.
      await new Promise((resolve) => setTimeout(resolve, 100));
      const before = performance.now();
      await new Promise((resolve) => {
        judged = () => requestAnimationFrame(() => setTimeout(resolve));
        board.dispatchEvent(new MouseEvent("click", { clientX: left + x, clientY: top + y }));
      });
      times.push({ name, time: performance.now() - before });
      if (now.verdict.sets.includes(name) !== isBack) throw new Error(`the click missed ${name}`);
    }
  }
  return times;
}

const workbench = await launch();
const user = await workbench.visit();
const examples = await user.page
  .locator("[name=example] option")
  .evaluateAll((all) => all.map(({ value }) => value));
const clicks = [];
for (const example of examples) {
  await user.example(example);
  await user.sees("#verdict-text", "holds");
  clicks.push(...(await user.page.evaluate(timeClicks)).map((click) => ({ example, ...click })));
}
await user.leave();
await workbench.close();

clicks.sort((a, b) => a.time - b.time);
const at = (share) => clicks[Math.floor(share * (clicks.length - 1))].time.toFixed(0);
console.log(`${clicks.length} clicks on ${examples.length} examples`);
console.log(`median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms, slowest ${at(1)} ms`);
for (const { example, name, time } of clicks.slice(-5).reverse())
  console.log(`${time.toFixed(0)} ms: ${name} of ${example}`);
