// Carries the page's requests to the engine in Web Workers. Each request has a worker to itself, so a
// search holds up no click.

/** @import { Order, Report } from "./worker.js" */

import { update } from "./state.js";

export const IS_SITE = true;
export const UNREACHABLE =
  "the engine did not start. It needs Chrome 111, Firefox 121, Safari 16.4 or later, and the network once";

/** Milliseconds for an unwanted request to end by itself, which saves starting another worker. */
const GRACE = 150;
const MOST_IDLE = 3;

/** @type {Promise<WebAssembly.Module> | null} */
let engine = null;
/** @type {Worker[]} */
const idle = [];
/** @type {Map<number, () => void>} How to stop each search or path that is running. */
const stoppers = new Map();
let lastId = 0;

/** @returns {Promise<void>} Settled once the service worker has the site's files, or has failed to get them. */
async function keepOffline() {
  const { active, installing } = await navigator.serviceWorker.register(
    new URL("offline.js", import.meta.url),
  );
  if (active || !installing) return;
  await new Promise((resolve, reject) => {
    installing.addEventListener("statechange", () => {
      if (installing.state === "activated") resolve(null);
      if (installing.state === "redundant") reject(new Error("a file was not fetched"));
    });
  });
}

/** @returns {Promise<WebAssembly.Module>} */
async function compile() {
  try {
    const { body } = await fetch(new URL("engine.bin", import.meta.url));
    const unpacked = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
    const module = await WebAssembly.compile(await unpacked.arrayBuffer());
    // By now the browser's cache has the files, so they are not downloaded twice.
    keepOffline().then(
      () => update({ offline: "Works offline" }),
      () => update({ offline: "Not saved for use offline" }),
    );
    return module;
  } catch (error) {
    // The next request tries again.
    engine = null;
    throw error;
  }
}

/**
 * @param {WebAssembly.Module} module
 * @returns {Worker}
 */
function spawn(module) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage(module);
  return worker;
}

/**
 * Answers as the server would.
 * @param {string} route
 * @param {string} request
 * @param {AbortSignal} [signal] Ends the work.
 * @returns {Promise<Response>}
 */
export async function post(route, request, signal) {
  if (route === "stop") {
    stoppers.get(JSON.parse(request).ask)?.();
    return new Response("null");
  }
  const module = await (engine ??= compile());
  signal?.throwIfAborted();
  const worker = idle.pop() ?? spawn(module);
  const isLong = route === "search" || route === "solve";
  if (isLong && idle.length === 0) idle.push(spawn(module));
  const beacon = isLong ? URL.createObjectURL(new Blob([" "])) : null;
  return run(worker, { id: ++lastId, route, request, beacon }, signal);
}

/**
 * @param {Worker} worker
 * @param {Order} order
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>} Settled by the first line or by the reply.
 */
function run(worker, order, signal) {
  return new Promise((resolve, reject) => {
    /** @type {ReadableStreamDefaultController<Uint8Array> | undefined} */
    let lines;
    let [isOver, timer] = [false, 0];
    const revoke = () => URL.revokeObjectURL(order.beacon ?? "");

    /** @param {boolean} isReusable */
    const finish = (isReusable) => {
      if (isOver) return;
      isOver = true;
      clearTimeout(timer);
      revoke();
      stoppers.delete(order.id);
      signal?.removeEventListener("abort", abandon);
      worker.onmessage = worker.onerror = null;
      lines?.close();
      if (isReusable && idle.length < MOST_IDLE) idle.push(worker);
      else worker.terminate();
    };
    const abandon = () => {
      reject(signal?.reason);
      timer = setTimeout(() => finish(false), GRACE);
    };

    worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => {
      if (data.kind === "deaf") {
        // The page keeps the logics that were sent before the end.
        stoppers.set(order.id, () => finish(false));
      } else if (data.kind === "line") {
        if (!lines) resolve(new Response(new ReadableStream({ start: (stream) => void (lines = stream) })));
        lines?.enqueue(new TextEncoder().encode(data.line));
      } else {
        if (lines && data.status === 200) lines.enqueue(data.body);
        else
          resolve(new Response(data.body, { status: data.status, headers: { "Content-Type": data.type } }));
        finish(data.status < 500);
      }
    };
    worker.onerror = () => {
      reject(new Error("a worker did not start"));
      finish(false);
    };
    stoppers.set(order.id, revoke);
    signal?.addEventListener("abort", abandon);
    worker.postMessage(order);
  });
}
