// What the participant looked at and how they typed. Logged for the researchers, and never used to refuse anything.

import { characters } from "./dom.js";
import { connection, freshKey, postOptions, request } from "./server.js";

const [FLUSH_EVERY, BATCH, HOVER_DWELL, LARGE_INSERT] = [20_000, 100, 400, 30];
const waiting = [];
/** Batches that have a key but no answer yet. */
const unanswered = new Set();
const openViews = new Map();
let sending = Promise.resolve();

const secondsSince = (start) => Math.round((performance.now() - start) / 100) / 10;
const outlivingPage = (batch) => ({ ...postOptions(batch), keepalive: true });

export function log(kind, data = {}) {
  waiting.push({ kind, data });
}

function takeBatches() {
  for (const [display, since] of [...openViews]) {
    closeView(display, since);
    openViews.set(display, performance.now());
  }
  const batches = [];
  while (waiting.length) batches.push({ key: freshKey(), events: waiting.splice(0, BATCH) });
  batches.forEach((batch) => unanswered.add(batch));
  return batches;
}

/** Resolves once the server has answered. With `always`, it asks even if there is nothing to say. */
export function flush({ always = false } = {}) {
  const batches = takeBatches();
  if (always && !batches.length) batches.push({ key: freshKey(), events: [] });
  for (const batch of batches) {
    sending = sending.then(() => request("events", outlivingPage(batch))).then(() => unanswered.delete(batch));
  }
  return sending;
}

function flushOnLeaving() {
  takeBatches();
  for (const batch of unanswered) fetch("events", outlivingPage(batch)).catch(() => {});
}

function closeView(display, since) {
  if (secondsSince(since)) log("display_view", { display, seconds: secondsSince(since) });
  openViews.delete(display);
}

/** Count the time for which a display is on screen, in a visible tab, with no dialog over it. Returns the display's `report(kind, target)`. */
export function watchDisplay(display, node) {
  let isOnScreen = false;
  function check() {
    const isInView = isOnScreen && !document.hidden && !document.querySelector("dialog[open]");
    if (isInView && !openViews.has(display)) openViews.set(display, performance.now());
    if (!isInView && openViews.has(display)) closeView(display, openViews.get(display));
  }
  // Half of it must show, or enough to fill half the window if it is taller than that.
  const onMove = (entries) => {
    const { intersectionRatio, intersectionRect } = entries.at(-1);
    isOnScreen = intersectionRatio >= 0.5 || intersectionRect.height >= innerHeight / 2;
    check();
  };
  new IntersectionObserver(onMove, { threshold: Array.from({ length: 11 }, (_, tenth) => tenth / 10) }).observe(node);
  document.addEventListener("visibilitychange", check);
  new MutationObserver(check).observe(document.body, { subtree: true, attributeFilter: ["open"] });

  // A pointer that only crosses a wedge on its way elsewhere has not hovered on it.
  let dwell;
  return (kind, target) => {
    if (kind !== "display_hover") return log(kind, { display, target });
    clearTimeout(dwell);
    if (target !== null) dwell = setTimeout(() => log(kind, { display, target }), HOVER_DWELL);
  };
}

function watchTyping() {
  const isText = (node) => node.matches?.("textarea, input[type=text]");
  let before = 0;
  document.addEventListener("paste", ({ target, clipboardData }) => {
    if (isText(target)) log("paste", { field: target.name || target.id, length: characters(clipboardData.getData("text")) });
  });
  document.addEventListener("beforeinput", ({ target }) => {
    if (isText(target)) before = characters(target.value);
  });
  document.addEventListener("input", ({ target, inputType = "", data, isComposing }) => {
    if (!isText(target) || /Paste|^history|^delete/.test(inputType)) return;
    // While composing, `data` is the whole phrase so far, however little of it is new.
    const length = Math.max(characters(target.value) - before, isComposing ? 0 : characters(data ?? ""));
    if (length >= LARGE_INSERT) log("insert", { field: target.name || target.id, length });
    before = characters(target.value);
  });
}

function watchAbsence() {
  let [hiddenAt, lostAt] = [null, null];
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) {
      hiddenAt = Date.now();
      flush();
    } else if (hiddenAt !== null) {
      // The wall clock, because performance.now() stands still while a device sleeps.
      log("tab_away", { seconds: Math.max(0, Math.round((Date.now() - hiddenAt) / 100) / 10) });
    }
  });
  connection.addEventListener("lost", () => (lostAt = performance.now()));
  connection.addEventListener("found", () => log("offline", { seconds: secondsSince(lostAt) }));
}

export function startSignals() {
  watchTyping();
  watchAbsence();
  // Someone who is typing a long answer must not look as if they had left.
  let hasTyped = false;
  document.addEventListener("input", () => (hasTyped = true));
  setInterval(() => {
    flush({ always: hasTyped });
    hasTyped = false;
  }, FLUSH_EVERY);
  addEventListener("pagehide", flushOnLeaving);
}
