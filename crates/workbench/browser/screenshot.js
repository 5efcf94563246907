// The docs' pictures of the page, in the folder that is named: a step of Fata Morgana's exocet, and a hint in a game.

import { join } from "node:path";
import { launch } from "./driver.js";
import { PHONE } from "./games.js";
import { server } from "./hosts.js";

const EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

const [host, browser] = [await server(), await launch()];
const analyst = await browser.visit(host.url, { viewport: { width: 1280, height: 800 } });
await analyst.example("fata-morgana");
await analyst.tab("Explain");
await analyst.sees("#passage", "The base is");
await analyst.page.screenshot({ path: join(process.argv[2], "workbench.png") });

const player = await browser.arrive(host.url, { ...PHONE, hasTouch: true, isMobile: true });
await player.plays(EASY);
await player.tap("5r5c5");
for (const label of ["5", "Hint", "Which technique?", "Why does it work?"]) await player.press(label);
await player.page.screenshot({ path: join(process.argv[2], "play.png") });

await Promise.all([analyst.leave(), player.leave()]);
await Promise.all([browser.close(), host.close()]);
