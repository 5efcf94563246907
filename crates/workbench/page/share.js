// The Share panel: the logic as text for a post, as a link, or as a picture.

import { request, send } from "./api.js";
import { IS_SITE } from "./carrier.js";
import { download, find, make, onSubmit } from "./dom.js";
import { settledAddress } from "./sheet.js";
import { state, updateView, watch } from "./state.js";

/** These forms have no grid of their own, so they are copied as a whole post. */
const POSTED = ["eureka", "nrc", "forbidding", "fish"];
/** Pixels to a unit of the picture, as in `truthlink draw`. */
const PNG_SCALE = 1.5;

const shared = find("#shared", HTMLTextAreaElement);

/**
 * @param {string} form
 * @param {string} address
 * @returns {Promise<{text: string, note: string}>}
 */
async function textOf(form, address) {
  // A player's notes, and what erasing a digit would restore, only make a link longer.
  const link = address.replace(/&[nxa]=[^&]*/g, "");
  if (form === "link") return { text: new URL(`#${link}`, location.href).href, note: "" };
  const markup = find("#markup", HTMLSelectElement).value;
  return request("text", address, POSTED.includes(form) ? `${form} ${markup}` : form);
}

/**
 * WebKit copies only during the click itself, so the clipboard is given a promise of the text.
 * @param {Promise<string>} text
 * @returns {Promise<boolean>} Whether the browser agreed.
 */
async function copy(text) {
  const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
  blob.catch(() => {});
  try {
    if ("ClipboardItem" in globalThis)
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    else await navigator.clipboard.writeText(await text);
    return true;
  } catch {
    return false;
  }
}

/**
 * The browser draws it, since it has fonts for a title in any script.
 * @param {Blob} svg
 * @returns {Promise<Blob>}
 */
async function toPng(svg) {
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(await svg.text())}` });
  await image.decode();
  const canvas = new OffscreenCanvas(image.naturalWidth * PNG_SCALE, image.naturalHeight * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @returns {string} */
function status() {
  const { isCopied, isLink } = state.view.shared ?? {};
  if (isCopied === undefined) return "";
  if (!isCopied) return "The browser would not copy it. It is selected below, for you to copy.";
  return isLink && !IS_SITE ? "Copied. Others can paste it into the Open box of any workbench." : "Copied.";
}

onSubmit(find("#copy-form", HTMLFormElement), async (form) => {
  updateView({ shared: null });
  const address = settledAddress();
  const written = address.then((address) => textOf(form, address));
  const [{ text, note }, isCopied] = await Promise.all([written, copy(written.then(({ text }) => text))]);
  if ((await address) === state.sheet.address)
    updateView({ shared: { text, note, isCopied, isLink: form === "link" } });
});

onSubmit(find("#save-form", HTMLFormElement), async (format) => {
  const svg = await (await send("picture", await settledAddress(), "svg")).blob();
  const words = state.sheet.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["logic"];
  download(format === "png" ? await toPng(svg) : svg, `${words.join("-").slice(0, 60)}.${format}`);
});

watch(
  () => [state.view.shared],
  () => {
    const { text = "", note = "", isCopied, isLink } = state.view.shared ?? {};
    Object.assign(shared, { value: text, hidden: !text, wrap: isLink ? "soft" : "off" });
    find("#share-status", HTMLElement).textContent = `${status()} ${note}`.trim();
    if (isCopied === false) shared.select();
  },
);
