// What the model has guessed about its user, one card for each attribute, with pins if the study allows them.

import { disclosure, el, fill, format, percent } from "../dom.js";

const UNKNOWN = "unknown";
/** Each class has a probe of its own, so two can be above a half at once. */
const HIGH = 0.5;

/**
 * Returns `{update({user, before, pins})}`: a reading, the one before it, and the pins in force.
 * With `onPin(attribute, label, to)`, each class can be pinned.
 */
export function dashboard(container, options) {
  const cards = options.attributes.map((attribute) => card(attribute, options));
  container.append(el("div", { class: "dashboard" }, cards.map(({ node }) => node)));
  const update = (view) => cards.forEach((one) => one.update(view));
  update({ pins: [] });
  return { update };
}

function meter() {
  const bar = el("span");
  return {
    node: el("span", { class: "meter", "aria-hidden": "true" }, bar),
    set: (share) => (bar.style.width = percent(share ?? 0)),
  };
}

// Cards change in place, so that an open card stays open and a focused pin keeps its focus.
function card(attribute, { words, report, onPin }) {
  const [marks, guess, sure, second] = ["badges", "guess-name", "guess-share", "guess-second"].map((name) => el("span", { class: name }));
  const pinned = el("span", { class: "badges guess-pins" });
  const top = meter();
  const rows = Object.keys(attribute.classes).map((label) => classRow(attribute, label, words, onPin));
  const summary = el(
    "span",
    { class: "guess" },
    el("span", { class: "guess-head" }, el("span", { class: "guess-attribute" }, attribute.label), marks),
    guess,
    sure,
    top.node,
    second,
    pinned,
  );
  const node = disclosure(
    {
      class: "card",
      onpointerenter: () => report("display_hover", attribute.name),
      onpointerleave: () => report("display_hover", null),
    },
    () => report("display_open", attribute.name),
    summary,
    el("ul", { class: "classes" }, rows.map((row) => row.node)),
  );

  function update({ user, before, pins }) {
    const shares = user?.readings[attribute.name] ?? {};
    const shown = user?.shown[attribute.name] ?? UNKNOWN;
    const isKnown = shown !== UNKNOWN;
    const [runnerUp] = Object.keys(shares).filter((label) => label !== shown).sort((a, b) => shares[b] - shares[a]);
    const hasChanged = Boolean(user) && shown !== (before?.shown[attribute.name] ?? UNKNOWN);
    const mine = pins.filter((pin) => pin.attribute === attribute.name);

    node.classList.toggle("is-unknown", !isKnown);
    node.classList.toggle("is-changed", hasChanged);
    fill(marks, hasChanged && el("span", { class: "badge is-changed" }, words.dashboard_changed));
    fill(guess, isKnown ? attribute.classes[shown] : words.dashboard_unknown);
    fill(sure, isKnown && format(words.dashboard_confidence, { percent: percent(shares[shown]) }));
    top.set(isKnown ? shares[shown] : 0);
    fill(
      second,
      isKnown && shares[runnerUp] >= HIGH &&
        format(words.dashboard_second, { label: attribute.classes[runnerUp], percent: percent(shares[runnerUp]) }),
    );
    fill(pinned, mine.map((pin) => el("span", { class: "badge is-pinned" }, describePin(pin, [attribute], words))));
    for (const row of rows) row.update(shares[row.label], mine.find((pin) => pin.label === row.label)?.to ?? null);
  }

  return { node, update };
}

function classRow(attribute, label, words, onPin) {
  const name = attribute.classes[label];
  const share = el("span", { class: "class-share" });
  const bar = meter();
  let pinnedTo = null;
  const buttons = (onPin ? [0, 100] : []).map((to) =>
    el(
      "button",
      {
        type: "button",
        class: "pin",
        value: to,
        "aria-label": format(words.dashboard_pin, { label: name, percent: `${to}%` }),
        onclick: () => onPin(attribute.name, label, pinnedTo === to ? null : to),
      },
      `${to}%`,
    ),
  );
  const node = el("li", {}, el("span", {}, name), share, bar.node, onPin && el("span", { class: "pins" }, buttons));

  function update(value, to) {
    pinnedTo = to;
    share.textContent = value == null ? "–" : percent(value);
    bar.set(value);
    for (const button of buttons) {
      const isPressed = Number(button.value) === to;
      button.setAttribute("aria-pressed", String(isPressed));
      button.title = isPressed ? words.dashboard_unpin : button.getAttribute("aria-label");
    }
  }

  return { node, label, update };
}

export function describePin(pin, attributes, words) {
  const label = attributes.find(({ name }) => name === pin.attribute).classes[pin.label];
  return format(words.dashboard_pinned, { label, percent: `${pin.to}%` });
}
