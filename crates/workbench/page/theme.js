// Light or dark: the system's choice, unless the user has made one.

import { update } from "./state.js";
import { readSetting, writeSetting } from "./store.js";

const KEY = "truthlink-theme";
const system = matchMedia("(prefers-color-scheme: dark)");

/** @param {HTMLSelectElement} select */
export function startTheme(select) {
  const apply = () => {
    const theme = select.value || (system.matches ? "dark" : "light");
    document.documentElement.dataset.theme = theme;
    update({ isDark: theme === "dark" });
  };
  select.value = readSetting(KEY);
  select.addEventListener("change", () => writeSetting(KEY, select.value));
  select.addEventListener("change", apply);
  system.addEventListener("change", apply);
  apply();
}
