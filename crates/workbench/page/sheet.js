// The sheet on show, the edits that lead to the next, and the trail that Undo walks.

/** @import { Ask, Entry, JobName, Sheet, VirtualDraft } from "./types.js" */
import { showAddress } from "./address.js";
import { request } from "./api.js";
import { EMPTY_VIEW, entry, state, update } from "./state.js";

/** An edit or a verdict that takes longer than this, in milliseconds, is shown to be under way. */
export const PATIENCE = 150;
const MOST_ENTRIES = 500;

/** After one of these edits, other candidates or rules mean another puzzle. */
const OPENS = ["paste", "example", "give", "erase", "rules"];
/** These put the logic away, and with it what was typed or picked for it. */
const CLEARS = ["paste", "example", "apply", "clear_logic", "rules"];

/** @type {VirtualDraft} */
export const NO_VIRTUAL = { members: "", because: "assumed", grounds: "", at_most: "1", replaces: null };

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {Sheet} sheet
 * @returns {string}
 */
function puzzleOf({ candidates, rules }) {
  return candidates + rules.text;
}

/**
 * @param {Sheet} sheet
 * @returns {Entry}
 */
export function firstEntry(sheet) {
  const { address, notes } = sheet;
  return { address, notes, puzzle: puzzleOf(sheet), trial: null, fields: {}, virtual: NO_VIRTUAL };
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
  return state.sheet.address;
}

/**
 * @param {Ask | (() => Ask | void)} wanted A function is called in its turn, and may find nothing to ask.
 * @param {() => void} [then] Called at once with the new sheet, before the next edit.
 * @returns {Promise<void>}
 */
export function edit(wanted, then) {
  return inTurn(async () => {
    const ask = typeof wanted === "function" ? wanted() : wanted;
    if (!ask) return;
    /** @type {Sheet} */
    const sheet = await request("edit", state.sheet.address, ask);
    const isAnother = OPENS.includes(ask.kind) && puzzleOf(sheet) !== puzzleOf(state.sheet);
    const { puzzle, fields, virtual } = isAnother ? firstEntry(sheet) : entry();
    const drafts = CLEARS.includes(ask.kind) ? {} : { fields, virtual };
    advance(sheet, { ...firstEntry(sheet), puzzle, ...drafts });
    then?.();
  });
}

/**
 * Opens a link.
 * @param {string} address
 * @returns {Promise<void>}
 */
export function open(address) {
  return inTurn(async () => {
    const sheet = await viewOf(address);
    const isAnother = puzzleOf(sheet) !== puzzleOf(state.sheet);
    advance(sheet, { ...firstEntry(sheet), ...(isAnother ? {} : { puzzle: entry().puzzle }) });
  });
}

/**
 * Shows a sheet that a search or a path gave, and keeps the user's own one step back.
 * @param {JobName} job
 * @param {() => string | undefined} choose Gives the sheet's address, in its turn.
 * @returns {Promise<void>}
 */
export function tryOut(job, choose) {
  return inTurn(async () => {
    const address = choose();
    if (address === undefined) return;
    const sheet = await viewOf(address);
    const kept = state.trail.slice(0, entry().trial ? state.at : state.at + 1);
    const next = { ...firstEntry(sheet), puzzle: entry().puzzle, trial: { job, address } };
    show(sheet, [...kept, next], kept.length);
  });
}

/**
 * @param {number} by -1 to undo, 1 to redo, and 0 to draw the same sheet again.
 * @returns {Promise<void>}
 */
export function travel(by) {
  return inTurn(async () => {
    const at = state.at + by;
    if (state.trail[at]) show(await viewOf(state.trail[at].address), state.trail, at);
  });
}

/**
 * @param {string} address
 * @returns {Promise<Sheet>}
 */
function viewOf(address) {
  return request("edit", address, { kind: "show" });
}

/**
 * @param {Sheet} sheet
 * @param {Entry} next
 */
function advance(sheet, next) {
  if (sheet.address === state.sheet.address) {
    return show(sheet, state.trail.with(state.at, { ...next, trial: entry().trial }), state.at);
  }
  // What was typed goes on with the new sheet. Undo should not bring it back, to be sent again.
  const trail = [...state.trail.slice(0, state.at), { ...entry(), fields: {} }, next].slice(-MOST_ENTRIES);
  show(sheet, trail, trail.length - 1);
}

/**
 * @param {Sheet} sheet
 * @param {Entry[]} trail
 * @param {number} at
 */
function show(sheet, trail, at) {
  const view = sheet.address === state.sheet.address ? { ...state.view, hint: null } : EMPTY_VIEW;
  update({ sheet, verdict: sheet.verdict, isWaiting: false, trail, at, view });
  showAddress(sheet.address);
}
