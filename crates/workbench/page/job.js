// A form that starts a search or a path: its progress bar, its button to stop, and its results.

/** @import { Job, JobEvent, JobName, Listed } from "./types.js" */
import { Mistake, events, request, send } from "./api.js";
import { attempt, find, onSubmit } from "./dom.js";
import { settledAddress } from "./sheet.js";
import { entry, job, state, updateJob, watch } from "./state.js";
import { showTab } from "./tabs.js";

const ROUTES = { search: "search", path: "solve" };

/**
 * @param {Job} job
 * @returns {Partial<Job>} What is said of a job that ended with no last word.
 */
export function interrupted({ logics }) {
  const kept = logics.length ? " These logics were found, and smaller ones may exist." : "";
  return { id: null, summary: `It was cut short.${kept}` };
}

/**
 * Has a job end with what it knows.
 * @param {JobName} name
 * @returns {Promise<void>}
 */
export async function stopJob(name) {
  const id = job(name)?.id;
  if (!id) return;
  updateJob(name, { isStopping: true });
  await request("stop", "", id);
}

/**
 * @param {Listed[]} logics
 * @param {Listed} found
 * @returns {Listed[]} With the new one after those that are no larger.
 */
function withFound(logics, found) {
  return logics.toSpliced(logics.filter(({ size }) => size <= found.size).length, 0, found);
}

/**
 * @param {JobName} name
 * @param {Pick<Job, "puzzle" | "address">} subject
 * @param {JobEvent} event
 */
function record(name, subject, { started, progress, found, done, failed }) {
  if (started) {
    const { id, candidates } = started;
    const nothing = {
      isStopping: false,
      progress: null,
      logics: [],
      repeats: [],
      targets: null,
      summary: "",
      last: null,
    };
    updateJob(name, { ...nothing, ...subject, id, candidates });
  } else if (progress) {
    updateJob(name, { progress });
  } else if (found) {
    updateJob(name, { logics: withFound(state.jobs[name]?.logics ?? [], found) });
  } else if (done) {
    const { steps = [], logics = steps, listed = logics.length, targets, summary } = done;
    const lists = { logics: logics.slice(0, listed), repeats: logics.slice(listed) };
    updateJob(name, { id: null, ...lists, targets: targets ?? null, summary: summary.trim() });
  } else {
    throw new Mistake(failed ?? {});
  }
}

/**
 * @param {HTMLFormElement} form Its fields have the names of the library's options, but for the menu `mode`.
 * @returns {Record<string, unknown>} The options of the library's request.
 */
function optionsOf(form) {
  const fields = new FormData(form);
  /** @type {Record<string, unknown>} */
  const options = fields.get("mode") === "all" ? { all: true } : {};
  for (const [name, value] of fields) {
    if (name === "mode" || !String(value).trim()) continue;
    const field = find(`[name=${name}]`, HTMLElement, form);
    if (field.matches("[type=checkbox]")) options[name] = value === "on" || fields.getAll(name);
    // A text that is no number is sent as it is, for the library to refuse.
    else options[name] = field.inputMode && Number.isFinite(Number(value)) ? Number(value) : value;
  }
  return options;
}

/**
 * @param {JobName} name
 * @param {(event: JobEvent, address: string) => unknown} hear Told of each event once it is recorded, and
 *   of the address that was on show when the job was asked for.
 */
export function runsJob(name, hear) {
  const form = find(`#${name}-form`, HTMLFormElement);
  const stop = find("[name=stop]", HTMLButtonElement, form);
  const bar = find("progress", HTMLProgressElement, form);
  let running = new AbortController();

  const end = () => {
    running.abort();
    const ended = state.jobs[name];
    if (ended?.id) updateJob(name, interrupted(ended));
  };

  onSubmit(form, async () => {
    const fields = optionsOf(form);
    const [shown, { puzzle, trial }] = [await settledAddress(), entry()];
    // One of the job's own sheets is only being looked at, so the job starts again from where it did before.
    const address = (trial?.job === name && job(name)?.address) || shown;
    // A refusal must not cost the list that is on show, nor end the job that is running.
    await request(`check_${ROUTES[name]}`, address, fields);
    end();
    showTab(state.tab);
    const { signal } = (running = new AbortController());
    try {
      for await (const event of events(await send(ROUTES[name], address, fields, signal))) {
        signal.throwIfAborted();
        record(name, { puzzle, address }, event);
        hear(event, shown);
      }
    } finally {
      if (!signal.aborted) end();
    }
  });
  stop.onclick = () => attempt(form, () => stopJob(name));

  watch(
    () => [entry().puzzle, state.jobs[name]?.id],
    () => state.jobs[name]?.id && !job(name) && end(),
  );
  watch(
    () => [job(name)],
    () => {
      const { id, isStopping, progress } = job(name) ?? {};
      const canStop = Boolean(id) && !isStopping;
      if (!canStop && document.activeElement === stop) find("[name=go]", HTMLElement, form).focus();
      [stop.disabled, bar.hidden] = [!canStop, !id];
      if (progress) Object.assign(bar, { max: progress.targets, value: progress.settled });
      else bar.removeAttribute("value");
    },
  );
}

/**
 * @param {JobName} name
 * @returns {boolean} Whether a job is of the position on show, or the sheet on show is one of its own.
 */
export function isCurrent(name) {
  const { candidates, logics = [] } = job(name) ?? {};
  return (
    candidates === state.sheet.candidates || logics.some(({ address }) => address === entry().trial?.address)
  );
}
