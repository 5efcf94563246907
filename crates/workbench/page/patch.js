// Changes a picture in place. Laying out all its digits afresh would take a third of a click's time.

/**
 * Makes an element's children equal to another's, and keeps those that already are.
 * @param {Element} shown
 * @param {Element | DocumentFragment} wanted It loses the children that are needed.
 */
export function patch(shown, wanted) {
  const children = [...wanted.children];
  const needed = new Set(children.map(keyOf));
  for (const child of [...shown.children]) if (!needed.has(keyOf(child))) child.remove();
  let next = shown.firstElementChild;
  for (const child of children) {
    if (!next || keyOf(next) !== keyOf(child)) {
      shown.insertBefore(child, next);
      continue;
    }
    if (child.childElementCount > 0) patch(next, child);
    next = next.nextElementSibling;
  }
  while (shown.children.length > children.length) shown.lastElementChild?.remove();
}

/** @type {WeakMap<Element, string>} */
const keys = new WeakMap();

/**
 * A group is known by its tag and attributes, and anything else by all of it.
 * @param {Element} element
 * @returns {string}
 */
function keyOf(element) {
  const isGroup = element.childElementCount > 0;
  const key = keys.get(element) ?? (isGroup ? `group ${shallow(element).outerHTML}` : element.outerHTML);
  keys.set(element, key);
  return key;
}

/**
 * @param {Element} element
 * @returns {Element}
 */
function shallow(element) {
  return /** @type {Element} */ (element.cloneNode());
}
