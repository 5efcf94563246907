// What outlasts a reload: the trail, the place in it, and the lists and options of the search and the path.

/** @import { Job, State, View } from "./types.js" */
import { interrupted } from "./job.js";
import { travel } from "./sheet.js";
import { state, update, updateView } from "./state.js";

/** The number changes with the shape of what is kept. */
const KEY = `truthlink 3 ${location.pathname}`;
const FIELDS = ":is(#search-form, #path-form) :is(input, select)";

/**
 * @typedef {object} Saved
 * @property {string} hash The browser's address, which may lag behind the sheet.
 * @property {Pick<State, "trail" | "at" | "jobs" | "mode" | "tab" | "tool" | "manner" | "cursor" | "known">} kept
 * @property {Pick<View, "step" | "assumed">} place In the explanation.
 * @property {(string | boolean)[]} options
 */

/** @returns {(HTMLInputElement | HTMLSelectElement)[]} */
function optionFields() {
  return /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...document.querySelectorAll(FIELDS)]);
}

function save() {
  const { trail, at, jobs, mode, tab, tool, manner, cursor, known, view } = state;
  const ended = (/** @type {Job | null} */ job) => (job?.id ? { ...job, ...interrupted(job) } : job);
  /** @type {Saved} */
  const saved = {
    hash: location.hash,
    kept: {
      trail,
      at,
      mode,
      tab,
      tool,
      manner,
      cursor,
      known,
      jobs: { search: ended(jobs.search), path: ended(jobs.path) },
    },
    place: { step: view.step, assumed: view.assumed },
    options: optionFields().map((field) =>
      field.type === "checkbox" ? field.matches(":checked") : field.value,
    ),
  };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(saved));
  } catch {
    // With storage turned off or full, only the sheet outlasts a reload.
  }
}

/** @returns {Saved | null} */
function load() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

/** @returns {Promise<boolean>} Whether the page was reloaded, and so shows what it did before. */
export async function restore() {
  addEventListener("pagehide", save);
  // A phone may discard a tab in the background with no `pagehide`.
  document.addEventListener("visibilitychange", save);
  const saved = load();
  // A reload may start just before the address catches up with the last edit.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (!saved || (saved.hash !== location.hash && arrival?.type !== "reload")) return false;
  update(saved.kept);
  optionFields().forEach((field, index) => {
    const value = saved.options[index];
    Object.assign(field, typeof value === "boolean" ? { checked: value } : { value });
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await travel(0);
  updateView(saved.place);
  return true;
}
