// Small helpers that touch the document only where it has changed.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return /** @type {T} */ (element);
}

/** @type {(element: Element, text: string) => void} */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(element: Element, attributes: Record<string, string | number | boolean>) => void} */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/** @type {WeakMap<Element, string>} */
const markupOf = new WeakMap();

/**
 * For the page's own markup only. Text from a link goes through `setText`.
 * @type {(element: Element, markup: string) => void}
 */
export function setMarkup(element, markup) {
  if (markupOf.get(element) !== markup) element.innerHTML = markup;
  markupOf.set(element, markup);
}

/** @type {(...names: (string | false)[]) => string} */
export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * Call back with the number that the clicked element, or one around it, holds in an attribute.
 * @type {(parent: Element, attribute: string, act: (value: number) => void) => void}
 */
export function onPick(parent, attribute, act) {
  parent.addEventListener("click", ({ target }) => {
    const picked = target instanceof Element && target.closest(`[${attribute}]`);
    if (picked) act(Number(picked.getAttribute(attribute)));
  });
}

/**
 * Keys that act while the focus is within an element, and go no further.
 * @param {HTMLElement} element
 * @param {Record<string, () => void>} actions
 * @param {(event: KeyboardEvent) => boolean} applies
 */
export function onKeys(element, actions, applies = () => true) {
  element.addEventListener("keydown", (event) => {
    // By its place too, so that a letter works while Hangul is being typed.
    const action = actions[event.key] ?? actions[event.code];
    if (!action || event.altKey || event.ctrlKey || event.metaKey || !applies(event)) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  });
}
