/**
 * The element that the page's template is sure to hold.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(root, selector, type) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}.`);
  return element;
}

/**
 * Acts each time that the element comes within this many pixels of the screen.
 * @param {Element} element
 * @param {number} margin
 * @param {() => unknown} action
 */
export function whenNear(element, margin, action) {
  const options = { rootMargin: `${margin}px` };
  new IntersectionObserver((entries) => entries.some((each) => each.isIntersecting) && action(), options).observe(element);
}
