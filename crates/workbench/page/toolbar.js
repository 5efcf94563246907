// A row of buttons that is one stop for Tab. The arrows move within it.

/** @param {HTMLElement} bar */
export function makeToolbar(bar) {
  const buttons = [...bar.querySelectorAll("button")];
  /** @param {EventTarget | null} stop */
  const setStop = (stop) => buttons.forEach((button) => (button.tabIndex = button === stop ? 0 : -1));
  bar.setAttribute("role", "toolbar");
  bar.addEventListener("focusin", ({ target }) => setStop(target));
  bar.addEventListener("focusout", () => setStop(buttons[0]));
  bar.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    const shown = buttons.filter((button) => button.offsetParent && !button.disabled);
    shown.at((shown.findIndex((button) => button === event.target) + by) % shown.length)?.focus();
    event.preventDefault();
  });
  setStop(buttons[0]);
}
