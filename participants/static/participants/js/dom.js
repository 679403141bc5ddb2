// Small helpers for building pages. Strings always become text nodes, never markup.

/** Make an element. `on…` properties become listeners; false and null attributes and children are left out. */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  fill(node, ...children);
  return node;
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat().filter((child) => child !== false && child != null));
}

/** Screen readers announce a live region whenever it is written to, even with the same words. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Unlike `disabled`, this leaves the button's focus where it is. Its handler must check `isEnabled`. */
export function setEnabled(button, enabled) {
  button.setAttribute("aria-disabled", String(!enabled));
}

export function isEnabled(button) {
  return button.getAttribute("aria-disabled") !== "true";
}

export function format(text, values) {
  return text.replace(/\{(\w+)\}/g, (placeholder, name) => values[name] ?? placeholder);
}

export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The server counts code points, where `length` would count an emoji twice. */
export function characters(text) {
  return [...text].length;
}

export function table(caption, headings, rows) {
  return el(
    "table",
    {},
    el("caption", {}, caption),
    el("thead", {}, el("tr", {}, headings.map((heading) => el("th", { scope: "col" }, heading)))),
    el(
      "tbody",
      {},
      rows.map(([first, ...rest]) => el("tr", {}, el("th", { scope: "row" }, first), rest.map((cell) => el("td", {}, cell)))),
    ),
  );
}

/** A <details> that reports being opened. */
export function disclosure(attributes, onOpen, summary, ...content) {
  const ontoggle = (event) => event.target.open && onOpen();
  return el("details", { ...attributes, ontoggle }, el("summary", {}, summary), ...content);
}

export function readJson(id) {
  return JSON.parse(document.getElementById(id).textContent);
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
