// truthlink's jobs. Each runs in a worker, takes the command's flags as options, and gives the command's JSON
// document. `String(document)` is the command's text.

/** @import * as Documents from "./documents.js" */
/** @import * as Options from "./options.js" */
/** @import { Answer, CallOptions } from "./request.js" */
import { call } from "./pool.js";
import { rows } from "./rate.js";
import { decode, encode } from "./request.js";

export { TruthlinkError } from "./error.js";

/** @typedef {Options.SearchOptions & CallOptions} SearchOptions */
/** @typedef {Options.VerifyOptions & CallOptions} VerifyOptions */
/** @typedef {Options.HintOptions & CallOptions} HintOptions */
/** @typedef {Options.SolveOptions & CallOptions} SolveOptions */
/** @typedef {Options.NishioOptions & CallOptions} NishioOptions */
/** @typedef {Options.GenerateOptions & CallOptions} GenerateOptions */
/** @typedef {Options.InspectOptions & CallOptions} InspectOptions */
/** @typedef {Options.RateOptions & CallOptions} RateOptions */
/** @typedef {Options.DrawOptions & CallOptions} DrawOptions */
/** @typedef {Options.CertifyOptions & CallOptions} CertifyOptions */
/** @typedef {Documents.SearchDocument} SearchDocument */
/** @typedef {Documents.VerifyDocument} VerifyDocument */
/** @typedef {Documents.CaseDocument} CaseDocument */
/** @typedef {Documents.HintDocument} HintDocument */
/** @typedef {Documents.SolveDocument} SolveDocument */
/** @typedef {Documents.NishioDocument} NishioDocument */
/** @typedef {Documents.GenerateDocument} GenerateDocument */
/** @typedef {Documents.InspectDocument} InspectDocument */
/** @typedef {Documents.RateDocument} RateDocument */
/** @typedef {Documents.DrawDocument} DrawDocument */
/** @typedef {Documents.CertificateDocument} CertificateDocument */
/** @typedef {Documents.RatingCertificateDocument} RatingCertificateDocument */
/** @typedef {Documents.CheckDocument} CheckDocument */
/** @typedef {string | {truths: string | string[]}} Logic RON, a post, or one of a document's logics. */

/**
 * @param {string} job
 * @param {CallOptions & object} options
 * @param {object} input
 * @returns {Promise<any>}
 */
async function run(job, options, input) {
  return decode(await call("run", [encode(job, options, input)], options.signal), options);
}

/**
 * @param {Logic | null} logic
 * @returns {{logic: string | null}}
 */
function asInput(logic) {
  return { logic: logic && typeof logic === "object" ? JSON.stringify(logic) : logic };
}

/**
 * Lists a position's eliminations, each with a smallest logic.
 * @param {string} position In any form that the command reads.
 * @param {SearchOptions} [options]
 * @returns {Promise<SearchDocument>}
 */
export function search(position, options = {}) {
  return run("search", options, { position });
}

/**
 * Checks a logic. It is a proof if the document `holds` and has no `assumptions`. One that fails does not reject.
 * @template {VerifyOptions} [Given={}]
 * @param {Logic} logic
 * @param {Given & VerifyOptions} [options]
 * @returns {Promise<Given extends {assume: string | string[]} ? CaseDocument | VerifyDocument : VerifyDocument>}
 */
export function verify(logic, options) {
  return run("verify", options ?? {}, asInput(logic));
}

/**
 * Names a player's mistakes or, if there are none, hints at the way to the next digit.
 * @param {string} position
 * @param {HintOptions} [options]
 * @returns {Promise<HintDocument>}
 */
export function hint(position, options = {}) {
  return run("hint", options, { position });
}

/**
 * Solves a puzzle, with a smallest logic at each step.
 * @param {string} position
 * @param {SolveOptions} [options]
 * @returns {Promise<SolveDocument>}
 */
export function solve(position, options = {}) {
  return run("solve", options, { position });
}

