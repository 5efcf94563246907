// The two ways in which the workbench is served.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";

export const BINARY = process.env.TRUTHLINK;
const SITE = process.env.TRUTHLINK_SITE;

/** What the plainest host knows. The WebAssembly and the engine get no type of their own. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const FOLDER = "/some/folder/";

/** `truthlink serve`. */
export async function server(port = "0") {
  assert.ok(BINARY, "TRUTHLINK names the binary; `cargo xtask browser` sets it");
  const child = spawn(BINARY, ["serve", "--port", port, "--no-open"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const kill = () => child.kill();
  process.on("exit", kill);
  const [line] = await once(createInterface(child.stdout), "line");
  const exit = once(child, "exit").then(() => process.off("exit", kill));
  return { url: line.match(/http:\S+/)[0], close: () => (child.kill(), exit) };
}

/** The static site, in a folder of a host that sends no header but these. `served` has each file that was fetched,
 * and `refuses` says which paths are not found. */
export async function site({ headers = {}, refuses = () => false } = {}) {
  assert.ok(SITE, "TRUTHLINK_SITE names the site's folder; `cargo xtask browser` sets it");
  const served = new Map();
  const host = createServer(async ({ url }, response) => {
    const name = url.split("?")[0].replace(FOLDER, "") || "index.html";
    const bytes = refuses(url) ? null : await readFile(join(SITE, name)).catch(() => null);
    if (!bytes) return response.writeHead(404).end();
    served.set(name, bytes);
    response.writeHead(200, {
      "Content-Type": TYPES[extname(name)] ?? "application/octet-stream",
      ...headers,
    });
    response.end(bytes);
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  const close = () => host.close().closeAllConnections();
  return { url: `http://127.0.0.1:${host.address().port}${FOLDER}`, served, close };
}
