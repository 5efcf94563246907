// Links, texts and pictures.

import assert from "node:assert/strict";
import { X_WING_GRID, arrive, flow, run, verify, visit } from "./support.js";

flow("the address outlasts a reload, and opens for another user", async (user, page) => {
  await user.example("fata-morgana-aur");
  await user.figures({ permutations: 1088 });
  await user.press("Clear");
  await user.figures({ truths: 0 });
  await page.reload();
  await user.figures({ truths: 0 });
  await user.press("Undo");
  await user.figures({ permutations: 1088 });
  const link = await user.copy("Link");
  // The address follows the sheet after a short pause.
  await page.waitForURL((address) => address.href === link);
  const other = await visit(link);
  assert.equal(await other.copy("RON"), await user.copy("RON"));
  await other.leave();

  const damaged = await arrive(link.slice(0, 100));
  await damaged.sees("#notice", "cut short");
  await damaged.leave();
});

flow("Open says what it did not read, until the next edit", async (user) => {
  await user.opens(`${X_WING_GRID}\n1r25\\c14 => r1c1<>1\nSo r9c9 is <b>8</b>.`);
  await user.figures({ truths: 2 });
  await user.sees("#opened", "line 3 was not read: `So r9c9 is <b>8</b>.`");
  await user.press("Clear");
  await user.counts("#opened:not([hidden])", 0);
});

flow("a pasted title stays text, in the page and in its pictures", async (user, page) => {
  const title = "</text><img src=x onerror=alert(1)> & co";
  await user.opens(`Logic(title: "${title}", position: "${X_WING_GRID}", truths: "1R25")`);
  assert.equal(await page.locator("#title").textContent(), title);
  await user.counts("img", 0);
  const svg = await user.save("SVG");
  assert.ok(svg.bytes.includes("&lt;/text&gt;&lt;img src=x") && !svg.bytes.includes("<img"));
  const png = await user.save("PNG");
  assert.deepEqual(
    [png.name, png.bytes.toString("latin1", 1, 4)],
    ["text-img-src-x-onerror-alert-1-co.png", "PNG"],
  );
});

/** This text must never change: it stands for the links that users have kept. */
const VERSION_1 =
  "v=1&p=DiQBBiQIBUBWDEC0UADCDIUAQgBUBWDMQBBQQQQEBoUAQBSABIAoQCQBFAQQBESAQgQCEEQICGCIAOQBUA" +
  "AMQQRAQgHEQgBMQQQCBMGEGEQBBkQQBlBEQIUABBQCSAQIFASAQCBQQBQgEQQEFEQCBFSAQgBUFJEYBQ" +
  "&t=7C9&l=7r29&vt=7r2c2+7r9c6%3Bguardians+of+7R48+7C24+7B8&e=r2c5%3C%3E7&title=A+%26+B";

flow("a link of version 1 opens, and a link keeps the author and the source", async (user, page) => {
  const old = await visit(new URL(`#${VERSION_1}`, page.url()).href);
  await old.sees("#conclusion", "proves r2c5<>7");
  await old.sees("#title", "A & B");
  await old.leave();

  await user.example("fata-morgana");
  const other = await visit(await user.copy("Link"));
  const [{ author, source }, original] = [
    verify(await other.copy("RON")),
    JSON.parse(run("examples", "fata-morgana", "--json")),
  ];
  await other.leave();
  assert.ok(author && source);
  assert.deepEqual([author, source], [original.author, original.source]);
});

flow("a title in Cyrillic is letters in a PNG, and not a row of equal boxes", async (user) => {
  const pictures = [];
  for (const title of ["Рыба", "Цепь"]) {
    await user.opens(`Logic(title: "${title}", position: "${X_WING_GRID}", truths: "1R25")`);
    pictures.push((await user.save("PNG")).bytes);
  }
  assert.ok(!pictures[0].equals(pictures[1]));
});
