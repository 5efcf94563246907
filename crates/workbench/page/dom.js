// Finding and making elements, and showing a mistake beside its field.

import { Mistake } from "./api.js";

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElement}
 */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * Runs an action, and shows its mistake: beside the field at fault, or else at the end of the form.
 * With no form it goes under the grid. The fields are left as they were typed.
 * @param {HTMLFormElement | null} form
 * @param {() => unknown} action
 * @returns {Promise<void>}
 */
export async function attempt(form, action) {
  const notice = find("#notice", HTMLElement);
  notice.textContent = "";
  clearMistakes(form);
  try {
    await action();
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    if (!(error instanceof Mistake)) throw error;
    if (form) showMistake(form, error);
    else notice.textContent = sentence(error.message);
  }
}

/**
 * @param {string} message
 * @returns {string}
 */
export function sentence(message) {
  return `${message.replace(/^[a-z](?=[a-z ])/, (first) => first.toUpperCase())}.`;
}

/** @param {HTMLFormElement | null} form */
export function clearMistakes(form) {
  form?.querySelectorAll(".mistake").forEach((note) => note.remove());
  form?.querySelectorAll("[aria-invalid]").forEach((field) => field.removeAttribute("aria-invalid"));
}

/**
 * @param {HTMLElement} field
 * @param {string} text What is wrong with it, or nothing.
 */
export function markField(field, text) {
  const id = `${field.closest("form")?.id}-${field.getAttribute("name")}-mistake`;
  document.getElementById(id)?.remove();
  field.ariaInvalid = text ? "true" : null;
  if (!text) return;
  field.setAttribute("aria-describedby", id);
  field.closest("details")?.setAttribute("open", "");
  field
    .closest(".field, .row, form")
    ?.append(make("span", { className: "mistake", role: "alert", id }, text));
}

/**
 * @param {HTMLFormElement} form
 * @param {Mistake} mistake
 */
function showMistake(form, { field: name, message, span }) {
  clearMistakes(form);
  const named = form.elements.namedItem(name ?? "");
  const field = named instanceof RadioNodeList ? named[0] : named;
  if (field instanceof HTMLElement) markField(field, sentence(message));
  else form.append(make("span", { className: "mistake", role: "alert" }, sentence(message)));
  // A field that is being typed in keeps its caret.
  if (field instanceof HTMLTextAreaElement && span) {
    field.focus();
    field.setSelectionRange(...span);
  }
  form.querySelector(".mistake")?.scrollIntoView({ block: "nearest" });
}

/**
 * Has a form run an action, with the name of the button that was pressed.
 * @param {HTMLFormElement} form
 * @param {(button: string) => unknown} action
 */
export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(form, () => action(event.submitter?.getAttribute("name") ?? ""));
  });
}

/**
 * Whether a key or a paste is meant for a field, and so is no shortcut.
 * @param {Event} event
 * @returns {boolean}
 */
export function isTyping({ target }) {
  return target instanceof Element && target.matches("textarea, input:not([type])");
}

/**
 * Scrolls only one box, so that the buttons round it stay under the pointer.
 * @param {Element} box
 * @param {Element} item
 */
export function reveal(box, item) {
  const [inner, outer] = [item.getBoundingClientRect(), box.getBoundingClientRect()];
  box.scrollBy(
    Math.min(inner.left - outer.left, Math.max(inner.right - outer.right, 0)),
    Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0)),
  );
}

/**
 * @param {string} selector
 * @returns {HTMLDialogElement} It closes at its button.
 */
export function findDialog(selector) {
  const dialog = find(selector, HTMLDialogElement);
  find("[name=close]", HTMLButtonElement, dialog).onclick = () => dialog.close();
  return dialog;
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  // Some browsers read it only after the user has chosen where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
