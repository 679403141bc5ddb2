// Persona scores as a ring of wedges, one for each pole of each trait. Styled by sunburst.css alone.

import "../../vendor/d3/d3.min.js";
import { disclosure, el, fill, format, percent, reducedMotion, table } from "../dom.js";
import { COLOURS, bothPoles, describeScore, polesClockwise, strength } from "./poles.js";

const { d3 } = globalThis;
const [HALF, AVATAR, RING_INNER, RING_OUTER, BASE, RIM] = [236, 46, 51, 71, 74, 194];
const POP_OUT = 7;
const radius = d3.scaleLinear([0, 1], [BASE, RIM]).clamp(true);
let made = 0;

const arc = (span, innerRadius, outerRadius) =>
  d3.arc().cornerRadius(3).padAngle(0.014).padRadius(170)({ ...span, innerRadius, outerRadius });
/** A label's rough width in ems. It cannot be measured, since a chart may be drawn while hidden. */
const ems = (text) => d3.sum(text, (letter) => (letter >= "\u2e80" ? 1 : 0.56));
const middle = (span) => (span.startAngle + span.endAngle) / 2;

/** Draw into `container`. Returns `{update(scores)}`; with no scores the wedges are empty. */
export function sunburst(container, { traits, words, avatar = null, scores = null, report = () => {} }) {
  const poles = polesClockwise(traits);
  const angle = (2 * Math.PI) / poles.length;
  poles.forEach((pole, index) => {
    pole.span = { startAngle: index * angle, endAngle: (index + 1) * angle };
    pole.drawn = 0;
  });

  const svg = d3
    .create("svg")
    .attr("viewBox", [-HALF, -HALF + 14, 2 * HALF, 2 * HALF - 28])
    .attr("role", "group")
    .attr("aria-label", words.sunburst_label);
  drawCentre(svg, poles, words, avatar);
  const wedges = drawWedges(svg, poles, angle);
  const detail = el("div", { class: "sunburst-detail" });
  const figures = el("div");
  const asTable = disclosure({ class: "sunburst-table" }, () => report("display_open", "table"), words.show_table, figures);
  container.append(el("div", { class: "sunburst" }, svg.node(), detail, asTable));

  let chosen = null;
  const valueOf = (pole) => (strength(pole, scores) === null ? words.score_missing : percent(strength(pole, scores)));
  const sisterOf = (pole) => format(words.sunburst_sister, { pole: pole.sister.label, percent: valueOf(pole.sister) });

  function choose(pole) {
    if (pole !== chosen) report("display_hover", pole?.label ?? null);
    chosen = pole;
    wedges
      .classed("is-chosen", (other) => other === pole)
      .classed("is-sister", (other) => other === pole?.sister)
      .style("transform", (other) => {
        const [x, y] = d3.pointRadial(middle(other.span), other === pole ? POP_OUT : 0);
        return `translate(${x}px, ${y}px)`;
      });
    if (!pole) return fill(detail, el("p", { class: "sunburst-hint" }, words.sunburst_hint));
    fill(
      detail,
      el(
        "p",
        { class: "sunburst-name" },
        el("strong", {}, `${pole.label} ${valueOf(pole)}`),
        el("span", { class: `sunburst-category is-${pole.category}` }, words[`category_${pole.category}`]),
        el("span", { class: "sunburst-sister" }, sisterOf(pole)),
      ),
      el("p", {}, pole.description),
    );
  }

  wedges
    .on("pointerenter click", (event, pole) => choose(pole))
    .on("focus", (event, pole) => {
      wedges.attr("tabindex", (other) => (other === pole ? 0 : -1));
      choose(pole);
    })
    .on("blur", () => choose(null))
    .on("keydown", (event, pole) => {
      if (event.key === "Escape") choose(null);
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      wedges.nodes().at((poles.indexOf(pole) + step) % poles.length).focus();
    });
  // A finger "leaves" as it lifts, and what it tapped should stay.
  svg.on("pointerleave", (event) => event.pointerType === "mouse" && choose(null));

  function update(next, animate = true) {
    scores = next;
    const isPresent = (pole) => Math.round(strength(pole, scores) * 100) > 0;
    wedges
      .classed("is-present", isPresent)
      .attr("aria-label", (pole) =>
        [`${pole.label} ${valueOf(pole)}`, words[`category_${pole.category}`], sisterOf(pole), pole.description].join(". "),
      );
    wedges.select(".sunburst-value").text((pole) => (isPresent(pole) ? valueOf(pole) : ""));
    const fills = wedges.select(".sunburst-fill").interrupt();
    if (animate && !reducedMotion.matches) {
      fills.transition().duration(700).ease(d3.easeCubicOut).tween("grow", function (pole) {
        const between = d3.interpolateNumber(pole.drawn, strength(pole, scores) ?? 0);
        return (t) => paint(this, pole, between(t));
      });
    } else {
      fills.each((pole, index, nodes) => paint(nodes[index], pole, strength(pole, scores) ?? 0));
    }
    const rows = traits.map((trait) => [bothPoles(trait, words), describeScore(trait, scores?.[trait.name], words)]);
    fill(figures, table(words.sunburst_title, [words.column_trait, words.column_score], rows));
    choose(chosen);
  }

  update(scores, false);
  return { update };
}

