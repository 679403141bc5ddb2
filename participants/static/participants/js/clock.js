// Counts down from the server's last word, and asks the server again whenever a count runs out.

import { format, minutesAndSeconds, setText } from "./dom.js";
import { config, onState, receivedAt, refresh, state } from "./step.js";

const LAST_MINUTE = 60;

/** Whole seconds of `state.clock.left` or `.wait` that remain now. */
export function remaining(name) {
  const then = state.clock[name];
  return then == null ? null : Math.max(0, Math.ceil(then - (performance.now() - receivedAt) / 1000));
}

export function showClock(onTick) {
  const clock = document.getElementById("clock");
  let askedAbout = null;
  let announced = null;

  function tick() {
    const left = remaining("left");
    clock.hidden = left === null;
    if (left !== null) {
      setText(clock, left ? format(config.words.clock_left, { time: minutesAndSeconds(left) }) : config.words.clock_over);
      clock.classList.toggle("is-ending", left <= LAST_MINUTE);
      const warning = left ? config.words.clock_last_minute : config.words.chat_time_up;
      if (left <= LAST_MINUTE && warning !== announced) setText(document.getElementById("announcer"), (announced = warning));
    }
    if (askedAbout !== state && ["left", "wait"].some((name) => state.clock[name] > 0 && !remaining(name))) {
      askedAbout = state;
      refresh();
    }
    onTick();
  }

  onState(tick);
  setInterval(tick, 250);
}
