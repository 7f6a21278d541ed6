// Builds elements. Strings always become text nodes, so a file's text is never markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat(2).filter((child) => child != null && child !== false));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

export function select(label, options, chosen, onchange) {
  const items = Object.entries(options).map(([value, text]) =>
    html("option", { value, selected: value === String(chosen) }, text));
  return html("select", { "aria-label": label, onchange: (e) => onchange(e.target.value) }, items);
}

export function filePicker(label, attributes, onFiles) {
  const onchange = ({ target }) => {
    const files = [...target.files];
    target.value = "";
    return files.length && onFiles(files);
  };
  const input = html("input", { type: "file", onchange, ...attributes });
  return html("label", { class: "button" }, label, input);
}

export const plural = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Gives an element new children, unless `data` is as it was: redrawing would lose the focus. */
export function redraw(element, data, children) {
  const stamp = JSON.stringify(data);
  if (stamp !== element.drawnFrom) element.replaceChildren(...children().filter(Boolean));
  element.drawnFrom = stamp;
}

export const gradeOf = (rank) => (rank < 30 ? `${30 - rank}k` : `${rank - 29}d`);
