// A form that starts long work on the server: its progress bar, and its button to stop.

/** @import { JobEvent } from "./types.js" */
import { Latest, Mistake, events, request, send } from "./api.js";
import { attempt, find, onSubmit } from "./dom.js";
import { settledAddress } from "./sheet.js";

/**
 * @template T
 * @param {HTMLFormElement} form
 * @param {string} route
 * @param {(event: JobEvent<T>) => unknown} hear Told of each event, and of an empty one at a failure.
 */
export function runsJob(form, route, hear) {
  const stop = find("[name=stop]", HTMLButtonElement, form);
  const bar = find("progress", HTMLProgressElement, form);
  const latest = new Latest();

  /** @param {number | null} id */
  const showRunning = (id) => {
    if (id === null && document.activeElement === stop) find("[name=go]", HTMLElement, form).focus();
    bar.hidden = stop.disabled = id === null;
    bar.removeAttribute("value");
    stop.onclick = () => attempt(form, () => request("stop", "", id));
  };

  onSubmit(form, async () => {
    const signal = latest.renew();
    const fields = Object.fromEntries([...new FormData(form)].filter(([, value]) => value !== ""));
    try {
      const response = await send(route, await settledAddress(), fields, signal);
      for await (const event of /** @type {AsyncGenerator<JobEvent<T>>} */ (events(response))) {
        signal.throwIfAborted();
        if (event.failed) throw new Mistake(event.failed);
        if (event.started) showRunning(event.started.id);
        if (event.progress)
          Object.assign(bar, { max: event.progress.targets, value: event.progress.settled });
        await hear(event);
        if (event.done) return;
      }
      signal.throwIfAborted();
      throw new Mistake({ message: "the workbench's server ended before the search did" });
    } catch (error) {
      if (!signal.aborted) hear({});
      throw error;
    } finally {
      if (!signal.aborted) showRunning(null);
    }
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && stop.click());
}
