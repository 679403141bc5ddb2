// Draws each screen's displays in the protocol, with the code that draws them for participants.

import { el, readJson } from "../participants/js/dom.js";
import { dashboard } from "../participants/js/displays/dashboard.js";
import { drift } from "../participants/js/displays/drift.js";
import { sunburst } from "../participants/js/displays/sunburst.js";
import { definitions, sentences, sliders } from "../participants/js/displays/traits.js";
import { enhanceFields } from "../participants/js/fields.js";

const nothing = () => {};

function drawDisplays(panel, screen) {
  const { words, persona, user } = screen;
  const options = { ...screen, report: nothing, onSelect: nothing, onPush: nothing };

  function section(name) {
    const body = el("div");
    const head = el("div", { class: "display-head" }, el("h2", {}, words[`${name}_title`]));
    panel.append(el("div", { class: `display is-${name}` }, head, el("p", { class: "hint" }, words[`${name}_intro`]), body));
    return body;
  }

  function board(onPin) {
    dashboard(section("dashboard"), { ...options, onPin }).update({ user: user[0], pins: [] });
    panel.querySelector(".dashboard details").open = true;
    if (onPin) panel.lastChild.append(el("p", { class: "hint" }, words.dashboard_controls_hint));
  }

  function explainedSunburst(name, scores) {
    const body = section(name);
    const explainer = ["intro", "length", "ring", "sister", "limits"].map((part) => words[`sunburst_explainer_${part}`]);
    sunburst(body, options).update(scores);
    body.after(el("p", { class: "hint" }, el("b", {}, `${words.sunburst_explainer_title}. `), explainer.join(" ")));
  }

  const displays = {
    sunburst: () => explainedSunburst("sunburst", persona[0]),
    live_sunburst() {
      explainedSunburst("live", persona.at(-1));
      drift(section("drift"), options).update(persona.map((scores, number) => ({ number, scores })).slice(1), persona.length - 1);
    },
    dashboard: () => board(null),
    dashboard_controls: () => board(nothing),
    sliders: () => sliders(section("sliders"), options),
    sentences: () => sentences(section("sentences"), options).update(screen.sentences[0]),
    definitions: () => definitions(section("definitions"), options),
  };
  screen.displays.forEach((name) => displays[name]());
}

const screens = readJson("displays");
document.querySelectorAll(".screen-body").forEach(({ shadowRoot }, index) => {
  enhanceFields(shadowRoot);
  shadowRoot.getElementById("empty")?.removeAttribute("hidden");
  if (screens[index + 1]) drawDisplays(shadowRoot.getElementById("displays"), screens[index + 1]);
});
