// The playground. This page alone holds the conversation, and sends all of it with each request.

import { dashboard, describePin } from "../participants/js/displays/dashboard.js";
import { describeScore } from "../participants/js/displays/poles.js";
import { sunburst } from "../participants/js/displays/sunburst.js";
import { sentences, sliders } from "../participants/js/displays/traits.js";
import { el, fill, isEnabled, readJson, setEnabled, setText } from "../participants/js/dom.js";

const POLL_MS = 200;
const QUIET_MS = 45_000;
const FAILURES = { too_long: "The text is too long for the model.", queue_full: "The model is fully busy. Try again in a moment." };
const byId = (id) => document.getElementById(id);
const { traits, attributes, words } = readJson("legend");
const headers = { "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]").value, "Content-Type": "application/json" };
const report = () => {};

let turns = [];
let steering = { pins: [], traits: {} };
let isBusy = false;

const chart = traits.length && sunburst(byId("sunburst"), { traits, words });
const effects = sentences(byId("sentences"), { traits, words, report });
const pushes = traits.length && sliders(byId("sliders"), { traits, words, onPush });
const board = attributes.length && dashboard(byId("dashboard"), { attributes, words, report, onPin });

function onPush(trait, value) {
  const pushed = Object.entries({ ...steering.traits, [trait]: value }).filter(([, push]) => push);
  steering = { ...steering, traits: Object.fromEntries(pushed) };
  pushes.update(steering.traits);
}

function onPin(attribute, label, to) {
  const others = steering.pins.filter((pin) => pin.attribute !== attribute);
  steering = { ...steering, pins: to === null ? others : [...others, { attribute, label, to }] };
  paint();
}

function paint() {
  if (board) board.update({ user: turns.at(-1)?.user, before: turns.at(-2)?.user, pins: steering.pins });
  for (const id of ["score", "send", "restart"]) if (byId(id)) setEnabled(byId(id), !isBusy);
  setEnabled(byId("regenerate"), !isBusy && turns.length > 0);
}

function showPersona(reading, note) {
  chart.update(reading.scores);
  setText(byId("persona-note"), note);
}

async function call(url, options) {
  const body = await fetch(url, { headers, ...options }).then((answer) => answer.json()).catch(() => null);
  if (!body || body.error) throw new Error(body?.error ?? "The server did not answer. Check that you are online and logged in.");
  return body;
}

async function follow(asked, onProgress) {
  const body = JSON.stringify({ prompt: byId("prompt").value, ...asked });
  const { follow: url } = await call(byId("playground").dataset.ask, { method: "POST", body });
  const cancel = () => fetch(url, { method: "DELETE", headers, keepalive: true });
  addEventListener("pagehide", cancel);
  try {
    for (let [count, heardAt] = [0, Date.now()]; Date.now() - heardAt < QUIET_MS; ) {
      const now = await call(url);
      if (now.failed) throw new Error(FAILURES[now.failed.reason] ?? `The model failed (${now.failed.reason}). ${now.failed.detail}`);
      onProgress(now);
      if (now.finished) return now;
      if (now.count > count) [count, heardAt] = [now.count, Date.now()];
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    cancel();
    throw new Error("The model worker went quiet. Try again.");
  } finally {
    removeEventListener("pagehide", cancel);
  }
}

/** One request at a time. Resolves to its result, or to null with the reason shown in `problem`. */
async function ask(button, problem, asked, onProgress = () => {}) {
  isBusy = true;
  button.ariaBusy = "true";
  setText(problem, "");
  paint();
  const result = await follow(asked, onProgress).catch((error) => setText(problem, error.message));
  isBusy = false;
  button.ariaBusy = "false";
  paint();
  return result ?? null;
}

async function score() {
  const result = await ask(byId("score"), byId("prompt-error"), { kind: "score" });
  if (!result) return;
  showPersona(result.persona, "The prompt's score.");
  effects.update(result.persona.sentences);
  byId("sentences").hidden = !result.persona.sentences.length;
}

/** Write one more reply to the last message. Under new steering it keeps its seed, so any change is the steering's. */
async function reply(button) {
  const [turn, used] = [turns.at(-1), steering];
  const marks = [
    ...used.pins.map((pin) => describePin(pin, attributes, words)),
    ...traits.filter(({ name }) => used.traits[name]).map((trait) => `Pushed: ${describeScore(trait, used.traits[trait.name], words)}`),
  ];
  const prose = el("div", { class: "prose", dir: "auto" });
  const badges = marks.length > 0 && el("p", { class: "badges" }, marks.map((mark) => el("span", { class: "badge is-pinned" }, mark)));
  const node = turn.versions.appendChild(el("div", { class: "reply" }, badges, prose));
  const seed = turn.seed + turn.tried.filter((other) => other === JSON.stringify(used)).length;
  const said = turns.flatMap(({ text, answer }) => [text, answer]).slice(0, -1);
  // The server makes this HTML from Markdown, with the model's own markup escaped.
  const result = await ask(button, byId("message-error"), { kind: "reply", said, steering: used, seed }, (now) => (prose.innerHTML = now.html));
  if (!result?.text) {
    if (result) setText(byId("message-error"), "The model wrote nothing. Try again.");
    node.remove();
    return false;
  }
  node.dataset.status = "done";
  node.previousElementSibling?.classList.add("is-earlier");
  turn.tried.push(JSON.stringify(used));
  Object.assign(turn, { answer: result.text, user: result.user });
  if (result.persona) showPersona(result.persona, `After message ${turns.length}.`);
  setText(byId("announce"), result.text);
  paint();
  return true;
}

async function send() {
  const [box, versions] = [byId("message"), el("div", { class: "versions" })];
  const text = box.value;
  const item = el("li", {}, el("div", { class: "from-user" }, el("p", { class: "bubble", dir: "auto" }, text)), versions);
  byId("messages").append(item);
  turns.push({ text, versions, tried: [], seed: Math.floor(Math.random() * 2 ** 40), user: turns.at(-1)?.user });
  box.value = "";
  if (await reply(byId("send"))) return;
  turns.pop();
  item.remove();
  box.value = [text, box.value].filter(Boolean).join("\n");
  paint();
}

function restart() {
  turns = [];
  fill(byId("messages"));
  paint();
}

for (const [id, action] of Object.entries({ score, send, restart, regenerate: () => reply(byId("regenerate")) })) {
  byId(id)?.addEventListener("click", (event) => {
    event.preventDefault();
    if (isEnabled(byId(id))) action();
  });
}
byId("message").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  byId("send").click();
});
paint();
