// Stores the user's sheet after each change, and opens one that is stored.

/** @import { Kept } from "./types.js" */
import { showAddress } from "./address.js";
import { find } from "./dom.js";
import { setMode } from "./mode.js";
import { open } from "./sheet.js";
import { entry, state, update, watch } from "./state.js";
import { isReadable, listGames, newId, readGame, storageFault, toKeep, writeGame } from "./store.js";

const banner = find("#unsaved", HTMLElement);

/** @returns {Kept | null} The sheet on show, unless it is empty or is not the user's own. */
export function onShow() {
  const { sheet, mode, tool } = state;
  const isEmpty = !sheet.candidates.includes(".") && !sheet.rules.text && !sheet.truths && !sheet.title;
  const isUntouched = isEmpty && !state.known[entry().game];
  return isUntouched || entry().trial || entry().drill
    ? null
    : toKeep(sheet, { mode, typing: tool === "givens" });
}

/**
 * Where another tab has changed the same game, this tab goes on with a copy, so that neither loses a move.
 * @param {Kept} game
 * @returns {string} What to say of that.
 */
function store(game) {
  const own = entry().game;
  const [stored, known] = [readGame(own), state.known[own]];
  const isTaken = stored !== null && !(isReadable(stored) && [known, game.address].includes(stored.address));
  if (isTaken && game.address === known) return "";
  const id = isTaken ? newId() : own;
  writeGame(id, game);
  update({
    known: { ...state.known, [id]: game.address },
    trail: isTaken
      ? state.trail.map((step) => (step.game === own ? { ...step, game: id } : step))
      : state.trail,
  });
  return isTaken
    ? "Another tab has changed this game, so this tab goes on with a copy. Games lists both."
    : "";
}

export function save() {
  const game = onShow();
  if (!game) return;
  try {
    // A copy is stored twice, and what was said of it stays until the next move.
    const isRepeat = state.isKept && state.known[entry().game] === game.address;
    const remark = store(game);
    if (!isRepeat) banner.textContent = remark;
    update({ isKept: true });
  } catch (error) {
    banner.textContent = `This is not saved: ${storageFault(error)}. Bookmark the page, or export it from Games.`;
    update({ isKept: false });
  }
}

/**
 * @param {string} id
 * @param {Kept} game
 * @returns {Promise<void>}
 */
export function openGame(id, { address, mode, typing }) {
  return open(address, { game: id }, () => {
    update({ known: { ...state.known, [id]: address } });
    setMode(mode === "analyse" ? mode : "play", typing);
  });
}

/** @returns {Promise<boolean>} Whether there was one. */
export async function openLatest() {
  const [{ id, game } = { id: "", game: null }] = listGames();
  if (isReadable(game)) await openGame(id, game);
  return isReadable(game);
}

/** Called once the first sheet is on show. Until then the address and the stored games are left as they are. */
export function startSaving() {
  watch(() => [state.sheet.address, entry().game, state.mode, state.tool === "givens"], save);
  // A bookmark of a game would bring back the moves of that day, so Play has an address only as a last resort.
  const address = () => (state.mode === "analyse" || !state.isKept ? state.sheet.address : "");
  watch(
    () => [address(), state.sheet.address],
    () => (state.trail.length > 1 || onShow()) && showAddress(address()),
  );
}
