// The Logic panel: the sets as text, and the changes that are worked out.

import { attempt, clearMistakes, find, onSubmit } from "./dom.js";
import { edit, now, on, settledAddress } from "./sheet.js";

/** How long typing must pause, in milliseconds, before it is read. */
const PAUSE = 400;

const form = find("#logic-form", HTMLFormElement);
const actions = find("#logic-actions", HTMLFormElement);
const [truths, links, expect, title, auto] = ["truths", "links", "expect", "title", "auto"].map((name) =>
  find(`[name=${name}]`, HTMLInputElement, form),
);

let timer = 0;
/** How many edits that came from these fields are under way. Their results do not overwrite the typing. */
let typed = 0;
/** What the fields held when they were last read or filled. */
let known = "";

/** @returns {{title: string, truths: string, links: string | null, expect: string}} */
function fields() {
  return {
    title: title.value,
    truths: truths.value,
    links: auto.checked ? null : links.value,
    expect: expect.value,
  };
}

/** @returns {Promise<void>} */
async function read() {
  clearTimeout(timer);
  if (JSON.stringify(fields()) === known) return;
  known = JSON.stringify(fields());
  links.readOnly = auto.checked;
  typed += 1;
  await attempt(form, () => edit({ kind: "type", ...fields() }));
  typed -= 1;
}

function fill() {
  const { sheet } = now;
  [truths.value, expect.value, title.value] = [sheet.truths, sheet.expect, sheet.title];
  links.value = sheet.links ?? links.value;
  links.readOnly = auto.checked = sheet.links === null;
  known = JSON.stringify(fields());
  clearMistakes(form);
}

let address = "";
on("sheet", () => {
  if (address === now.sheet.address) return;
  address = now.sheet.address;
  clearMistakes(actions);
  if (typed === 0) fill();
});
on("verdict", () => {
  if (auto.checked && now.verdict) links.value = now.verdict.links_text;
});

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(read, PAUSE);
});
form.addEventListener("change", read);
form.addEventListener("submit", (event) => event.preventDefault());
onSubmit(actions, async (kind) => {
  await read();
  await settledAddress();
  if (kind === "clear_logic" || !form.querySelector(".mistake")) await edit({ kind });
});
