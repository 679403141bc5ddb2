// The server's state of a design or chat step, kept fresh. The browser shows it and decides nothing.

import { readJson } from "./dom.js";
import { freshKey, postOptions, request, visit } from "./server.js";

const POLL_EVERY = 15_000;

export const config = readJson("config");
export let state = readJson("state");
/** When `state` arrived, on the clock that the participant cannot set. */
export let receivedAt = performance.now();

const listeners = [];
const streams = new Map();
const streamListeners = [];
let queue = Promise.resolve();
let isRefreshQueued = false;

export function onState(listener) {
  listeners.push(listener);
  listener(state);
}

/** `listener(turn, kind, data)` hears each "reset", "text" and "html" of a reply being written. */
export function onStream(listener) {
  streamListeners.push(listener);
}

// One request at a time, so that an old state can never arrive after a newer one.
function inTurn(job) {
  queue = queue.then(job, job);
  return queue;
}

function receive({ status, body }) {
  if (status === 200 && body) {
    [state, receivedAt] = [body, performance.now()];
    listeners.forEach((listener) => listener(state));
    followPending();
    return null;
  }
  // The step has moved on, or this browser is no longer known. The page itself says which.
  if ([401, 403, 404, 409].includes(status)) location.reload();
  return body?.error ?? config.words.action_failed;
}

/** Resolves to null once the action is stored, or to the words that say why it was refused. */
export async function act(action, data = {}, key = freshKey()) {
  const error = await inTurn(async () => receive(await request(action, postOptions({ key, ...data }))));
  if (error) refresh();
  return error;
}

export function refresh() {
  if (isRefreshQueued) return;
  isRefreshQueued = true;
  inTurn(async () => {
    isRefreshQueued = false;
    receive(await request(`state?visit=${visit}`));
  });
}

function followPending() {
  for (const [turn, source] of streams) {
    if (state.pending.includes(turn)) continue;
    source.close();
    streams.delete(turn);
  }
  for (const turn of state.pending.filter((one) => !streams.has(one))) streams.set(turn, follow(turn));
}

function follow(turn) {
  const source = new EventSource(`stream/${turn}`);
  for (const kind of ["reset", "text", "html"]) {
    source.addEventListener(kind, ({ data }) => streamListeners.forEach((listener) => listener(turn, kind, JSON.parse(data))));
  }
  function end(delay) {
    source.close();
    streams.delete(turn);
    setTimeout(refresh, delay);
  }
  source.addEventListener("done", () => end(0));
  // A browser gives up for good on a proxy's 502, so reconnecting is left to the next state instead.
  source.addEventListener("error", () => end(1000));
  return source;
}

export function start() {
  followPending();
  setInterval(refresh, POLL_EVERY);
  addEventListener("online", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}