function paint(path, pole, value) {
  const { faint, full } = COLOURS[pole.category];
  pole.drawn = value;
  d3.select(path)
    .attr("d", value > 0.004 ? arc(pole.span, BASE, radius(value)) : null)
    .attr("fill", d3.interpolateLab(faint, full)(value));
}

function drawWedges(svg, poles, angle) {
  const wedges = svg
    .append("g")
    .selectAll("g")
    .data(poles)
    .join("g")
    .attr("class", "sunburst-wedge")
    .attr("role", "img")
    .attr("tabindex", (pole, index) => (index ? -1 : 0));
  const whole = (pole) => arc(pole.span, BASE, RIM);
  wedges.append("path").attr("class", "sunburst-track").attr("d", whole);
  wedges.append("path").attr("class", "sunburst-fill");
  wedges.append("path").attr("class", "sunburst-outline").attr("d", whole);

  const room = RIM - BASE - 14;
  const longest = d3.max(poles, (pole) => ems(pole.label));
  const size = Math.min(14.5, angle * (BASE + 10), Math.max(11, room / longest));
  wedges
    .append("text")
    .attr("class", "sunburst-label")
    .attr("font-size", size)
    .attr("dy", "0.35em")
    .attr("text-anchor", (pole) => (middle(pole.span) < Math.PI ? "end" : "start"))
    .attr("transform", (pole) => {
      const degrees = (middle(pole.span) * 180) / Math.PI;
      return `rotate(${degrees - 90}) translate(${RIM - 8}) rotate(${degrees < 180 ? 0 : 180})`;
    })
    .attr("textLength", (pole) => (ems(pole.label) * size > room + 1 ? room : null))
    .attr("lengthAdjust", "spacingAndGlyphs")
    .text((pole) => pole.label);
  wedges
    .append("text")
    .attr("class", "sunburst-value")
    .attr("font-size", Math.min(14, size))
    .attr("fill", (pole) => COLOURS[pole.category].dark)
    .attr("dy", "0.35em")
    .attr("x", (pole) => d3.pointRadial(middle(pole.span), RIM + 21)[0])
    .attr("y", (pole) => d3.pointRadial(middle(pole.span), RIM + 15)[1]);
  return wedges;
}

/** The avatar, and around it one named arc for each run of poles in a category. */
function drawCentre(svg, poles, words, avatar) {
  const centre = svg.append("g").attr("aria-hidden", "true");
  const runs = [];
  for (const { category, span } of poles) {
    if (runs.at(-1)?.category === category) runs.at(-1).endAngle = span.endAngle;
    else runs.push({ category, ...span });
  }
  const line = (RING_INNER + RING_OUTER) / 2;
  for (const run of runs) {
    centre.append("path").attr("d", arc(run, RING_INNER, RING_OUTER)).attr("fill", COLOURS[run.category].dark);
    const name = words[`category_${run.category}`];
    if (ems(name) * 12.5 > (run.endAngle - run.startAngle) * line) continue;
    // Text along the bottom runs anticlockwise, or it would be upside down.
    const isBelow = Math.cos(middle(run)) < -0.5;
    const [from, to] = [run.startAngle + 0.01, run.endAngle - 0.01].map((angle) => angle - Math.PI / 2);
    const path = d3.path();
    path.arc(0, 0, line, isBelow ? to : from, isBelow ? from : to, isBelow);
    const id = `sunburst-ring-${(made += 1)}`;
    centre.append("path").attr("id", id).attr("d", path).attr("fill", "none");
    const text = centre.append("text").attr("class", "sunburst-ring-name").attr("dy", "0.35em");
    text.append("textPath").attr("href", `#${id}`).attr("startOffset", "50%").text(name);
  }
  if (!avatar) return;
  centre
    .append("image")
    .attr("class", "sunburst-avatar")
    .attr("href", avatar)
    .attr("preserveAspectRatio", "xMidYMid slice")
    .attr("x", -AVATAR)
    .attr("y", -AVATAR)
    .attr("width", 2 * AVATAR)
    .attr("height", 2 * AVATAR);
}
