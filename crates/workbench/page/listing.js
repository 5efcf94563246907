// A job's list of logics, each of which a click shows on the grid.

/** @import { JobName, Label, Listed } from "./types.js" */
import { attempt, find, make, reveal } from "./dom.js";
import { tryOut } from "./sheet.js";
import { entry, job, updateJob, watch } from "./state.js";

/** The largest size in each shade, and the shade's label. */
export const BANDS = [
  { most: 2, label: "1–2 truths" },
  { most: 4, label: "3–4 truths" },
  { most: 8, label: "5–8 truths" },
  { most: 12, label: "9–12 truths" },
  { most: Infinity, label: "13 truths or more" },
];

/**
 * @param {number} size
 * @returns {string} A class name.
 */
export function shadeOf(size) {
  return `shade-${BANDS.findIndex(({ most }) => size <= most)}`;
}

/**
 * @param {JobName} name
 * @param {(logics: Listed[]) => Listed | undefined} choose
 * @returns {Promise<void>}
 */
export function showListed(name, choose) {
  return tryOut(name, () => {
    const address = choose(job(name)?.logics ?? [])?.address;
    if (address) updateJob(name, { last: address });
    return address;
  });
}

/**
 * Goes on from the row on show or, if the sheet has been edited since, from the last that was. After the last row comes the first.
 * @param {JobName} name
 * @param {number} by
 * @returns {Promise<void>}
 */
export function stepList(name, by) {
  return showListed(name, (logics) => {
    const from = entry().trial?.job === name ? entry().trial?.address : job(name)?.last;
    return logics[(logics.findIndex(({ address }) => address === from) + by) % logics.length];
  });
}

/**
 * @param {JobName} name
 * @param {Listed} logic
 * @param {Label} label
 * @returns {HTMLElement}
 */
function row(name, logic, { number, remark }) {
  const { size, heading, truths, conclusions } = logic;
  const badge = size ? { className: `size ${shadeOf(size)}`, title: "Truths" } : { className: "size" };
  const show = async () => {
    await showListed(name, () => logic);
    // On a phone the list is below the grid.
    find("#frame", HTMLElement).scrollIntoView({ block: "nearest" });
  };
  const button = make(
    "button",
    { onclick: () => attempt(null, show) },
    ...(number === undefined ? [] : [make("span", { className: "number" }, number)]),
    make("span", badge, size ? String(size) : ""),
    make("span", {}, heading, ...(remark ? [" ", make("strong", { className: "remark" }, remark)] : [])),
    make("span", { className: "code" }, [truths, conclusions].filter(Boolean).join(" → ")),
  );
  return make("li", {}, button);
}

/**
 * @param {JobName} name
 * @param {HTMLElement} list
 * @param {(logic: Listed, all: Listed[]) => Label} labelOf
 */
export function showsListing(name, list, labelOf) {
  /** @type {WeakMap<Listed, HTMLElement>} A row that is kept stays under the user's hand. */
  const rows = new WeakMap();
  const logics = () => job(name)?.logics ?? [];
  const current = () => logics().findIndex(({ address }) => address === entry().trial?.address);

  watch(
    () => [job(name)?.logics],
    () => {
      const items = logics().map((logic) => rows.get(logic) ?? row(name, logic, labelOf(logic, logics())));
      items.forEach((item, index) => {
        rows.set(logics()[index], item);
        if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
      });
      while (list.children.length > items.length) list.lastElementChild?.remove();
    },
  );
  watch(
    () => [job(name)?.logics, current()],
    () => {
      const at = current();
      list.querySelectorAll("button").forEach((button, index) => (button.ariaCurrent = String(index === at)));
    },
  );
  watch(
    () => [entry().trial],
    () => current() >= 0 && reveal(list, list.children[current()]),
  );
}
