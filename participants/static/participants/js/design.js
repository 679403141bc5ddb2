// The design step: write a prompt, check it if the study asks for that, and go on.

import { reducedMotion } from "./dom.js";
import { showDisplays } from "./panel.js";
import { promptEditor } from "./prompt.js";
import { config, onState, start, state } from "./step.js";

const [form, box, next, failure, displays] = ["step", "text", "continue", "failure", "displays"].map((id) => document.getElementById(id));

await showDisplays();
const editor = promptEditor(() => {
  // In one column the result is below the fold, where it would be missed.
  if (displays?.getBoundingClientRect().top > innerHeight / 2) {
    displays.scrollIntoView({ behavior: reducedMotion.matches ? "auto" : "smooth" });
  }
});
const isReady = () => (config.check ? editor.isCurrent() && state.can.continue : !state.pending.length);

function paint() {
  // With no checks left, only the text that was last checked can go on, so it must not be edited away.
  if (config.check && !state.can.revise && !state.pending.length && !box.readOnly) {
    [box.value, box.readOnly] = [state.prompt.text, true];
    box.dispatchEvent(new Event("input"));
    editor.showError(config.words.error_limit);
  }
  next.classList.toggle("is-secondary", !isReady());
  document.getElementById("check")?.classList.toggle("is-secondary", isReady());
  failure.hidden = !(state.failed && state.can.leave);
}

// Capturing, so that this refusal comes before the page's own handling of the form.
form.addEventListener(
  "submit",
  (event) => {
    if (isReady()) return;
    event.preventDefault();
    const isWaiting = (editor.isCurrent() || !config.check) && state.prompt.status === "pending";
    editor.showError(isWaiting ? config.words.check_pending : config.words.error_check_needed);
    document.getElementById("check").focus();
  },
  { capture: true },
);
box.addEventListener("input", paint);
onState(paint);
start();
