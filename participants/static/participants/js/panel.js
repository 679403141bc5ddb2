// The displays that this participant's condition shows, fed from the step's state. Each loads only if it is shown.

import { el, fill, format, isEnabled, setEnabled, setText } from "./dom.js";
import { firstTime } from "./drafts.js";
import { log, watchDisplay } from "./signals.js";
import { act, config, onState, state } from "./step.js";

const { words, traits, attributes, avatar } = config;
const has = (display) => config.displays.includes(display);
/** Whether any display has a reading for each message. */
export const hasHistory = has("live_sunburst") || has("dashboard") || has("dashboard_controls");
/** Fires "select" when the message whose readings are shown changes. */
export const history = new EventTarget();

const panel = document.getElementById("displays");
const problem = el("p", { class: "error panel-error", role: "alert" });
const painters = [];
let chosen = null;
let explainer = null;

/** Readings arrive with the reply, so a message still waiting for its first one has none to show. */
export function readMessages() {
  return state.messages.filter((message) => message.replies.some((reply) => reply.status === "done"));
}

export function shownMessage() {
  return readMessages().find((message) => message.number === chosen) ?? readMessages().at(-1);
}

export function select(number) {
  if (number === shownMessage()?.number) return;
  chosen = number === readMessages().at(-1).number ? null : number;
  log("history_select", { number });
  paint();
  history.dispatchEvent(new Event("select"));
}

function paint() {
  painters.forEach((painter) => painter());
}

async function steer(action, data) {
  setText(problem, (await act(action, data)) ?? "");
}

function section(display, name, { intro = words[`${name}_intro`], action = null } = {}) {
  const body = el("div");
  const head = el("div", { class: "display-head" }, el("h2", {}, words[`${name}_title`]), action);
  const node = el("section", { class: `display is-${name}` }, head, intro && el("p", { class: "hint" }, intro), body);
  panel.append(node);
  return { node, body, report: watchDisplay(display, body) };
}

/** Hide a display's body until the prompt has been scored, and say why. */
function untilScored({ node, body }, isReady) {
  const note = el("p", { class: "display-note", role: "status" });
  node.append(note);
  painters.push(() => {
    const status = state.prompt?.checked ? state.prompt.status : null;
    const why = { pending: words.check_pending, failed: words.check_failed, done: words.score_missing }[status];
    setText(note, isReady() ? "" : (why ?? words.check_first));
    note.classList.toggle("is-busy", status === "pending");
    body.hidden = !isReady();
  });
}

async function addSunburst(display, name, currentScores) {
  const { sunburst } = await import("./displays/sunburst.js");
  const onclick = () => {
    explainer.showModal();
    part.report("display_open", "explainer");
  };
  const action = el("button", { type: "button", class: "link", onclick }, words.sunburst_explain);
  const part = section(display, name, { action });
  explainer ??= document.body.appendChild(buildExplainer());
  const chart = sunburst(part.body, { traits, words, avatar, report: part.report });
  let drawn;
  painters.push(() => {
    if (JSON.stringify(currentScores()) === drawn) return;
    drawn = JSON.stringify(currentScores());
    chart.update(currentScores());
  });
  return part;
}

function buildExplainer() {
  const point = (name) => el("li", { class: `is-${name}` }, words[`sunburst_explainer_${name}`]);
  return el(
    "dialog",
    { "aria-labelledby": "explainer-title" },
    el("h2", { id: "explainer-title", tabindex: -1, autofocus: true }, words.sunburst_explainer_title),
    el("p", {}, words.sunburst_explainer_intro),
    el("ul", { class: "explainer" }, ["length", "ring", "sister"].map(point)),
    el("p", { class: "hint" }, words.sunburst_explainer_limits),
    el("form", { method: "dialog" }, el("button", { class: "button" }, words.sunburst_explainer_close)),
  );
}

