// The sheet on show, its verdict, and the edits that lead to the next.

/** @import { Sheet, Verdict } from "./types.js" */
import { Latest, request } from "./api.js";
import { attempt } from "./dom.js";
import * as trail from "./history.js";

/** An edit or a verdict that takes longer than this, in milliseconds, is shown to be under way. */
const PATIENCE = 150;

/** @type {{sheet: Sheet, verdict: Verdict | null}} */
export const now = { sheet: await request("edit", "", { kind: "show" }), verdict: null };

/** @typedef {"sheet" | "waiting" | "verdict"} Change */
const changes = new EventTarget();
const judging = new Latest();

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {Change} change
 * @param {() => unknown} listener
 */
export function on(change, listener) {
  changes.addEventListener(change, listener);
}

/**
 * Runs tasks in turn, so that each of two quick clicks starts from the other's result.
 * @param {() => Promise<void>} task
 * @returns {Promise<void>}
 */
function inTurn(task) {
  const done = queue.then(async () => {
    const timer = setTimeout(() => document.body.classList.add("working"), PATIENCE);
    await task().finally(() => {
      clearTimeout(timer);
      document.body.classList.remove("working");
    });
  });
  queue = done.catch(() => {});
  return done;
}

/** @returns {Promise<string>} The address, once the edits under way are made. */
export async function settledAddress() {
  await queue;
  return now.sheet.address;
}

/**
 * @param {{kind: string} & Record<string, unknown>} ask
 * @returns {Promise<void>}
 */
export function edit(ask) {
  return inTurn(async () => show(await request("edit", now.sheet.address, ask)));
}

/**
 * @param {string} address
 * @returns {Promise<void>}
 */
export function open(address) {
  return inTurn(async () => show(await request("edit", address, { kind: "show" })));
}

/**
 * @param {number} by -1 to undo, and 1 to redo.
 * @returns {Promise<void>}
 */
export function travel(by) {
  return inTurn(async () => {
    const address = trail.peek(by);
    if (address === undefined) return;
    /** @type {Sheet} */
    const sheet = await request("edit", address, { kind: "show" });
    trail.move(by);
    show(sheet);
  });
}

/**
 * Shows the empty grid, but leaves alone an address that did not open, so that it can be mended.
 * @returns {Promise<void>}
 */
export function showBlank() {
  changes.dispatchEvent(new Event("sheet"));
  return judge();
}

/** @param {Sheet} sheet */
function show(sheet) {
  Object.assign(now, { sheet, verdict: null });
  trail.record(sheet.address);
  history.replaceState(null, "", `#${sheet.address}`);
  changes.dispatchEvent(new Event("sheet"));
  attempt(null, judge);
}

/** @returns {Promise<void>} */
async function judge() {
  const signal = judging.renew();
  const timer = setTimeout(() => changes.dispatchEvent(new Event("waiting")), PATIENCE);
  try {
    /** @type {Verdict} */
    const verdict = now.sheet.verdict ?? (await request("verdict", now.sheet.address, null, signal));
    signal.throwIfAborted();
    now.verdict = verdict;
    changes.dispatchEvent(new Event("verdict"));
  } finally {
    clearTimeout(timer);
  }
}
