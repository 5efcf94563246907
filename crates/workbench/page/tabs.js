// The panels beside the grid, of which one shows at a time.

import { find } from "./dom.js";

const bar = find("#tabs", HTMLElement);
const tabs = [...bar.querySelectorAll("button")];
const names = tabs.map((tab) => tab.getAttribute("aria-controls") ?? "");
const changes = new EventTarget();
let shown = "";

/** @returns {string} */
export function shownTab() {
  return shown;
}

/** @param {() => unknown} listener */
export function onTab(listener) {
  changes.addEventListener("change", listener);
}

/** @param {string} name */
export function showTab(name) {
  if (name === shown) return;
  const hadFocus = document.activeElement?.closest("#tabs, [role=tabpanel]");
  shown = name;
  tabs.forEach((tab, index) => {
    const isShown = names[index] === name;
    tab.ariaSelected = String(isShown);
    tab.tabIndex = isShown ? 0 : -1;
    find(`#${names[index]}`, HTMLElement).hidden = !isShown;
    // The focus would be lost with the panel that held it.
    if (isShown && hadFocus) tab.focus({ preventScroll: true });
  });
  changes.dispatchEvent(new Event("change"));
}

tabs.forEach((tab, index) => tab.addEventListener("click", () => showTab(names[index])));
bar.addEventListener("keydown", ({ key }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by) showTab(names[(names.indexOf(shown) + by + names.length) % names.length]);
});
