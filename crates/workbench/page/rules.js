// The Rules panel: switches for houses and bans, and a form that makes a clue or a region from cells of the grid.

/** @import { Ask, Rule, RuleDraft } from "./types.js" */
import { board, cellUnder, start } from "./board.js";
import { attempt, find, make, onSubmit } from "./dom.js";
import { edit } from "./sheet.js";
import { state, update, watch } from "./state.js";

const form = find("#rule-form", HTMLFormElement);
const kind = find("[name=rule]", HTMLSelectElement, form);
const value = find("[name=value]", HTMLInputElement, form);
const cancel = find("[name=cancel]", HTMLButtonElement, form);

/**
 * @param {string} rule
 * @returns {{asks: string, usual: string, how: string}} The label of its value, that value at first, and its advice.
 */
function about(rule) {
  const [, , asks, usual, how] = start.rule_kinds.find(([id]) => id === rule) ?? start.rule_kinds[0];
  return { asks, usual, how };
}

/** @param {Partial<RuleDraft>} changes */
function updateDraft(changes) {
  update({ draft: { ...state.draft, ...changes } });
}

function clearDraft() {
  updateDraft({ cells: [], value: about(state.draft.rule).usual, replaces: null });
}

/** @param {number} cell */
export function toggleCell(cell) {
  const { cells } = state.draft;
  updateDraft({ cells: cells.includes(cell) ? cells.filter((other) => other !== cell) : [...cells, cell] });
}

/** @param {number} digit */
export function typeValue(digit) {
  if (about(state.draft.rule).asks) updateDraft({ value: `${state.draft.value}${digit}`.slice(0, 4) });
}

/** Takes back the last digit of the value or, if it has none, the last cell. */
export function takeBack() {
  const { value, cells } = state.draft;
  updateDraft(value ? { value: value.slice(0, -1) } : { cells: cells.slice(0, -1) });
}

export function addRule() {
  form.requestSubmit();
}

/**
 * @param {Rule} item
 * @returns {string | undefined} Its name now, which changes when an earlier rule is removed.
 */
function nameOf({ text, cells }) {
  return state.sheet.rules.items.find((own) => own.text === text && `${own.cells}` === `${cells}`)?.name;
}

/**
 * @param {Rule} item
 * @returns {HTMLElement}
 */
function row(item) {
  /**
   * @param {string} label
   * @param {() => Ask | void} act
   */
  const button = (label, act) =>
    make(
      "button",
      { ariaLabel: `${label}: ${item.text}`, onclick: () => attempt(form, () => edit(act)) },
      label,
    );
  const change = () => {
    updateDraft({ rule: item.rule, value: item.value, cells: item.cells, replaces: item });
    update({ tool: "cells" });
    form.scrollIntoView({ block: "nearest" });
  };
  const remove = () => (nameOf(item) ? { kind: "rules", change: "remove", name: nameOf(item) } : undefined);
  const buttons = [...(item.rule ? [button("Change", change)] : []), button("Remove", remove)];
  return make("li", {}, make("span", {}, make("code", {}, item.name), ` ${item.text}`), ...buttons);
}

function showRules() {
  const { switches, items, regions } = state.sheet.rules;
  const boxes = find("#switches", HTMLElement);
  switches.forEach(([label, isOn], index) => {
    if (!boxes.children[index]) {
      const onchange = () =>
        attempt(form, () => edit({ kind: "rules", change: "switch", label })).then(showRules);
      boxes.append(
        make("label", { className: "inline" }, make("input", { type: "checkbox", onchange }), ` ${label}`),
      );
    }
    find("input", HTMLInputElement, boxes.children[index]).checked = isOn;
  });
  const loose = regions.filter((region) => region === null).length;
  find("#loose-cells", HTMLElement).textContent = loose ? `${loose} cells are in no region.` : "";
  find("#rule-list", HTMLElement).replaceChildren(...items.map(row).reverse());
}

function showDraft() {
  const { draft } = state;
  const { asks, how } = about(draft.rule);
  kind.value = draft.rule;
  if (value.value !== draft.value) value.value = draft.value;
  Object.assign(value, { hidden: !asks, placeholder: asks, ariaLabel: asks || "Value" });
  find("[name=add]", HTMLElement, form).textContent = draft.replaces ? "Save" : "Add";
  cancel.hidden = !draft.replaces && draft.cells.length === 0;
  find("#rule-advice", HTMLElement).textContent = how;
}

kind.append(...start.rule_kinds.map(([id, label]) => make("option", { value: id }, label)));
kind.addEventListener("change", () => {
  updateDraft({ rule: kind.value, value: about(kind.value).usual });
  update({ tool: "cells" });
});
value.addEventListener("input", () => updateDraft({ value: value.value }));
cancel.onclick = clearDraft;
onSubmit(form, () => {
  const ask = () => {
    const { replaces, ...draft } = state.draft;
    return { kind: "rules", change: "set", ...draft, replaces: (replaces && nameOf(replaces)) ?? null };
  };
  return edit(ask, clearDraft);
});

// A drag adds each cell that it passes well inside of, so that it can cut a corner.
let isPainting = false;
board.addEventListener("pointerdown", (event) => {
  const cell = state.tool === "cells" ? cellUnder(event, 1) : null;
  isPainting = cell !== null && !state.draft.cells.includes(cell);
  if (cell !== null) toggleCell(cell);
});
board.addEventListener("pointermove", (event) => {
  const cell = isPainting && event.buttons ? cellUnder(event, 0.7) : null;
  if (cell !== null && !state.draft.cells.includes(cell)) toggleCell(cell);
});

watch(() => [state.sheet.rules.text], showRules);
watch(() => [state.draft], showDraft);
