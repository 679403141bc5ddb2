// Survey fields: drafts, sliders that start without a value, character counts, and choices that exclude each other.

import { characters, el, format, setText } from "./dom.js";
import { draft, keep } from "./drafts.js";

const isTicked = (input) => input.type === "radio" || input.type === "checkbox";

export function keepDrafts(form) {
  const inputs = [...form.elements].filter((input) => input.name && !["hidden", "submit"].includes(input.type));
  const answer = (input) => (isTicked(input) ? "checked" : "value");
  // A step's fields come in the same order on every reload.
  draft("form")?.forEach((kept, index) => (inputs[index][answer(inputs[index])] = kept));
  form.addEventListener("input", () => keep("form", inputs.map((input) => input[answer(input)])));
}

/** The page has a number box, which works without scripts. The slider has no name, and writes to the box once touched. */
function enhanceSlider(node) {
  const box = node.querySelector("input[type=number]");
  const output = node.querySelector(".slider-value");
  const { min, max, step } = box;
  const range = el("input", { type: "range", min, max, step, id: box.id });
  for (const name of ["aria-describedby", "aria-invalid"]) {
    if (box.hasAttribute(name)) range.setAttribute(name, box.getAttribute(name));
  }
  box.removeAttribute("id");
  box.hidden = true;
  box.after(range);

  function show() {
    const isUntouched = box.value === "";
    box.disabled = isUntouched;
    node.classList.toggle("is-untouched", isUntouched);
    range.value = isUntouched ? (Number(min) + Number(max)) / 2 : box.value;
    output.textContent = isUntouched ? node.dataset.untouched : box.value;
    range.setAttribute("aria-valuetext", output.textContent);
  }

  function touch() {
    box.value = range.value;
    box.disabled = false;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    show();
  }

  range.addEventListener("input", touch);
  // A click on the midpoint moves nothing, and iOS moves a slider only by its handle: neither fires "input".
  range.addEventListener("click", (event) => {
    if (box.value !== "") return;
    const { left, width } = range.getBoundingClientRect();
    const along = (event.clientX - left) / width;
    if (event.detail) range.value = Number(min) + (max - min) * (getComputedStyle(range).direction === "rtl" ? 1 - along : along);
    touch();
  });
  range.addEventListener("keydown", (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    touch();
  });
  node.closest(".question").addEventListener("input", show);
  show();
}

function enhanceCounter(counter) {
  const input = counter.getRootNode().getElementById(counter.dataset.for);
  const [min, max] = [Number(counter.dataset.min), Number(counter.dataset.max)];
  function show() {
    const count = characters(input.value.trim());
    const isOver = max > 0 && count > max;
    const { short, over, fine } = counter.dataset;
    setText(counter, format(count < min ? short : isOver ? over : fine, { count, min, max }));
    counter.classList.toggle("is-over", isOver);
  }
  input.addEventListener("input", show);
  show();
}

/** "Prefer not to say" clears a question's answer and the answer clears it; writing beside "Other" ticks it. */
function enhanceQuestion(question) {
  const inputs = [...question.querySelectorAll("input[name], textarea")];
  const excludes = (input) => input.hasAttribute("data-exclusive");
  question.addEventListener(
    "input",
    ({ target }) => {
      // The server takes words beside "Other" as a tick, so they go when the tick does.
      const ownWords = inputs.find((input) => input.dataset.ticks === target.id);
      if (ownWords && !target.checked) ownWords.value = "";
      if (!target.name || !(isTicked(target) ? target.checked : target.value)) return;
      if (target.dataset.ticks) document.getElementById(target.dataset.ticks).checked = true;
      for (const other of inputs.filter((input) => input !== target && (excludes(input) || excludes(target)))) {
        if (isTicked(other)) other.checked = false;
        else if (other.type === "number") other.value = "";
      }
    },
    { capture: true },
  );
}

export function enhanceFields(root = document) {
  root.querySelectorAll(".question").forEach(enhanceQuestion);
  root.querySelectorAll(".slider").forEach(enhanceSlider);
  root.querySelectorAll(".counter").forEach(enhanceCounter);
}
