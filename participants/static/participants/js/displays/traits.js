// The displays that list traits in words: their definitions, each sentence's effect on them, and sliders to push them.

import { disclosure, el, fill, format, setEnabled } from "../dom.js";
import { COLOURS, bothPoles, describeScore, leadingPole } from "./poles.js";

const NOTICEABLE = 0.05;

export function definitions(container, { traits }) {
  const entry = (pole) => el("div", {}, el("dt", {}, pole.label), el("dd", {}, pole.description));
  container.append(...traits.map((trait) => el("dl", { class: "definition" }, entry(trait.high), entry(trait.low))));
}

/** Returns `{update(sentences)}`. Each sentence names its strongest effects, and opens to show them all. */
export function sentences(container, { traits, words, report }) {
  const list = el("ol", { class: "sentences" });
  container.append(list);
  const describe = ({ trait, effect }) =>
    format(words.sentences_effect, { pole: leadingPole(trait, effect).label, points: Math.round(Math.abs(effect) * 100) });

  function chip(found) {
    return el("span", { class: `badge is-${leadingPole(found.trait, found.effect).category}` }, describe(found));
  }

  function bar(found, largest) {
    const { trait, effect } = found;
    const mark = el("span");
    const width = (50 * Math.abs(effect)) / largest;
    mark.style.width = `${width}%`;
    mark.style.insetInlineStart = `${effect < 0 ? 50 - width : 50}%`;
    mark.style.background = COLOURS[leadingPole(trait, effect).category].full;
    const leading = Math.round(Math.abs(effect) * 100) ? leadingPole(trait, effect) : null;
    const label = (pole) => (pole === leading ? el("b", {}, describe(found)) : el("span", {}, pole.label));
    return el("div", { class: "effect" }, label(trait.low), el("span", { class: "effect-bar" }, mark), label(trait.high));
  }

  let drawn;
  function update(rows) {
    // Drawing the same sentences again would close whichever one is open.
    if (JSON.stringify(rows) === drawn) return;
    drawn = JSON.stringify(rows);
    const largest = Math.max(0.5, ...rows.flatMap((row) => Object.values(row.effects).map(Math.abs)));
    const items = rows.map((row, index) => {
      const effects = traits.filter((trait) => trait.name in row.effects).map((trait) => ({ trait, effect: row.effects[trait.name] }));
      const strongest = effects
        .filter(({ effect }) => Math.abs(effect) >= NOTICEABLE)
        .sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect))
        .slice(0, 3);
      const chips = strongest.length ? strongest.map(chip) : el("span", { class: "badge" }, words.sentences_no_effect);
      const summary = el("span", {}, el("span", { dir: "auto" }, row.text), el("span", { class: "badges" }, chips));
      const opened = () => report("display_open", String(index + 1));
      return el("li", {}, disclosure({ class: "card" }, opened, summary, effects.map((found) => bar(found, largest))));
    });
    fill(list, items);
  }

  return { update };
}

/** Returns `{update(pushes)}`. `onPush(trait, value)` resolves once the push is stored or refused. */
export function sliders(container, { traits, words, onPush }) {
  let stored = {};
  const rows = traits.map((trait) => slider(trait, words, (value) => onPush(trait.name, value), () => stored[trait.name] ?? 0));
  const onclick = () => rows.forEach((row) => row.centre());
  const reset = el("button", { type: "button", class: "button is-secondary is-small", onclick }, words.sliders_reset);
  container.append(el("div", { class: "pushes" }, rows.map((row) => row.node)), reset);

  function update(pushes) {
    stored = pushes;
    rows.forEach((row) => row.follow());
    setEnabled(reset, Object.values(pushes).some(Boolean));
  }

  update({});
  return { update };
}

function slider(trait, words, push, stored) {
  const input = el("input", { type: "range", min: -1, max: 1, step: 0.25, "aria-label": bothPoles(trait, words) });
  const [low, high] = [el("span"), el("span")];
  let [moves, settled] = [0, 0];

  function show() {
    const value = input.valueAsNumber;
    const text = value ? describeScore(trait, value, words) : words.sliders_centre;
    input.setAttribute("aria-valuetext", text);
    fill(low, value < 0 ? el("b", {}, text) : trait.low.label);
    fill(high, value > 0 ? el("b", {}, text) : trait.high.label);
  }

  /** Show the server's value, unless the slider has been moved since the server last answered. */
  function follow() {
    if (settled === moves) input.value = stored();
    show();
  }

  async function store() {
    const move = (moves += 1);
    show();
    await push(input.valueAsNumber);
    settled = move;
    follow();
  }

  function centre() {
    if (!input.valueAsNumber) return;
    input.value = 0;
    store();
  }

  input.addEventListener("input", () => {
    moves += 1;
    show();
  });
  input.addEventListener("change", store);
  return { node: el("div", {}, el("div", { class: "ends", "aria-hidden": "true" }, low, high), input), follow, centre };
}
