// The Games dialog: the list of what the browser keeps, and its export and import.

/** @import { Kept } from "./types.js" */
import { Mistake, Unreachable, request } from "./api.js";
import { onShow, openGame, save } from "./autosave.js";
import { attempt, clearMistakes, download, find, findDialog, make, onSubmit } from "./dom.js";
import { edit } from "./sheet.js";
import { entry, state, watch } from "./state.js";
import {
  VERSION,
  deleteGame,
  isReadable,
  listGames,
  newId,
  storageFault,
  toKeep,
  writeGame,
} from "./store.js";

const FORMAT = "truthlink games";
/** More than a browser will store. */
const LIMIT_MIB = 16;

const dialog = findDialog("#games-dialog");
const [naming, form] = ["#title-form", "#list-form"].map((id) => find(id, HTMLFormElement));
const title = find("input", HTMLInputElement, naming);
const chooser = find("[type=file]", HTMLInputElement, form);
const undelete = find("[name=undelete]", HTMLButtonElement, form);

/** @typedef {{id: string, game: unknown}} Item */

/** @type {Item | null} */
let deleted = null;

/**
 * @param {string} text
 * @param {Item | null} [gone] The game that can be put back.
 */
function report(text, gone = null) {
  find("#list-status", HTMLElement).textContent = text;
  deleted = gone;
  undelete.hidden = !gone;
  showList();
}

/**
 * @param {string} id
 * @param {unknown} game
 * @param {string} [done] What had been stored before, if the storage fails.
 */
function write(id, game, done = "") {
  try {
    writeGame(id, game);
  } catch (error) {
    throw new Mistake({ message: `${storageFault(error)}${done}` });
  }
}

/**
 * @param {Item} item
 * @returns {HTMLElement}
 */
function row({ id, game }) {
  const isOnShow = id === entry().game;
  const name = isReadable(game) ? game.title || "Untitled" : "Damaged, or from a later version of truthlink";
  const time = (/** @type {string} */ time) =>
    new Date(time).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
  const about = isReadable(game)
    ? `${game.summary} · ${isOnShow ? "on show" : time(game.time)}`
    : "An export includes it.";
  const show = () => isReadable(game) && openGame(id, game).then(() => dialog.close());
  const remove = () => {
    deleteGame(id);
    // That may have made room for the game on show.
    save();
    report(`“${name}” is deleted.`, { id, game });
    undelete.focus();
  };
  return make(
    "li",
    {},
    make(
      "button",
      { className: "game", disabled: !isReadable(game), onclick: () => attempt(form, show) },
      make("strong", {}, name),
      make("span", { className: "note" }, about),
    ),
    make("button", { ariaLabel: `Delete ${name}`, disabled: isOnShow, onclick: remove }, "Delete"),
  );
}

function showList() {
  if (dialog.open) find("#game-list", HTMLElement).replaceChildren(...listGames().map(row));
}

function exportAll() {
  const own = state.isKept ? null : onShow();
  const games = [...(own ? [own] : []), ...listGames().map(({ game }) => game)];
  const text = JSON.stringify({ format: FORMAT, version: VERSION, games }, null, 1);
  download(new Blob([text], { type: "application/json" }), "truthlink-games.json");
}

/**
 * @param {File} file
 * @returns {Promise<unknown[]>}
 */
async function readExport(file) {
  const refusal = (/** @type {string} */ why) => new Mistake({ message: `“${file.name}” ${why}` });
  if (file.size > LIMIT_MIB * 2 ** 20) throw refusal(`is over the limit of ${LIMIT_MIB} MiB`);
  const parsed = new Response(file).json().catch((error) => {
    throw refusal(`is not an export of games, since it is not JSON: ${error.message}`);
  });
  const { format, version, games } = Object(await parsed);
  if (format !== FORMAT || !Array.isArray(games)) throw refusal("is not an export of games");
  if (version !== VERSION) throw refusal("is from a later version of truthlink");
  return games;
}

/**
 * @param {unknown} game
 * @returns {Promise<Kept | string>} The game with the title and summary that its address has, or why it does not open.
 */
async function checked(game) {
  if (!isReadable(game)) return "it is damaged, or from a later version of truthlink";
  try {
    return toKeep(await request("edit", game.address, { kind: "show" }), game);
  } catch (error) {
    if (!(error instanceof Mistake) || error instanceof Unreachable) throw error;
    return error.message;
  }
}

/**
 * Adds a file's games to the list. It changes none that is there.
 * @param {File} file
 * @returns {Promise<void>}
 */
async function importAll(file) {
  const games = await readExport(file);
  const addresses = new Set(listGames().map(({ game }) => Object(game).address));
  const faults = [];
  let added = 0;
  for (const [index, game] of games.entries()) {
    const kept = await checked(game);
    if (typeof kept === "string") {
      faults.push(`Number ${index + 1} was left out: ${kept}.`);
    } else if (!addresses.has(kept.address)) {
      write(newId(), kept, `, so only ${added} of the file's ${games.length} were added`);
      addresses.add(kept.address);
      added++;
    }
  }
  const known = games.length - added - faults.length;
  const lines = [
    `Added ${added} of ${games.length}.${known ? ` The list had ${known} already.` : ""}`,
    ...faults,
  ];
  report(lines.join("\n"));
}

find("#games", HTMLButtonElement).onclick = () => {
  title.value = state.sheet.title;
  clearMistakes(form);
  dialog.showModal();
  report("");
};
onSubmit(naming, () => edit({ kind: "set_field", field: "title", text: title.value }));
onSubmit(form, (name) => {
  if (name === "export") return exportAll();
  if (name === "import") return chooser.click();
  if (name === "copy")
    write(newId(), toKeep(state.sheet, { mode: state.mode, typing: state.tool === "givens" }));
  else if (deleted) write(deleted.id, deleted.game);
  // The game on show stays the latest, and so is the one to reopen.
  save();
  report(name === "copy" ? "A copy is kept as it stands now." : "It is back.");
});
chooser.addEventListener("change", async () => {
  const [file] = chooser.files ?? [];
  if (file) await attempt(form, () => importAll(file).finally(showList));
  chooser.value = "";
});
addEventListener("storage", showList);
watch(() => [state.known], showList);
