// The sheet on show, the edits that lead to the next, and the trail that Undo walks.

/** @import { Ask, Entry, JobName, Sheet, VirtualDraft } from "./types.js" */
import { request } from "./api.js";
import { EMPTY_VIEW, entry, state, update } from "./state.js";
import { idFor } from "./store.js";

/** An edit or a verdict that takes longer than this, in milliseconds, is shown to be under way. */
export const PATIENCE = 150;
const MOST_ENTRIES = 500;

/** After one of these edits, other candidates or rules mean another puzzle. */
const OPENS = ["paste", "example", "give", "erase", "rules"];
/** These start another of the stored games. */
const STARTS = ["paste", "example"];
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
 * @param {string} [game]
 * @returns {Entry}
 */
export function firstEntry(sheet, game = idFor(sheet.address)) {
  const [{ address, notes }, { cursor }] = [sheet, state];
  const own = { trial: null, drill: null, fields: {}, virtual: NO_VIRTUAL };
  return { address, notes, puzzle: puzzleOf(sheet), game, cursor, ...own };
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
 * @param {Ask | (() => Ask | void | Promise<void>)} wanted A function is called in its turn, and may find nothing to ask.
 * @param {() => void} [then] Called at once with the new sheet, before the next edit.
 * @returns {Promise<void>}
 */
export function edit(wanted, then) {
  return inTurn(async () => {
    const { cursor } = state;
    const ask = typeof wanted === "function" ? await wanted() : wanted;
    if (!ask) return;
    /** @type {Sheet} */
    const sheet = await request("edit", state.sheet.address, ask);
    const isAnother = OPENS.includes(ask.kind) && puzzleOf(sheet) !== puzzleOf(state.sheet);
    const first = firstEntry(sheet, STARTS.includes(ask.kind) ? undefined : entry().game);
    const { puzzle, fields, virtual } = isAnother ? first : entry();
    const drafts = CLEARS.includes(ask.kind) ? {} : { fields, virtual };
    advance(sheet, { ...first, puzzle, ...drafts }, cursor);
    then?.();
  });
}

/**
 * Opens a link, a stored game, or the sheet that a hint's move leaves.
 * @param {string} address
 * @param {Partial<Entry>} [details]
 * @param {() => void} [then] As for an edit.
 * @returns {Promise<void>}
 */
export function open(address, details, then) {
  return inTurn(async () => {
    const sheet = await viewOf(address);
    const puzzle = puzzleOf(sheet) === puzzleOf(state.sheet) ? entry().puzzle : puzzleOf(sheet);
    advance(sheet, { ...firstEntry(sheet, details?.game), puzzle, ...details }, state.cursor);
    then?.();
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
    const next = { ...firstEntry(sheet, entry().game), puzzle: entry().puzzle, trial: { job, address } };
    show(sheet, [...kept, next], kept.length);
  });
}

/**
 * @param {number} by
 * @returns {boolean} In Play, Undo does not lead out of the game on show, nor take back a given once all are typed.
 */
export function canTravel(by) {
  const to = state.trail[state.at + by];
  if (!to || state.mode === "analyse" || by === 0 || entry().trial) return Boolean(to);
  return to.game === entry().game && (state.tool === "givens" || to.puzzle === entry().puzzle);
}

/**
 * @param {number} by -1 to undo, 1 to redo, and 0 to draw the same sheet again.
 * @returns {Promise<void>}
 */
export function travel(by) {
  return inTurn(async () => {
    if (!canTravel(by)) return;
    const at = state.at + by;
    const isMove = by !== 0 && !entry().trial;
    show(await viewOf(state.trail[at].address), state.trail, at);
    if (isMove) update({ cursor: entry().cursor });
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
 * @param {number} cursor Where the cursor was before the change.
 */
function advance(sheet, next, cursor) {
  if (sheet.address === state.sheet.address) {
    const { trial, drill } = entry();
    return show(sheet, state.trail.with(state.at, { ...next, trial, drill: next.drill ?? drill }), state.at);
  }
  // What was typed goes on with the new sheet. Undo should not bring it back, to be sent again.
  const trail = [...state.trail.slice(0, state.at), { ...entry(), fields: {}, cursor }, next].slice(
    -MOST_ENTRIES,
  );
  show(sheet, trail, trail.length - 1);
}

/**
 * @param {Sheet} sheet
 * @param {Entry[]} trail
 * @param {number} at
 */
function show(sheet, trail, at) {
  const view = sheet.address === state.sheet.address ? state.view : EMPTY_VIEW;
  update({ sheet, verdict: sheet.verdict, isWaiting: false, trail, at, view });
}
