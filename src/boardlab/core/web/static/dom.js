// Builds elements. Strings always become text nodes, so a file's text is never markup.

/**
 * An attribute whose name starts with "on" is a listener. False and null leave one out.
 * @typedef {Record<string, any>} Attributes
 * @typedef {Node | string | false | null | undefined} Leaf
 * @typedef {Leaf | (Leaf | Leaf[])[]} Child
 */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  const present = children.flat(2).filter((child) => child != null && child !== false);
  element.append(.../** @type {(Node | string)[]} */ (present));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Child} label
 * @param {(event: Event) => unknown} onclick
 * @param {Attributes} attributes
 */
export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

/**
 * @param {string} label
 * @param {Record<string, string>} options
 * @param {string | number} chosen
 * @param {(value: string) => unknown} onchange
 */
export function select(label, options, chosen, onchange) {
  const items = Object.entries(options).map(([value, text]) =>
    html("option", { value, selected: value === String(chosen) }, text),
  );
  const element = html("select", { "aria-label": label }, items);
  element.addEventListener("change", () => onchange(element.value));
  return element;
}

/**
 * @param {string} label
 * @param {Attributes} attributes
 * @param {(files: File[]) => unknown} onFiles
 */
export function filePicker(label, attributes, onFiles) {
  const onchange = () => {
    const files = [...input.files];
    input.value = "";
    return files.length && onFiles(files);
  };
  /** @type {HTMLInputElement} */
  const input = html("input", { type: "file", onchange, ...attributes });
  return html("label", { class: "button" }, label, input);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const drawnFrom = new WeakMap();

/**
 * Gives an element new children, unless `data` is as it was: redrawing would lose the focus.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => any[]} children
 */
export function redraw(element, data, children) {
  const stamp = JSON.stringify(data);
  if (stamp !== drawnFrom.get(element)) element.replaceChildren(...children().filter(Boolean));
  drawnFrom.set(element, stamp);
}
