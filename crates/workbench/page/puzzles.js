// The dialog that starts a puzzle: by grade, by technique, by typing, or from a paste.

import { request } from "./api.js";
import { board, start } from "./board.js";
import { clearMistakes, find, findDialog, make, onSubmit } from "./dom.js";
import { setMode, typePuzzle } from "./mode.js";
import { open } from "./sheet.js";
import { state, update } from "./state.js";

export const dialog = findDialog("#new-dialog");
const [byGrade, byTechnique] = ["#grade-form", "#technique-form"].map((id) => find(id, HTMLFormElement));
const [variants, techniques] = [byGrade, byTechnique].map((form) => find("select", HTMLSelectElement, form));

let making = new AbortController();

/**
 * @param {string} word
 * @returns {string}
 */
export function capital(word) {
  return word[0].toUpperCase() + word.slice(1);
}

/**
 * Makes a puzzle or a drill, and plays it.
 * @param {{kind: string, technique?: string} & Record<string, string>} order
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export async function openNew(order, signal) {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  /** @type {string} */
  const address = await request("new", "", { ...order, seed }, signal);
  await open(address, { drill: order.kind === "drill" ? order.technique : null }, () => {
    setMode("play", false);
    update({ cursor: Math.max(state.sheet.game.digits.indexOf(0), 0) * 9 });
  });
}

/**
 * The same from a dialog, which says that it is at work and stops the work if it is closed.
 * @param {Parameters<typeof openNew>[0]} order
 * @param {HTMLDialogElement} from
 * @param {HTMLElement} status
 * @returns {Promise<void>}
 */
export async function orderNew(order, from, status) {
  making.abort();
  const controller = (making = new AbortController());
  from.addEventListener("close", () => controller.abort(), { once: true });
  status.textContent = "Making one… A rare kind can take half a minute.";
  status.scrollIntoView({ block: "nearest" });
  try {
    await openNew(order, controller.signal);
  } finally {
    if (making === controller) status.textContent = "";
  }
  from.close();
  board.focus({ preventScroll: true });
}

export function offerPuzzles() {
  dialog.querySelectorAll("form").forEach(clearMistakes);
  dialog.showModal();
}

variants.append(...start.variants.map(([value, name]) => make("option", { value }, name)));
for (const grade of new Set(start.lessons.map(({ grade }) => grade))) {
  const lessons = start.lessons.filter((lesson) => lesson.grade === grade);
  const options = lessons.map(({ id, name, rules }) =>
    make("option", { value: id }, rules ? `${name} (${rules})` : name),
  );
  techniques.append(make("optgroup", { label: capital(grade) }, ...options));
}

const status = find("[role=status]", HTMLElement, dialog);
onSubmit(byGrade, (grade) => orderNew({ kind: "grade", grade, rules: variants.value }, dialog, status));
onSubmit(byTechnique, () => orderNew({ kind: "technique", technique: techniques.value }, dialog, status));
find("#type-in", HTMLButtonElement).onclick = () => {
  dialog.close();
  typePuzzle();
};
