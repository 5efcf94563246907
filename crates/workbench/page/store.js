// What the browser keeps from one visit to the next: games and logics, and a few settings.
//
// Each game has a key of its own, so two tabs that work on different games never write the same key.

/** @import { Kept, Sheet } from "./types.js" */

/** Users keep games of every version, so each must open in every later release. */
export const VERSION = 1;
const PREFIX = "truthlink game ";

/** @returns {string} */
export function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/**
 * @param {unknown} game
 * @returns {game is Kept} False if it is damaged, or of a later version.
 */
export function isReadable(game) {
  const { version, address, time } = Object(game);
  return version === VERSION && typeof address === "string" && !Number.isNaN(Date.parse(time));
}

/**
 * @param {string} id
 * @returns {unknown} Null if there is none, and the bare text of one that is not JSON.
 */
export function readGame(id) {
  const text = localStorage.getItem(PREFIX + id);
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return text;
  }
}

/**
 * Throws if the storage is full or refused.
 * @param {string} id
 * @param {unknown} game
 */
export function writeGame(id, game) {
  localStorage.setItem(PREFIX + id, JSON.stringify(game));
}

/** @param {string} id */
export function deleteGame(id) {
  localStorage.removeItem(PREFIX + id);
}

/** @returns {{id: string, game: unknown}[]} The latest first, and none if the storage is refused. */
export function listGames() {
  const timeOf = (/** @type {unknown} */ game) => (isReadable(game) ? Date.parse(game.time) : 0);
  try {
    const ids = Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : [],
    );
    return ids.map((id) => ({ id, game: readGame(id) })).sort((a, b) => timeOf(b.game) - timeOf(a.game));
  } catch {
    return [];
  }
}

/**
 * @param {string} address
 * @returns {string} The id of the game that has this address, or else a new one.
 */
export function idFor(address) {
  return listGames().find(({ game }) => isReadable(game) && game.address === address)?.id ?? newId();
}

/**
 * @param {Sheet} sheet
 * @param {Pick<Kept, "mode" | "typing"> & Partial<Pick<Kept, "time">>} place
 * @returns {Kept}
 */
export function toKeep({ address, title, truths, game }, { mode, typing, time = new Date().toISOString() }) {
  const progress = game.is_solved ? "Solved" : `${game.digits.filter(Boolean).length} of 81 digits`;
  const summary = truths ? `Truths ${truths}` : progress;
  return { version: VERSION, address, time, mode, typing, title, summary };
}

/**
 * @param {unknown} error What the storage threw.
 * @returns {string} Why, as a clause.
 */
export function storageFault(error) {
  return error instanceof DOMException && error.name === "QuotaExceededError"
    ? "the browser's storage is full"
    : "the browser does not let this page store anything";
}

/**
 * @param {string} key
 * @returns {string}
 */
export function readSetting(key) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function writeSetting(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // The setting then lasts until a reload. The page reports the fault when it stores a game.
  }
}
