// The panels beside the grid, of which one shows at a time.

import { find } from "./dom.js";
import { state, update, updateView, watch } from "./state.js";

const bar = find("#tabs", HTMLElement);
const tabs = [...bar.querySelectorAll("button")];
const names = tabs.map((tab) => tab.getAttribute("aria-controls") ?? "");

/** @param {string} tab */
export function showTab(tab) {
  if (tab !== state.tab) updateView({ hint: null });
  // Whoever goes on to another panel has finished typing the puzzle.
  const isLeft = state.tool === "cells" || (tab !== "open" && state.tool === "givens");
  update({ tab, tool: tab === "rules" ? "cells" : isLeft ? "select" : state.tool });
}

tabs.forEach((tab, index) => tab.addEventListener("click", () => showTab(names[index])));
bar.addEventListener("keydown", ({ key }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by) showTab(names[(names.indexOf(state.tab) + by + names.length) % names.length]);
});

watch(
  () => [state.tab],
  () => {
    const hadFocus = document.activeElement?.closest("#tabs, [role=tabpanel]");
    tabs.forEach((tab, index) => {
      const isShown = names[index] === state.tab;
      tab.ariaSelected = String(isShown);
      tab.tabIndex = isShown ? 0 : -1;
      find(`#${names[index]}`, HTMLElement).hidden = !isShown;
      // The focus would be lost with the panel that held it.
      if (isShown && hadFocus) tab.focus({ preventScroll: true });
    });
  },
);
