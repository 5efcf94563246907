// Virtual sets: the list of them, and the form that makes one from picked candidates.

import { mark } from "./board.js";
import { attempt, find, make, onSubmit } from "./dom.js";
import { candidateAt, candidateName } from "./names.js";
import { edit, now, on } from "./sheet.js";
import { showTab } from "./tabs.js";

/**
 * For each reason: the label and an example of what it needs, and its words as a block has them.
 * @type {Record<string, {label?: string, example?: string, words: (grounds: string) => string}>}
 */
const REASONS = {
  assumed: { words: () => "assumed" },
  guardians: { label: "Guarded sets", example: "7R48 7C24 7B8", words: (sets) => `guardians of ${sets}` },
  uniqueness: { label: "Pattern", example: "16r35c46", words: (pattern) => `uniqueness of ${pattern}` },
  bug: { words: () => "uniqueness, a BUG" },
  cage: {
    label: "Cells = sum",
    example: "r123c8 = 17",
    words: (cage) => {
      const [cells, sum = ""] = cage.split("=");
      return `the cage ${cells.trim()} with sum ${sum.trim()}`;
    },
  },
};

const form = find("#virtual-form", HTMLFormElement);
const because = find("[name=because]", HTMLSelectElement, form);
const [members, grounds, atMost] = ["members", "grounds", "at_most"].map((name) =>
  find(`[name=${name}]`, HTMLInputElement, form),
);

/** @returns {string[]} */
function words() {
  return members.value.split(/[\s,]+/).filter(Boolean);
}

/** Rings the candidates that the field names one by one, as picking writes them. */
function showPicked() {
  const singles = words().flatMap((word) => {
    const [, digit, row, column] = /^([1-9])r([1-9])c([1-9])$/.exec(word)?.map(Number) ?? [];
    return digit ? [candidateAt({ row, column, digit })] : [];
  });
  mark({ picked: new Set(singles) });
}

/** @param {number} candidate */
export function togglePicked(candidate) {
  const name = candidateName(candidate);
  members.value = (
    words().includes(name) ? words().filter((word) => word !== name) : [...words(), name]
  ).join(" ");
  showPicked();
  showTab("logic");
  const panel = find("#logic", HTMLElement);
  panel.scrollTop = panel.scrollHeight;
}

function showReason() {
  const { label, example } = REASONS[because.value];
  find("#grounds", HTMLElement).hidden = !label;
  find("#grounds span", HTMLElement).textContent = label ?? "";
  grounds.placeholder = `such as ${example}`;
}

members.addEventListener("input", showPicked);
because.addEventListener("change", showReason);
showReason();

onSubmit(form, async (role) => {
  const reason = REASONS[because.value].words(grounds.value);
  await edit({
    kind: "add_virtual",
    members: members.value,
    at_most: role === "link" ? atMost.value : null,
    reason,
  });
  members.value = "";
  showPicked();
});

on("sheet", () => {
  const items = now.sheet.virtuals.map(({ name, text }) => {
    const onclick = () => attempt(form, () => edit({ kind: "remove_virtual", name }));
    const remove = make("button", { ariaLabel: `Remove ${name}`, onclick }, "Remove");
    return make("li", {}, make("span", { className: "code" }, `${name} = ${text}`), remove);
  });
  find("#virtuals", HTMLElement).replaceChildren(...items);
});
