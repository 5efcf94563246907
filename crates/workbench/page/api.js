// Requests to the engine, through whichever carrier the page has.

/** @import { Fault, JobEvent } from "./types.js" */
import { UNREACHABLE, post } from "./carrier.js";
import { state } from "./state.js";

/** In milliseconds. Most searches have ended by then, and sooner for having shown nothing on the way. */
const PREVIEWS_FROM = 600;

/** A request that was refused, or that failed. */
export class Mistake extends Error {
  /** @param {Partial<Fault>} fault */
  constructor({ message, field, span }) {
    super(message);
    this.field = field ?? null;
    this.span = span ?? null;
  }
}

/** A request that did not arrive, and may be sent again. */
export class Unreachable extends Mistake {
  constructor() {
    super({ message: UNREACHABLE });
  }
}

/**
 * @param {string} route
 * @param {string} address
 * @param {unknown} ask
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function send(route, address, ask, signal) {
  const body = JSON.stringify({
    address,
    dark: state.isDark,
    plays: state.mode === "play",
    auto_links: true,
    previews_from: PREVIEWS_FROM,
    ask,
  });
  // A server hangs up on a request that is too large, which looks like no answer.
  const limit = state.start?.request_limit ?? Infinity;
  if (new TextEncoder().encode(body).length > limit) {
    throw new Mistake({ message: `this is over the workbench's limit of ${limit / 2 ** 20} MiB` });
  }
  const response = await post(route, body, signal).catch((error) => {
    throw signal?.aborted ? error : new Unreachable();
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
 * @param {AbortSignal} [signal] Once it is aborted, the work stops and no answer is given.
 * @returns {Promise<T>}
 */
export async function request(route, address, ask, signal) {
  const answer = await (await send(route, address, ask, signal)).json().catch((error) => {
    throw signal?.aborted ? error : new Unreachable();
  });
  signal?.throwIfAborted();
  return answer;
}

/**
 * The lines of a search's answer, as they arrive.
 * @param {Response} response
 * @returns {AsyncGenerator<JobEvent>}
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
