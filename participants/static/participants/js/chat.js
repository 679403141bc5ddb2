// The chat step: the message box, what may be done next, revising the prompt, and the two panes on a small screen.

import { remaining, showClock } from "./clock.js";
import { characters, format, isEnabled, minutesAndSeconds, setEnabled, setText } from "./dom.js";
import { draft, keep } from "./drafts.js";
import { explainOnce, hasHistory, readMessages, showDisplays } from "./panel.js";
import { promptEditor } from "./prompt.js";
import { freshKey } from "./server.js";
import { act, config, onState, start, state } from "./step.js";
import { scrollToEnd, showOutgoing, showTranscript } from "./transcript.js";

const { words } = config;
const byId = (id) => document.getElementById(id);
const [chat, box, send, problem] = ["chat", "message", "send", "message-error"].map(byId);
let isSending = false;
let passingNote = null;

/** Say why a button did nothing, until the state next changes. */
function sayForNow(text) {
  passingNote = text;
  setText(problem, text);
}

/** Once the conversation has begun, long instructions fold away to leave it the room. */
function foldTask() {
  const task = byId("task");
  if (task?.offsetHeight > byId("scroller").offsetHeight / 3) task.open = false;
}

async function deliver({ text, key }) {
  isSending = true;
  if (!state.messages.length) foldTask();
  // Kept with its key until acknowledged: after a reload the same request is made again, and stored once.
  keep("outbox", { text, key });
  showOutgoing(text);
  scrollToEnd();
  paint();
  const error = await act("message", { text }, key);
  isSending = false;
  showOutgoing(null);
  if (error) setBox([text, box.value].filter(Boolean).join("\n"));
  keep("outbox", undefined);
  setText(problem, error ?? "");
  paint();
}

function setBox(text) {
  box.value = text;
  keep("message", text || undefined);
  fitBox();
}

function fitBox() {
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight}px`;
}

function submit(event) {
  event.preventDefault();
  const text = box.value.trim();
  if (!text) return box.focus();
  if (!isEnabled(send)) return sayForNow(words.error_busy);
  if (characters(text) > config.max_message) {
    return setText(problem, format(words.error_too_long, { max: config.max_message, count: characters(text) }));
  }
  setBox("");
  deliver({ text, key: freshKey() });
}

function enhanceBox() {
  setBox(draft("message") ?? box.value);
  byId("composer").addEventListener("submit", submit);
  // Pressing Send must not take the focus, or a phone closes its keyboard after every message.
  send.addEventListener("mousedown", (event) => event.preventDefault());
  box.addEventListener("input", () => {
    keep("message", box.value || undefined);
    setText(problem, "");
    fitBox();
  });
  box.addEventListener("keydown", (event) => {
    // Enter also confirms a Chinese or Japanese word. Safari has ended the composition by then, but still says 229.
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229) submit(event);
  });
}

function onAction(id, action) {
  byId(id)?.addEventListener("click", async ({ currentTarget }) => {
    if (!isEnabled(currentTarget)) return;
    showPane("talk");
    isSending = true;
    paint();
    setText(problem, (await act(action)) ?? "");
    isSending = false;
    paint();
    scrollToEnd();
    if (currentTarget.offsetParent === null) byId("scroller").focus();
  });
}

/** What stands between the participant and the next step, or that the chat is over. */
function guidance() {
  if (remaining("left") === 0) return words.chat_time_up;
  const [left, wait] = [state.turns_left, remaining("wait")];
  const count = left && state.turns_needed;
  return [
    !left && words.chat_no_turns_left,
    count > 0 && format(count === 1 ? words.chat_turn_needed : words.chat_turns_needed, { count }),
    wait > 0 && format(words.wait, { time: minutesAndSeconds(wait) }),
    !count && left > 0 && left <= 3 && format(words.chat_turns_left, { count: left }),
    !count && !wait && state.can.continue && words.chat_may_continue,
  ].filter(Boolean).join(" ");
}

function steeringKey({ pins = [], traits = {} } = {}) {
  const pushes = Object.entries(traits).filter(([, value]) => value);
  return [...pins.map((pin) => [pin.attribute, pin.label, pin.to]), ...pushes].map(String).sort().join(";");
}

function paint() {
  const isTimeUp = remaining("left") === 0;
  const isOver = isTimeUp || state.turns_left === 0;
  const lastAnswer = state.messages.at(-1)?.replies.findLast((reply) => reply.status === "done");
  setEnabled(send, state.can.send && !isSending && !isOver);
  setEnabled(byId("continue"), state.can.continue && !isSending);
  byId("continue").classList.toggle("is-secondary", !isOver);
  byId("composer").classList.toggle("is-over", isOver);
  setText(byId("guidance"), guidance());
  const isNewFailure = state.failed && byId("failure").hidden;
  byId("failure").hidden = !state.failed;
  setEnabled(byId("retry"), !isSending);
  byId("leave").hidden = !state.can.leave;
  if (isNewFailure) scrollToEnd();
  byId("empty").hidden = state.messages.length > 0 || isSending || isOver;
  if (byId("revise")) setEnabled(byId("revise"), state.can.revise);
  if (isTimeUp && byId("conversation").hidden) byId("close-revision").click();
  for (const button of document.querySelectorAll(".regenerate")) {
    setEnabled(button, state.can.regenerate && !isSending);
    button.hidden = !lastAnswer || isTimeUp;
    // It stands out once the pins differ from those of the answer on screen.
    button.classList.toggle("is-secondary", steeringKey(lastAnswer?.steering) === steeringKey(state.steering));
  }
}

function showPane(name) {
  chat.dataset.pane = name;
  for (const tab of document.querySelectorAll(".pane-switch button")) {
    tab.setAttribute("aria-pressed", String(tab.value === name));
  }
  if (name === "displays") byId("pane-news").hidden = true;
}

function enhancePanes() {
  for (const tab of document.querySelectorAll(".pane-switch button")) tab.addEventListener("click", () => showPane(tab.value));
  byId("messages").addEventListener("showreadings", () => showPane("displays"));
  let count = readMessages().length;
  onState(() => {
    if (hasHistory && readMessages().length > count && chat.dataset.pane === "talk") byId("pane-news").hidden = false;
    count = readMessages().length;
  });
}

function enhanceRevising() {
  const editor = promptEditor(() => (config.displays.length ? showPane("displays") : setRevising(false)));
  function setRevising(isRevising) {
    byId("revision").hidden = !isRevising;
    byId("conversation").hidden = isRevising;
    editor.paint();
    (isRevising ? byId("text") : box).focus();
    if (!isRevising) fitBox();
  }
  byId("revise").addEventListener("click", ({ currentTarget }) => {
    if (!isEnabled(currentTarget)) return;
    showPane("talk");
    setRevising(true);
  });
  byId("close-revision").addEventListener("click", () => setRevising(false));
}

// Not awaited: the clock is running, and the chat must not wait for a chart's scripts.
showDisplays().then(explainOnce);
showTranscript();
enhanceBox();
enhancePanes();
if (byId("revise")) enhanceRevising();
onAction("retry", "retry");
onAction("regenerate", "regenerate");
onAction("regenerate-beside", "regenerate");
byId("continue").addEventListener("click", ({ currentTarget }) => {
  if (isEnabled(currentTarget)) return;
  showPane("talk");
  sayForNow(state.pending.length || isSending ? words.error_busy : words.chat_not_yet);
});
onState(() => problem.textContent === passingNote && setText(problem, ""));
showClock(paint);
if (state.messages.length) foldTask();
start();
if (draft("outbox")) deliver(draft("outbox"));
