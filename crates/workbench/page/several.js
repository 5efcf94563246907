// The form that adds the sets of some digits in some houses, or the cells where some rows and columns cross.

import { find, make, onSubmit } from "./dom.js";
import { edit } from "./sheet.js";

/** @type {Record<string, string[]>} What the two numbers of a set's name are. */
const LEGENDS = {
  R: ["Digits", "Rows"],
  C: ["Digits", "Columns"],
  B: ["Digits", "Boxes"],
  N: ["Rows", "Columns"],
};

const form = find("#several-form", HTMLFormElement);
const kind = find("select", HTMLSelectElement, form);
const groups = [...form.querySelectorAll("fieldset")];

function showLegends() {
  groups.forEach(
    (group, index) => (find("legend", HTMLElement, group).textContent = LEGENDS[kind.value][index]),
  );
}

for (const group of groups) {
  const box = (/** @type {string} */ value) =>
    make("label", {}, make("input", { type: "checkbox", value }), value);
  find(".choice", HTMLElement, group).append(...[..."123456789"].map(box));
}
kind.addEventListener("change", showLegends);
showLegends();

onSubmit(form, (role) => {
  const letter = role === "as_truths" ? kind.value : kind.value.toLowerCase();
  const [firsts, seconds] = groups.map((group) =>
    [...group.querySelectorAll("input")].filter(({ checked }) => checked).map(({ value }) => value),
  );
  return edit({
    kind: "add_sets",
    names: firsts.flatMap((first) => seconds.map((second) => first + letter + second)),
  });
});
