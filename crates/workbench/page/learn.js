// The Learn dialog: the ladder of techniques, each with its lesson, an example and a way into its drills.

/** @import { HintPage, Lesson } from "./types.js" */
import { request } from "./api.js";
import { start } from "./board.js";
import { attempt, find, findDialog, make, onSubmit } from "./dom.js";
import { capital, orderNew } from "./puzzles.js";
import { state, watch } from "./state.js";

const dialog = findDialog("#learn-dialog");
const list = find("#lessons", HTMLElement);

/**
 * @param {Lesson} lesson
 * @returns {HTMLElement}
 */
function row({ id, name, lesson, rules }) {
  const [example, status] = [make("div", {}), make("p", { className: "summary", role: "status" })];
  const drill = make("button", { className: "primary", ariaLabel: `Try a drill: ${name}` }, "Try a drill");
  const form = make(
    "form",
    {},
    make("p", {}, lesson),
    make("div", { className: "row" }, drill),
    status,
    example,
  );
  const summary = make("summary", {}, name, rules ? make("span", { className: "note" }, ` (${rules})`) : "");
  const details = make("details", {}, summary, form);
  const showExample = async () => {
    example.replaceChildren(make("p", { className: "note" }, "Working through an example…"));
    /** @type {HintPage} */
    const { picture, paragraphs } = await request("lesson", "", id);
    // The picture is from the draw crate, and holds none of the user's text.
    example.replaceChildren(
      make("figure", { innerHTML: picture }),
      ...paragraphs.map((text) => make("p", {}, text)),
    );
  };
  details.addEventListener("toggle", () => details.open && attempt(form, showExample));
  onSubmit(form, () => orderNew({ kind: "drill", technique: id }, dialog, status));
  return details;
}

for (const grade of new Set(start.lessons.map(({ grade }) => grade))) {
  list.append(make("h3", {}, capital(grade)), ...start.lessons.filter((it) => it.grade === grade).map(row));
}
find("#learn", HTMLButtonElement).onclick = () => dialog.showModal();
// An open example has the colours of the theme that it was drawn in.
watch(
  () => [state.isDark],
  () => list.querySelectorAll("details").forEach((details) => (details.open = false)),
);
