// All that the page knows, in one object. A panel keeps nothing of its own: it watches the parts that
// it shows, and changes them through `update`.
//
// Each part lasts as long as what it is about:
// - `view` is about one sheet, and is emptied when another is shown.
// - An entry of the `trail` has what was typed or picked for it, and comes back with Undo.
// - A job names its puzzle, and is shown only with that puzzle.
// - The rest are the user's settings.

/** @import { Entry, HintPage, Job, JobName, RuleDraft, State, View } from "./types.js" */

/** @type {View} */
export const EMPTY_VIEW = {
  hint: null,
  isThinking: false,
  explanation: null,
  step: 0,
  assumed: {},
  passage: null,
  shared: null,
};

/** `main.js` fills in the start, the sheet and its entry before any panel is loaded. */
export const state = /** @type {State} */ ({
  at: 0,
  verdict: null,
  isWaiting: false,
  view: EMPTY_VIEW,
  jobs: { search: null, path: null },
  mode: "play",
  tab: "open",
  tool: "digit",
  kind: "R",
  draft: /** @type {RuleDraft} */ ({ rule: "cage", value: "", cells: [], replaces: null }),
  manner: "words",
  marksAllFalse: false,
  cursor: 0,
  digit: 0,
  picked: /** @type {number[]} */ ([]),
  known: {},
  isKept: true,
  offline: "",
  hover: null,
  isDark: false,
});

/** @type {(() => void)[]} */
const watchers = [];
let isDue = false;

/** @param {Partial<State>} changes Its parts are replaced and never changed in place, so watchers can compare them. */
export function update(changes) {
  Object.assign(state, changes);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    watchers.forEach((watcher) => watcher());
  });
}

/**
 * Calls `react` now, and whenever one of the selected values changes. Its signal is aborted at the next change.
 * @param {() => unknown[]} select
 * @param {(signal: AbortSignal) => unknown} react
 */
export function watch(select, react) {
  /** @type {unknown[] | undefined} */
  let known;
  let controller = new AbortController();
  const watcher = () => {
    const values = select();
    if (known?.every((value, index) => value === values[index])) return;
    known = values;
    controller.abort();
    controller = new AbortController();
    react(controller.signal);
  };
  watchers.push(watcher);
  watcher();
}

/** @returns {Entry} The one on show. */
export function entry() {
  return state.trail[state.at];
}

/** @param {Partial<Entry>} changes */
export function updateEntry(changes) {
  update({ trail: state.trail.with(state.at, { ...entry(), ...changes }) });
}

/** @param {Partial<View>} changes */
export function updateView(changes) {
  update({ view: { ...state.view, ...changes } });
}

/**
 * @param {JobName} name
 * @returns {Job | null} The last search or path, if it is of the puzzle on show.
 */
export function job(name) {
  return state.jobs[name]?.puzzle === entry().puzzle ? state.jobs[name] : null;
}

/**
 * @param {JobName} name
 * @param {Partial<Job>} changes
 */
export function updateJob(name, changes) {
  update({ jobs: { ...state.jobs, [name]: { ...state.jobs[name], ...changes } } });
}

/** @returns {boolean} */
export function hasLogic() {
  return Boolean(state.sheet.truths || state.sheet.virtuals.length);
}

/** @returns {HintPage | undefined} The one on show. */
export function hintPage() {
  return state.view.hint?.pages[state.view.hint.at];
}
