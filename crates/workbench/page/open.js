// Opening a pasted text, in either mode, or an example.

import { board, start } from "./board.js";
import { find, isTyping, make, onSubmit } from "./dom.js";
import { showOpened } from "./mode.js";
import { dialog, offerPuzzles } from "./puzzles.js";
import { edit } from "./sheet.js";
import { entry, state, watch } from "./state.js";
import { showTab } from "./tabs.js";

const PASTING = { analyse: find("#paste-form", HTMLFormElement), play: find("#game-form", HTMLFormElement) };

const picking = find("#example-form", HTMLFormElement);
const select = find("select", HTMLSelectElement, picking);
const opened = find("#opened", HTMLElement);

/**
 * @param {HTMLFormElement} form
 * @returns {[HTMLTextAreaElement, HTMLInputElement]} The text, and the number of the position to take.
 */
function fieldsOf(form) {
  return [find("[name=text]", HTMLTextAreaElement, form), find("[name=number]", HTMLInputElement, form)];
}

function describeExample() {
  const { shows, author, constructed } = start.examples[select.selectedIndex];
  const notes = [shows, author && `Author: ${author}.`, constructed && "The position is constructed."];
  find("#example-note", HTMLElement).textContent = notes.filter(Boolean).join(" ");
}

for (const topic of new Set(start.examples.map((example) => example.topic))) {
  const examples = start.examples.filter((example) => example.topic === topic);
  const options = examples.map(({ name, title }) => make("option", { value: name }, title ?? name));
  select.append(make("optgroup", { label: topic }, ...options));
}
select.addEventListener("change", describeExample);
describeExample();

watch(
  () => [entry().notes],
  () => {
    opened.textContent = entry().notes.join("\n").trim();
    opened.hidden = !opened.textContent;
    opened.scrollTop = opened.scrollHeight;
  },
);

onSubmit(picking, () => edit({ kind: "example", name: select.value }, showOpened));
for (const form of Object.values(PASTING)) {
  const [text, number] = fieldsOf(form);
  onSubmit(form, async () => {
    await edit({ kind: "paste", text: text.value, number: number.value }, showOpened);
    if (!dialog.open) return;
    dialog.close();
    board.focus({ preventScroll: true });
  });
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
}
document.addEventListener("paste", (event) => {
  const pasted = event.clipboardData?.getData("text/plain");
  if (isTyping(event) || !pasted || document.querySelector("dialog[open]:not(#new-dialog)")) return;
  const [text, number] = fieldsOf(PASTING[state.mode]);
  [text.value, number.value] = [pasted, ""];
  if (state.mode === "analyse") showTab("open");
  else if (!dialog.open) offerPuzzles();
  PASTING[state.mode].requestSubmit();
});
