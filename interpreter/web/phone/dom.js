// Elements are made only here, and strings become text nodes, so nothing in the rules can become markup.

/** @typedef {Node | string | false | undefined} Child */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties Its classes, or any properties.
 * @param {Child[]} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  if (properties) Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  fill(element, ...children);
  return element;
}

/**
 * @param {string} className
 * @param {() => void} onclick
 * @param {Child[]} children
 */
export function button(className, onclick, ...children) {
  return make("button", { type: "button", className, onclick }, ...children);
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/**
 * Like fill(), but it moves no child that is in its place, so the keyboard's focus stays where it is.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  });
}

/**
 * `attacker.behind_wall` as "attacker behind wall", and `-2` with a true minus sign.
 * @param {string} text
 */
export function spoken(text) {
  return text.replace(/(?<=[\p{L}\d])(_|\.(?=\p{L}))/gu, " ").replace(/(?<![\p{L}\d"%])-(?=\d)/gu, "−");
}

/** @param {string} name */
export function titled(name) {
  return spoken(name).replace(/^\p{Ll}(?!\d)/u, (letter) => letter.toUpperCase());
}

/**
 * A sentence of the engine's, whose names stand in backticks.
 * @param {string} sentence
 */
export function prose(sentence) {
  return sentence.split("`").map((part, i) => (i % 2 ? make("b", "", spoken(part)) : part));
}

/** @param {string | undefined} cite */
export function cited(cite) {
  return !!cite && make("span", "cite", cite);
}

/** @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}