/**
 * Follows singles from one assumption, gives any refutation as a logic, and searches for a smaller one.
 * @param {string} position
 * @param {string} candidate Such as `2r4c2` or `r4c2=2`.
 * @param {NishioOptions} [options]
 * @returns {Promise<NishioDocument>}
 */
export function nishio(position, candidate, options = {}) {
  return run("nishio", options, { position, candidate });
}

/**
 * Makes puzzles, each with exactly one solution. If the time runs out, it warns and gives fewer. As a string, each is a
 * line that the other functions read, with any rules.
 * @param {GenerateOptions} [options]
 * @returns {Promise<GenerateDocument[]>}
 */
export async function generate(options = {}) {
  // WebAssembly has no source of chance.
  const seed = options.seed ?? Math.floor(Math.random() * 2 ** 32);
  /** @type {Answer} */
  const answer = await call("run", [encode("generate", options, { seed })], options.signal);
  const [documents, lines] = [answer.json, answer.text].map((text) => text.split("\n").slice(0, -1));
  decode({ ...answer, json: "" }, options);
  return documents.map((json, at) => decode({ json, text: lines[at], warnings: [] }, options));
}

/**
 * Counts a draft's solutions, and says what it lacks, what it can spare and how hard it is.
 * @param {string} position
 * @param {InspectOptions} [options]
 * @returns {Promise<InspectDocument>}
 */
export function inspect(position, options = {}) {
  return run("inspect", options, { position });
}

/**
 * Draws a logic on its grid, as SVG. One that fails is drawn with no more than it proves, and warned of.
 * @param {Logic | null} logic Null with the option `example`.
 * @param {DrawOptions} [options]
 * @returns {Promise<DrawDocument>}
 */
export function draw(logic, options = {}) {
  return run("draw", options, asInput(logic));
}

/**
 * Proves that logics are smallest, or that a rating is right. As a string, the list is the command's lines.
 * @template {CertifyOptions} [Given={}]
 * @param {string} position
 * @param {Given & CertifyOptions} [options]
 * @returns {Promise<Given extends {rating: true} ? [RatingCertificateDocument, ...CertificateDocument[]] : CertificateDocument[]>}
 */
export async function certify(position, options) {
  const answer = await call("run", [encode("certify", options ?? {}, { position })], options?.signal);
  return decode({ ...answer, json: `[${answer.json.trim().replaceAll("\n", ",")}]` }, options ?? {});
}

/**
 * Checks certificates, with no search. They are proofs if the document `holds`. One that fails does not reject.
 * @param {string | object | (string | object)[]} certificates What `certify` gave, or the text of a file.
 * @param {CallOptions} [options]
 * @returns {Promise<CheckDocument>}
 */
export function check(certificates, options = {}) {
  const lines = [certificates].flat().map((line) => (typeof line === "string" ? line : JSON.stringify(line)));
  return run("check", options, { certificates: lines });
}

/**
 * Rates puzzles on every core. `for await` gives the rows in order as they come, and `await` gives them all.
 * @param {string | Iterable<string> | AsyncIterable<string>} puzzles A whole list as one text, or its puzzles one
 *   by one. A blank item or a comment gets no row, and a bad one gets a row with an `error`.
 * @param {RateOptions} [options]
 * @returns {AsyncGenerator<RateDocument, void> & Promise<RateDocument[]>}
 */
export function rate(puzzles, options = {}) {
  const stream = rows(puzzles, options);
  /** @type {Promise<RateDocument[]> | undefined} */
  let all;
  const collect = async () => {
    const list = [];
    for await (const row of stream) list.push(row);
    return list;
  };
  const whole = () => (all ??= collect());
  /** @type {Omit<Promise<RateDocument[]>, symbol>} */
  const promise = {
    then: (onRows, onError) => whole().then(onRows, onError),
    catch: (onError) => whole().catch(onError),
    finally: (onEnd) => whole().finally(onEnd),
  };
  return /** @type {any} */ (Object.assign(stream, promise));
}
