// Requests to the server.

/** @import { Fault, JobEvent } from "./types.js" */
import { isDark } from "./theme.js";

/** A request that was refused, or that failed. */
export class Mistake extends Error {
  /** @param {Partial<Fault>} fault */
  constructor({ message, field, span }) {
    super(message);
    this.field = field ?? null;
    this.span = span ?? null;
  }
}

const GONE =
  "the workbench's server does not answer; run `truthlink serve` again. The address keeps your work";

/**
 * @param {string} route
 * @param {string} address
 * @param {unknown} ask
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function send(route, address, ask, signal) {
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ address, dark: isDark(), ask }),
    signal,
  }).catch((error) => {
    throw signal?.aborted ? error : new Mistake({ message: GONE });
  });
  if (!response.ok) {
    throw new Mistake(await response.json().catch(() => ({ message: response.statusText })));
  }
  return response;
}

/**
 * @template T
 * @param {string} route
 * @param {string} address
 * @param {unknown} ask
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function request(route, address, ask, signal) {
  return (await send(route, address, ask, signal)).json();
}

/**
 * The lines of a search's answer, as they arrive.
 * @template T
 * @param {Response} response
 * @returns {AsyncGenerator<JobEvent<T>>}
 */
export async function* events(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const { done, value } = await reader.read().catch(() => ({ done: true, value: "" }));
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** Lets only the latest of some requests finish. Dropping a request also stops its work. */
export class Latest {
  #controller = new AbortController();

  /** @returns {AbortSignal} */
  renew() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
