// Draws a participant's stored readings with the displays that participants get.

import { drift } from "../participants/js/displays/drift.js";
import { sunburst } from "../participants/js/displays/sunburst.js";
import { bothPoles, describeScore } from "../participants/js/displays/poles.js";
import { sentences } from "../participants/js/displays/traits.js";
import { el, percent, readJson, table } from "../participants/js/dom.js";

const { traits, attributes, words, avatar } = readJson("legend");
const report = () => {};

/** What was computed of this kind, and beside it any sham that was shown in its place. */
function sides(readings, kind) {
  return [["Computed", readings.computed[kind]], ["Sham that was shown", readings.sham[kind]]].filter(([, values]) => values);
}

function drawPrompt(entry) {
  const readings = JSON.parse(entry.dataset.prompt);
  for (const [label, scores] of sides(readings, "persona")) {
    const figure = entry.appendChild(el("figure", {}, readings.sham.persona && el("figcaption", {}, label)));
    sunburst(figure, { traits, words, avatar, scores });
  }
  for (const [label, rows] of sides(readings, "sentences")) {
    const list = entry.firstElementChild.appendChild(el("div", { class: "displays" }, el("p", { class: "hint" }, `Each sentence's effect. ${label}:`)));
    sentences(list, { traits, words, report }).update(rows);
  }
}

function drawDrift(stop) {
  const points = [...stop.querySelectorAll("[data-readings]")].map(({ dataset }) => ({
    number: Number(dataset.number),
    scores: JSON.parse(dataset.readings).computed.persona,
  }));
  if (points.filter((point) => point.scores).length < 2) return;
  const part = el("div", { class: "form drift-part" }, el("h3", {}, "Computed persona, message by message"));
  stop.insertBefore(part, stop.querySelector(".events"));
  drift(part, { traits, words, report, onSelect: report }).update(points, points.at(-1).number);
}

function describeGuess(attribute, user) {
  const shares = Object.entries(user.readings[attribute.name]).sort((a, b) => b[1] - a[1]);
  const all = shares.map(([label, share]) => `${attribute.classes[label]} ${percent(share)}`).join(", ");
  return [el("b", {}, attribute.classes[user.shown[attribute.name]] ?? words.dashboard_unknown), " ", el("span", { class: "muted" }, `(${all})`)];
}

function readingTables(readings) {
  const kinds = [
    ["persona", "Persona", traits, (trait) => bothPoles(trait, words), (trait, scores) => describeScore(trait, scores[trait.name], words)],
    ["user", "Guesses about the user", attributes, (attribute) => attribute.label, describeGuess],
  ];
  return kinds
    .filter(([kind]) => readings.computed[kind])
    .map(([kind, caption, subjects, name, describe]) => {
      const columns = sides(readings, kind);
      const rows = subjects.map((one) => [name(one), ...columns.map(([, values]) => describe(one, values))]);
      return table(caption, ["Reading", ...columns.map(([label]) => label)], rows);
    });
}

function eventTables(events) {
  const details = (data) => Object.entries(data).map(([key, value]) => `${key}: ${value}`).join(", ");
  return [table("As the server received them", ["Time", "Event", "Details"], events.map(([at, kind, data]) => [at, kind, details(data)]))];
}

function fillWhenOpened(name, tablesOf) {
  for (const node of document.querySelectorAll(`[data-${name}]`)) {
    const draw = () => tablesOf(JSON.parse(node.dataset[name])).forEach((one) => (node.appendChild(one).className = "table"));
    node.addEventListener("toggle", draw, { once: true });
  }
}

document.querySelectorAll("[data-prompt]").forEach(drawPrompt);
document.querySelectorAll(".stop").forEach(drawDrift);
fillWhenOpened("readings", readingTables);
fillWhenOpened("events", eventTables);
