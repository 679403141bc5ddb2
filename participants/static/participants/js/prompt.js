// The box in which a participant writes or revises the system prompt, and has it checked.

import { isEnabled, setEnabled, setText } from "./dom.js";
import { draft, keep } from "./drafts.js";
import { explainOnce } from "./panel.js";
import { act, config, onState, state } from "./step.js";

const { words } = config;
const plain = (text) => text.replace(/\r\n?/g, "\n").trim();

/** Returns `{isCurrent(), showError(text), paint()}`. `onStored` runs when the server has taken a prompt. */
export function promptEditor(onStored = () => {}) {
  const [box, button, note, problem] = ["text", "check", "check-note", "text-error"].map((id) => document.getElementById(id));
  let isSending = false;
  box.value = draft("prompt") ?? box.value;
  box.dispatchEvent(new Event("input"));

  const isCurrent = () => plain(box.value) === plain(state.prompt?.text ?? "") && Boolean(state.prompt);

  function showError(text) {
    setText(problem, text ?? "");
    box.setAttribute("aria-invalid", String(Boolean(text)));
  }

  function paint() {
    if (!button) return;
    const status = state.prompt?.checked ? (isCurrent() ? state.prompt.status : "stale") : "";
    const isBusy = isSending || state.prompt?.status === "pending";
    setEnabled(button, !isBusy && status !== "done");
    button.setAttribute("aria-busy", String(isBusy));
    setText(note, status ? words[`check_${status}`] : "");
    note.dataset.status = status;
    // The displays describe the checked text, so they fade while the box holds another.
    document.getElementById("displays")?.classList.toggle("is-stale", status === "stale" && box.offsetParent !== null);
  }

  button?.addEventListener("click", async () => {
    if (!isEnabled(button)) return;
    const text = box.value;
    isSending = true;
    paint();
    const error = await act("prompt", { text });
    isSending = false;
    showError(error);
    paint();
    if (error) return box.focus();
    if (box.value === text) keep("prompt", undefined);
    onStored();
    explainOnce();
  });
  box.addEventListener("input", () => {
    keep("prompt", isCurrent() ? undefined : box.value);
    showError(null);
    paint();
  });
  onState(() => {
    if (problem.textContent === words.check_pending && state.prompt.status !== "pending") showError(null);
    paint();
  });

  return { isCurrent, showError, paint };
}