/** Everyone who gets a sunburst is told once how to read it. */
export function explainOnce() {
  if (explainer && firstTime("explainer")) explainer.showModal();
}

async function addDashboard(display) {
  const { dashboard } = await import("./displays/dashboard.js");
  const { body, report } = section(display, "dashboard");
  const canPin = display === "dashboard_controls";
  const onPin = canPin && ((attribute, label, to) => steer("pin", { attribute, label, to }));
  const board = dashboard(body, { attributes, words, report, onPin });
  if (canPin) body.before(el("p", { class: "hint" }, words.dashboard_controls_hint));
  painters.push(() => {
    const message = shownMessage();
    const before = readMessages().findLast((other) => other.number < message.number && other.user);
    board.update({ user: message?.user, before: before?.user, pins: state.steering.pins });
  });
}

const DISPLAYS = {
  async sunburst() {
    untilScored(await addSunburst("sunburst", "sunburst", () => state.prompt?.scores), () => Boolean(state.prompt?.scores));
  },
  async live_sunburst() {
    await addSunburst("live_sunburst", "live", () => (shownMessage() ? shownMessage().persona : state.prompt?.scores));
    const { drift } = await import("./displays/drift.js");
    const { body, report } = section("drift", "drift");
    const chart = drift(body, { traits, words, report, onSelect: select });
    const points = () => readMessages().map(({ number, persona }) => ({ number, scores: persona }));
    painters.push(() => chart.update(points(), shownMessage()?.number));
  },
  dashboard: () => has("dashboard_controls") || addDashboard("dashboard"),
  dashboard_controls: () => addDashboard("dashboard_controls"),
  async sliders() {
    const { sliders } = await import("./displays/traits.js");
    const onPush = (trait, value) => steer("push", { trait, value });
    const controls = sliders(section("sliders", "sliders").body, { traits, words, onPush });
    painters.push(() => controls.update(state.steering.traits));
  },
  async sentences() {
    const { sentences } = await import("./displays/traits.js");
    const part = section("sentences", "sentences");
    const list = sentences(part.body, { traits, words, report: part.report });
    untilScored(part, () => Boolean(state.prompt?.sentences?.length));
    painters.push(() => list.update(state.prompt?.sentences ?? []));
  },
  async definitions() {
    const { definitions } = await import("./displays/traits.js");
    const part = section("definitions", "definitions");
    definitions(part.body, { traits });
    // As a control for the sunburst, they appear when it would.
    untilScored(part, () => !(config.check || config.may_check) || (state.prompt?.checked && state.prompt.status !== "pending"));
  },
};

function addStepper() {
  const position = () => readMessages().indexOf(shownMessage());
  const button = (name, by) => {
    const onclick = ({ currentTarget }) => isEnabled(currentTarget) && select(readMessages()[position() + by].number);
    return el("button", { type: "button", class: `stepper-${name}`, "aria-label": words[`history_${name}`], onclick });
  };
  const [earlier, later, label] = [button("earlier", -1), button("later", 1), el("span", { role: "status" })];
  const node = panel.appendChild(el("div", { class: "stepper" }, earlier, label, later));
  painters.push(() => {
    const [message, last] = [shownMessage(), readMessages().at(-1)];
    setText(label, message ? format(words.history_position, { number: message.number, total: last.number }) : words.history_empty);
    setEnabled(earlier, position() > 0);
    setEnabled(later, message !== last);
    node.classList.toggle("is-earlier", message !== last);
  });
}

export async function showDisplays() {
  if (!panel) return;
  fill(panel, problem);
  if (hasHistory) addStepper();
  try {
    for (const display of Object.keys(DISPLAYS).filter(has)) await DISPLAYS[display]();
  } catch (error) {
    setText(problem, words.chat_displays_failed);
    reportError(error);
  }
  let count = 0;
  onState(() => {
    // A new reading takes the displays back to the present.
    if (readMessages().length !== count) [chosen, count] = [null, readMessages().length];
    paint();
  });
}
