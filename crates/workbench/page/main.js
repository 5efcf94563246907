// Starts the engine, and then the page.

import { request } from "./api.js";
import { find, sentence } from "./dom.js";
import { firstEntry } from "./sheet.js";
import { update } from "./state.js";
import { startTheme } from "./theme.js";

/** In milliseconds. */
const RETRY = 700;

const loading = find("#loading", HTMLElement);
const retry = find("button", HTMLButtonElement, loading);

/**
 * @param {number} retries How many more times to try before asking the user.
 * @returns {Promise<void>}
 */
async function startPage(retries) {
  retry.hidden = true;
  try {
    update({ start: await request("start", "", null) });
    /** @type {import("./types.js").Sheet} */
    const sheet = await request("edit", "", { kind: "show" });
    update({ sheet, verdict: sheet.verdict, trail: [firstEntry(sheet)] });
    const { openFirst } = await import("./page.js");
    await openFirst();
  } catch (error) {
    if (retries > 0) return void setTimeout(startPage, RETRY, retries - 1);
    find("span", HTMLElement, loading).textContent = sentence(error instanceof Error ? error.message : "");
    retry.hidden = false;
    return;
  }
  loading.remove();
  for (const part of ["nav", "main"]) find(part, HTMLElement).hidden = false;
  find("#board", HTMLElement).focus({ preventScroll: true });
}

retry.onclick = () => startPage(0);
addEventListener("online", () => retry.hidden || startPage(0));
startTheme(find("#theme", HTMLSelectElement));
startPage(2);
