// A list of logics, each of which a click shows on the grid.

/** @import { Listed } from "./types.js" */
import { attempt, make } from "./dom.js";
import { shadeOf } from "./shading.js";
import { now, on, open } from "./sheet.js";

export class Listing {
  #list;
  /** @type {Listed[]} */
  #logics = [];
  /** Where stepping goes on from, even after the sheet is edited. */
  #at = -1;

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
    on("sheet", () => this.#markCurrent());
  }

  /** @param {Listed[]} logics */
  show(logics) {
    [this.#logics, this.#at] = [logics, -1];
    this.#list.replaceChildren(...logics.map((logic) => this.#item(logic)));
    this.#markCurrent();
  }

  /**
   * Puts a logic after those that are no larger, and leaves the others under the user's hand.
   * @param {Listed} logic
   */
  add(logic) {
    const at = this.#logics.filter(({ size }) => size <= logic.size).length;
    this.#logics.splice(at, 0, logic);
    this.#list.insertBefore(this.#item(logic), this.#list.children[at] ?? null);
    this.#markCurrent();
  }

  /**
   * @param {number} by
   * @returns {Promise<void>}
   */
  async step(by) {
    const logic = this.#logics[this.#at + by];
    if (!logic) return;
    this.#at += by;
    await this.open(logic);
  }

  /**
   * @param {Listed} logic
   * @returns {Promise<void>}
   */
  async open(logic) {
    await open(logic.address);
    // On a narrow window the list is below the grid, which must stay in view.
    const item = this.#list.children[this.#logics.indexOf(logic)];
    const frame = this.#list.scrollHeight > this.#list.clientHeight ? this.#list : this.#list.parentElement;
    if (!item || !frame) return;
    const [inner, outer] = [item.getBoundingClientRect(), frame.getBoundingClientRect()];
    frame.scrollTop += Math.min(inner.top - outer.top, 0) + Math.max(inner.bottom - outer.bottom, 0);
  }

  /**
   * @param {Listed} logic
   * @returns {HTMLElement}
   */
  #item(logic) {
    const { size, heading, truths, conclusions } = logic;
    const badge = size ? { className: `size ${shadeOf(size)}`, title: "Truths" } : { className: "size" };
    const button = make(
      "button",
      { onclick: () => attempt(null, () => this.open(logic)) },
      make("span", badge, size ? String(size) : ""),
      make("span", {}, heading),
      make("span", { className: "code" }, [truths, conclusions].filter(Boolean).join(" → ")),
    );
    return make("li", {}, button);
  }

  #markCurrent() {
    const at = this.#logics.findIndex(({ address }) => address === now.sheet.address);
    if (at >= 0) this.#at = at;
    this.#list
      .querySelectorAll("button")
      .forEach((button, index) => (button.ariaCurrent = String(index === at)));
  }
}
