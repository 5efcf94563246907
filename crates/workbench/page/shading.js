// Shades each of a search's targets by the size of its smallest logic.

/** @import { Job, Listed } from "./types.js" */
import { square } from "./board.js";
import { attempt, find, make } from "./dom.js";
import { BANDS, shadeOf, showListed } from "./listing.js";
import { candidateName } from "./names.js";
import { hasLogic, job, state, update, watch } from "./state.js";

/** @typedef {Map<number, {logic: Listed | null, atLeast: number, isTrue: boolean}>} Targets */

/** Past this bound, no logic exists at any size. */
const NATIVE_SETS = 324;

const layer = find("#shades", SVGElement);
const marksAll = find("#marks-all", HTMLInputElement);

/** @type {Targets} */
const NONE = new Map();
/** @type {WeakMap<Listed[], {all: Targets, served: Targets}>} */
const known = new WeakMap();

/**
 * @param {Job} search
 * @returns {Targets} Until it ends, what its logics eliminate.
 */
function targetsOf({ logics, repeats, targets }) {
  if (targets) {
    return new Map(
      targets.map(({ candidate, logic, at_least, is_true }) => [
        candidate,
        {
          logic: logic === null ? null : (logics[logic] ?? repeats[logic - logics.length]),
          atLeast: at_least,
          isTrue: is_true,
        },
      ]),
    );
  }
  // The smallest come last, and so prevail.
  return new Map(
    logics
      .toReversed()
      .flatMap((logic) =>
        logic.eliminated.map((candidate) => [candidate, { logic, atLeast: 1, isTrue: false }]),
      ),
  );
}

/** @returns {Targets} Those that are on show. One with no logic gives part of the solution away, and must be asked for. */
export function targets() {
  const search = job("search");
  const isOnShow = state.mode === "analyse" && state.tab === "search" && !state.view.hint;
  if (search?.candidates !== state.sheet.candidates || !isOnShow) return NONE;
  let both = known.get(search.logics);
  if (!both) {
    const all = [...targetsOf(search)].filter(([, { logic, isTrue }]) => logic || !isTrue);
    both = { all: new Map(all), served: new Map(all.filter(([, { logic }]) => logic)) };
    known.set(search.logics, both);
  }
  return state.marksAllFalse ? both.all : both.served;
}

/**
 * @param {number} candidate
 * @returns {string} Class names, or none.
 */
export function shadeAt(candidate) {
  const target = targets().get(candidate);
  if (!target?.logic) return target ? "shade-none" : "";
  return shadeOf(target.logic.size) + (target.isTrue ? " placed" : "");
}

/**
 * @param {number} candidate
 * @returns {string}
 */
export function describeTarget(candidate) {
  const [target, name] = [targets().get(candidate), candidateName(candidate)];
  if (!target) return name;
  const { logic, atLeast, isTrue } = target;
  if (logic) return `${name} is ${isTrue}: ${logic.heading}; truths: ${logic.size}`;
  if (atLeast > NATIVE_SETS) return `${name}: no logic exists for it under these options`;
  if (atLeast > 1) return `${name}: any logic for it has ${atLeast} truths or more`;
  return `${name}: no logic was found for it`;
}

/** @param {number} candidate */
export function showLogicFor(candidate) {
  const logic = targets().get(candidate)?.logic;
  if (logic) attempt(null, () => showListed("search", () => logic));
}

function show() {
  const squares = [...targets().keys()].map((candidate) => {
    const element = square(candidate, shadeAt(candidate), 0.95);
    element.dataset.candidate = candidateName(candidate);
    return element;
  });
  layer.replaceChildren(...squares);
  const key = [
    ...BANDS.map(({ most, label }) => [shadeOf(most), label]),
    ["placed", "true"],
    ["shade-none", "false, no logic found"],
  ];
  const used = key.filter(([name]) => layer.querySelector(`.${name}`));
  find("#shade-key", HTMLElement).replaceChildren(
    ...used.map(([className, label]) => make("li", { className }, label)),
  );
}

marksAll.addEventListener("change", () => update({ marksAllFalse: marksAll.checked }));
watch(() => [targets()], show);
watch(
  () => [hasLogic(), job("search")?.targets, state.sheet.candidates],
  () => {
    // So that a logic drawn over them can be read.
    layer.classList.toggle("faint", hasLogic());
    const { targets, candidates } = job("search") ?? {};
    const hasUnserved = targets?.some(({ logic, is_true }) => logic === null && !is_true);
    find("#unserved", HTMLElement).hidden = !hasUnserved || candidates !== state.sheet.candidates;
  },
);
