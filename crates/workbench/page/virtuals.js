// Virtual sets: the list of them, and the form that makes or changes one.

/** @import { Virtual, VirtualDraft } from "./types.js" */
import { Mistake, request } from "./api.js";
import { cellmates, isPresent } from "./board.js";
import { attempt, find, make, onSubmit } from "./dom.js";
import { candidateName, parts } from "./names.js";
import { NO_VIRTUAL, edit } from "./sheet.js";
import { entry, state, update, updateEntry, watch } from "./state.js";
import { showTab } from "./tabs.js";

/**
 * For each reason: its words as a block has them, round what it needs; and that field's label and an example.
 * @type {Record<string, {words: string[], label?: string, example?: string}>}
 */
const REASONS = {
  assumed: { words: ["assumed"] },
  guardians: { words: ["guardians of ", ""], label: "Guarded sets", example: "7R48 7C24 7B8" },
  uniqueness: { words: ["uniqueness of ", ""], label: "Pattern", example: "16r35c46" },
  bug: { words: ["uniqueness, a BUG"] },
  cage: { words: ["the cage ", " with sum ", ""], label: "Cells = sum", example: "r123c8 = 17" },
};

const form = find("#virtual-form", HTMLFormElement);
const [asTruth, asLink, cancel] = ["truth", "link", "cancel"].map((name) =>
  find(`[name=${name}]`, HTMLButtonElement, form),
);
const fields = {
  members: find("[name=members]", HTMLInputElement, form),
  because: find("[name=because]", HTMLSelectElement, form),
  grounds: find("[name=grounds]", HTMLInputElement, form),
  at_most: find("[name=at_most]", HTMLInputElement, form),
};

/** @param {Partial<VirtualDraft>} changes */
function updateDraft(changes) {
  updateEntry({ virtual: { ...entry().virtual, ...changes } });
}

/**
 * @param {Virtual} set
 * @returns {string} What it is known by. Its name changes when an earlier set is removed.
 */
function keyOf({ at_most, text }) {
  return `${at_most} ${text}`;
}

/**
 * @param {string | null} key
 * @returns {string | undefined}
 */
function nameOf(key) {
  return state.sheet.virtuals.find((set) => keyOf(set) === key)?.name;
}

/**
 * @param {VirtualDraft} draft
 * @returns {string}
 */
function reasonOf({ because, grounds }) {
  const { words } = REASONS[because];
  const parts = because === "cage" ? grounds.split("=") : [grounds];
  return words.reduce((text, word, index) => text + (parts[index - 1] ?? "").trim() + word);
}

/**
 * @param {Virtual} set
 * @returns {VirtualDraft}
 */
function draftOf(set) {
  const read = (/** @type {string} */ because) =>
    new RegExp(`^${REASONS[because].words.join("(.*)")}$`).exec(set.reason);
  const because = Object.keys(REASONS).find(read) ?? "assumed";
  return {
    members: listOf(set.members),
    because,
    grounds: read(because)?.slice(1).join(" = ") ?? "",
    at_most: String(set.at_most ?? 1),
    replaces: keyOf(set),
  };
}

function revealForm() {
  showTab("logic");
  const panel = find("#logic", HTMLElement);
  requestAnimationFrame(() => (panel.scrollTop = panel.scrollHeight));
}

/**
 * @param {AbortSignal} [signal]
 * @returns {Promise<number[]>} The candidates that the form names. The engine reads them, as it will when the set is added.
 */
async function readMembers(signal) {
  const { members } = entry().virtual;
  return members.trim() ? request("candidates", "", members, signal) : [];
}

/**
 * @param {number[]} candidates
 * @returns {string}
 */
function listOf(candidates) {
  return candidates.map(candidateName).join(" ");
}

/**
 * @param {number} candidate
 * @returns {Promise<void>}
 */
export async function togglePicked(candidate) {
  const members = await readMembers();
  const others = members.filter((member) => member !== candidate);
  updateDraft({ members: listOf(others.length < members.length ? others : [...members, candidate]) });
  revealForm();
}

/**
 * Picks a digit at a rectangle's corners. Where four corners share just two digits, it picks their other candidates, as
 * the truth of a unique rectangle.
 * @param {number[]} corners
 */
export function pickCorners(corners) {
  const all = corners.flatMap(cellmates);
  const isShared = (/** @type {number} */ one) =>
    all.filter((other) => parts(other).digit === parts(one).digit).length === 4;
  const pattern = all.filter(isShared);
  const guardians = {
    members: listOf(all.filter((one) => !isShared(one))),
    because: "uniqueness",
    grounds: listOf(pattern),
  };
  updateDraft(pattern.length === 8 ? guardians : { members: listOf(corners.filter(isPresent)) });
  revealForm();
}

/**
 * @param {Virtual} set
 * @returns {HTMLElement}
 */
function row(set) {
  const removal = () => {
    const name = nameOf(keyOf(set));
    return name ? { kind: "remove_virtual", name } : undefined;
  };
  const change = () => {
    updateDraft(draftOf(set));
    fields.members.focus();
    revealForm();
  };
  return make(
    "li",
    {},
    make("span", { className: "code" }, `${set.name} = ${set.text}`),
    make("button", { ariaLabel: `Edit ${set.name}`, onclick: change }, "Edit"),
    make(
      "button",
      { ariaLabel: `Remove ${set.name}`, onclick: () => attempt(form, () => edit(removal)) },
      "Remove",
    ),
  );
}

function showForm() {
  const draft = entry().virtual;
  for (const name of /** @type {(keyof typeof fields)[]} */ (Object.keys(fields))) {
    if (fields[name].value !== draft[name]) fields[name].value = draft[name];
  }
  const [{ label, example }, replaced] = [REASONS[draft.because], nameOf(draft.replaces)];
  find("#grounds", HTMLElement).hidden = !label;
  find("#grounds span", HTMLElement).textContent = label ?? "";
  fields.grounds.placeholder = `such as ${example}`;
  asTruth.textContent = replaced ? "Save as a truth" : "Add as a truth";
  asLink.textContent = replaced ? "Save as a link" : "Add as a link";
  cancel.hidden = !replaced;
}

for (const [name, field] of Object.entries(fields)) {
  field.addEventListener("input", () => updateDraft({ [name]: field.value }));
}
// Enter would press the first button, whatever was being typed.
form.addEventListener("keydown", (event) => {
  const isOfLink = event.target === fields.at_most || nameOf(entry().virtual.replaces)?.includes("v");
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement) || !isOfLink) return;
  event.preventDefault();
  form.requestSubmit(asLink);
});
cancel.onclick = () => updateDraft(NO_VIRTUAL);
onSubmit(form, (role) => {
  const addition = () => {
    const draft = entry().virtual;
    const [at_most, replaces] = [role === "link" ? draft.at_most : null, nameOf(draft.replaces)];
    return { kind: "add_virtual", members: draft.members, at_most, reason: reasonOf(draft), replaces };
  };
  return edit(addition, () => updateDraft({ members: "", replaces: null }));
});

watch(() => [entry().virtual, state.sheet], showForm);
watch(
  () => [entry().virtual.members],
  // Text that is still being typed may not read yet. Adding the set reports that.
  (signal) =>
    readMembers(signal).then(
      (picked) => signal.aborted || update({ picked }),
      (error) => error instanceof Mistake && update({ picked: [] }),
    ),
);
watch(
  () => [state.sheet],
  () => find("#virtuals", HTMLElement).replaceChildren(...state.sheet.virtuals.map(row)),
);
