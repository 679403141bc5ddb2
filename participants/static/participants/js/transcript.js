// The conversation: messages, replies as they are written, and the versions of a regenerated reply.

import { describePin } from "./displays/dashboard.js";
import { describeScore } from "./displays/poles.js";
import { el, fill, format, setText } from "./dom.js";
import { hasHistory, history, readMessages, select, shownMessage } from "./panel.js";
import { config, onState, onStream, state } from "./step.js";

const { words } = config;
const [scroller, list, announcer] = ["scroller", "messages", "announcer"].map((id) => document.getElementById(id));
/** For each message: its element, and what it was drawn from. Redrawing an unchanged one would drop a text selection. */
const drawn = new Map();
/** For each reply being written: its element, its rendered lines and its plain tail. */
const growing = new Map();
let outgoing = null;
let isFollowing = true;

export function scrollToEnd() {
  isFollowing = true;
  scroller.scrollTop = scroller.scrollHeight;
}

function follow() {
  if (isFollowing && (state.messages.length || outgoing)) scrollToEnd();
}

const speaker = (name) => el("span", { class: "visually-hidden" }, `${name}: `);
const bubble = (text) => el("p", { class: "bubble", dir: "auto" }, text);

/** Show a message that the server has not yet acknowledged, or stop showing it. */
export function showOutgoing(text) {
  outgoing?.remove();
  outgoing = text && el("li", { class: "is-outgoing" }, el("div", { class: "from-user" }, bubble(text), el("span", { class: "hint" }, words.chat_sending)));
  if (outgoing) list.append(outgoing);
  follow();
}

function prose(html) {
  const node = el("div", { class: "prose", dir: "auto" });
  // The server renders and sanitises the model's Markdown; nothing else on these pages is set as markup.
  node.innerHTML = html;
  return node;
}

function growingReply(turn) {
  if (!growing.has(turn)) {
    const [lines, tail] = [prose(""), el("p", { class: "tail", dir: "auto" })];
    const dots = el("span", { class: "typing", role: "img", "aria-label": words.chat_typing }, el("i"), el("i"), el("i"));
    growing.set(turn, { node: el("div", { class: "growing" }, lines, tail, dots), lines, tail });
  }
  return growing.get(turn);
}

function steeringBadges({ pins = [], traits = {} } = {}) {
  const pushed = config.traits.filter((trait) => traits[trait.name]);
  return [
    ...pins.map((pin) => describePin(pin, config.attributes, words)),
    ...pushed.map((trait) => format(words.sliders_pushed, { push: describeScore(trait, traits[trait.name], words) })),
  ].map((text) => el("span", { class: "badge is-pinned" }, text));
}

function reply(version, heading, isEarlier) {
  const badges = [
    version.changed && el("span", { class: "badge is-changed" }, words.reply_changed),
    ...steeringBadges(version.steering),
  ].filter(Boolean);
  return el(
    "div",
    { class: `reply${isEarlier ? " is-earlier" : ""}`, "data-status": version.status },
    heading && el("p", { class: "reply-heading" }, heading),
    badges.length > 0 && el("p", { class: "badges" }, badges),
    version.status === "pending" ? growingReply(version.turn).node : prose(version.html),
  );
}

/** The newest answer stands beside the one before it; older ones fold away. */
function replies(message) {
  const answers = message.replies.filter((version) => version.status !== "failed");
  if (answers.length < 2) return answers.map((version) => reply(version));
  const older = answers.slice(0, -2).map((version) => reply(version, null, true));
  return [
    older.length > 0 && el("details", { class: "older" }, el("summary", {}, format(words.reply_older, { count: older.length })), older),
    el("div", { class: "versions" }, reply(answers.at(-2), words.reply_earlier, true), reply(answers.at(-1), words.reply_current)),
  ].filter(Boolean);
}

function exchange(message) {
  const { number } = message;
  const onclick = () => {
    select(number);
    list.dispatchEvent(new Event("showreadings"));
  };
  const answers = replies(message);
  return el(
    "li",
    {},
    el(
      "div",
      { class: "from-user" },
      speaker(words.chat_you),
      bubble(message.text),
      hasHistory && el("button", { type: "button", class: "link readings", onclick }, format(words.history_show, { number })),
    ),
    answers.length > 0 &&
      el("div", { class: "from-bot" }, el("img", { src: config.avatar, alt: "", class: "avatar" }), el("div", {}, speaker(words.chat_bot), answers)),
  );
}

function markShown() {
  for (const [number, { node }] of hasHistory ? drawn : []) {
    const isShown = number === shownMessage()?.number;
    const button = node.querySelector(".readings");
    node.classList.toggle("is-shown", isShown && number !== readMessages().at(-1).number);
    button.setAttribute("aria-pressed", String(isShown));
    button.hidden = !readMessages().some((message) => message.number === number);
  }
}

function paint() {
  const numbers = state.messages.map((message) => message.number);
  if ([...drawn.keys()].some((number) => !numbers.includes(number))) {
    drawn.clear();
    fill(list, outgoing || null);
  }
  for (const message of state.messages) {
    const [source, old] = [JSON.stringify(message), drawn.get(message.number)];
    if (source === old?.source) continue;
    const node = exchange(message);
    if (old) old.node.replaceWith(node);
    else list.insertBefore(node, outgoing || null);
    drawn.set(message.number, { node, source });
  }
  // A screen reader hears each reply once, whole, and not token by token.
  for (const version of state.messages.flatMap((message) => message.replies)) {
    if (version.status === "pending" || !growing.delete(version.turn)) continue;
    if (version.status === "done") setText(announcer, `${words.chat_bot}: ${prose(version.html).textContent}`);
  }
  markShown();
  follow();
}

export function showTranscript() {
  onState(paint);
  history.addEventListener("select", markShown);
  onStream((turn, kind, data) => {
    if (!growing.has(turn)) return;
    const { lines, tail } = growing.get(turn);
    if (kind === "text") tail.append(data.text);
    else {
      fill(lines, ...prose(data.html ?? "").childNodes);
      fill(tail, data.text || null);
    }
    follow();
  });
  let top = 0;
  scroller.addEventListener("scroll", () => {
    const isAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
    // Text can grow between a scroll and its event, so only moving up means that the reader has left the end.
    if (isAtEnd || scroller.scrollTop < top) isFollowing = isAtEnd;
    top = scroller.scrollTop;
  });
  new ResizeObserver(follow).observe(scroller);
}
