// Starts the engine, and then the page.

import { request } from "./api.js";
import { find, sentence } from "./dom.js";
import { firstEntry } from "./sheet.js";
import { update } from "./state.js";
import { startTheme } from "./theme.js";

const loading = find("#loading", HTMLElement);
const retry = find("button", HTMLButtonElement, loading);

/** @returns {Promise<void>} */
async function startPage() {
  retry.hidden = true;
  try {
    update({ start: await request("start", "", null) });
    /** @type {import("./types.js").Sheet} */
    const sheet = await request("edit", "", { kind: "show" });
    update({ sheet, verdict: sheet.verdict, trail: [firstEntry(sheet)] });
    const { openFirst } = await import("./page.js");
    await openFirst();
  } catch (error) {
    find("span", HTMLElement, loading).textContent = sentence(error instanceof Error ? error.message : "");
    retry.hidden = false;
    return;
  }
  loading.remove();
  for (const part of ["nav", "main"]) find(part, HTMLElement).hidden = false;
  find("#board", HTMLElement).focus({ preventScroll: true });
}

retry.onclick = startPage;
addEventListener("online", () => retry.hidden || startPage());
startTheme(find("#theme", HTMLSelectElement));
startPage();
