// Light or dark: the system's choice, unless the user has made one.

const KEY = "truthlink-theme";
const system = matchMedia("(prefers-color-scheme: dark)");

/** @returns {boolean} */
export function isDark() {
  return document.documentElement.dataset.theme === "dark";
}

/**
 * @param {HTMLSelectElement} select
 * @param {() => void} onChange
 */
export function startTheme(select, onChange) {
  const apply = () => {
    document.documentElement.dataset.theme = select.value || (system.matches ? "dark" : "light");
  };
  const change = () => {
    apply();
    onChange();
  };
  try {
    select.value = localStorage.getItem(KEY) ?? "";
    select.addEventListener("change", () => localStorage.setItem(KEY, select.value));
  } catch {
    // With storage turned off, the choice lasts until a reload.
  }
  select.addEventListener("change", change);
  system.addEventListener("change", change);
  apply();
}
