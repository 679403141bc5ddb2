// How each trait's score has moved from message to message: one small chart for each trait, all on one scale.

import "../../vendor/d3/d3.min.js";
import { disclosure, el, fill, table } from "../dom.js";
import { COLOURS, bothPoles, describeScore, leadingPole } from "./poles.js";

const { d3 } = globalThis;
const [WIDTH, HEIGHT, MARGIN] = [120, 52, 5];
const y = d3.scaleLinear([-1, 1], [HEIGHT - 3, 3]);

/** Returns `{update(points, selected)}`, where a point is `{number, scores}` and may lack its scores. */
export function drift(container, { traits, words, report, onSelect }) {
  let points = [];
  const x = d3.scaleLinear().range([MARGIN, WIDTH - MARGIN]);
  const charts = traits.map((trait) => {
    const svg = d3.create("svg").attr("viewBox", [0, 0, WIDTH, HEIGHT]).attr("role", "img");
    svg.on("click", (event) => {
      const number = x.invert(d3.pointer(event)[0]);
      if (points.length) onSelect(d3.least(points, (point) => Math.abs(point.number - number)).number);
    });
    const node = el(
      "div",
      {
        class: "drift-chart",
        onpointerenter: () => report("display_hover", trait.name),
        onpointerleave: () => report("display_hover", null),
      },
      el("span", { "aria-hidden": "true" }, trait.high.label),
      svg.node(),
      el("span", { "aria-hidden": "true" }, trait.low.label),
    );
    return { trait, svg, node };
  });
  const figures = el("div", { class: "table-scroll", tabindex: 0, role: "group", "aria-label": words.drift_title });
  container.append(
    el("div", { class: "drift" }, charts.map((chart) => chart.node)),
    disclosure({ class: "sunburst-table" }, () => report("display_open", "table"), words.show_table, figures),
  );

  function update(next, selected) {
    points = next;
    const first = points[0]?.number ?? 1;
    x.domain([first, Math.max(first + 4, points.at(-1)?.number ?? 0)]);
    for (const { trait, svg } of charts) {
      const series = points.map(({ number, scores }) => ({ number, score: scores?.[trait.name] }));
      const now = series.find((point) => point.number === selected);
      svg.attr("aria-label", `${bothPoles(trait, words)}: ${describeScore(trait, now?.score, words)}`);
      draw(svg, trait, series, now, x);
    }
    const rows = points.map(({ number, scores }) => [
      String(number),
      ...traits.map((trait) => describeScore(trait, scores?.[trait.name], words)),
    ]);
    fill(figures, table(words.drift_title, [words.column_message, ...traits.map((trait) => bothPoles(trait, words))], rows));
  }

  update([], null);
  return { update };
}

function draw(svg, trait, series, now, x) {
  const isRead = (point) => point.score != null;
  const across = (point) => x(point.number);
  svg.selectChildren().remove();
  for (const [pole, top] of [[trait.high, 0], [trait.low, HEIGHT / 2]]) {
    const half = svg.append("rect").attr("y", top).attr("width", WIDTH).attr("height", HEIGHT / 2);
    half.attr("fill", COLOURS[pole.category].faint).attr("opacity", 0.35);
  }
  svg.append("path").attr("class", "drift-zero").attr("d", `M0 ${y(0)}H${WIDTH}`);
  if (now) svg.append("path").attr("class", "drift-now").attr("d", `M${across(now)} 0V${HEIGHT}`);
  svg.append("path").attr("class", "drift-line").attr("d", d3.line(across, (point) => y(point.score)).defined(isRead)(series));
  svg
    .selectAll("circle")
    .data(series.filter(isRead))
    .join("circle")
    .attr("cx", across)
    .attr("cy", (point) => y(point.score))
    .attr("r", (point) => (point === now ? 3.5 : 1.6))
    .attr("fill", (point) => COLOURS[leadingPole(trait, point.score).category].dark);
}
