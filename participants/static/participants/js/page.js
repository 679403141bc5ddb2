// Loaded on every page. Forms work without it; it adds drafts, sliders, counters and patience with a bad connection.

import { isEnabled } from "./dom.js";
import { dropAll, dropEarlier } from "./drafts.js";
import { enhanceFields, keepDrafts } from "./fields.js";
import { connection, setLost, visit } from "./server.js";
import { flush, log, startSignals } from "./signals.js";

/** Submit only once the server is known to be there, so that a lost connection never replaces the page with an error. */
function submitPatiently(form) {
  let phase = "open";
  form.addEventListener("submit", async (event) => {
    if (phase === "cleared") {
      phase = "waiting";
      // If the participant stops the page from loading, they must be able to try again.
      setTimeout(() => (phase = "open"), 5000);
      return event.submitter?.removeAttribute("aria-busy");
    }
    const wasRefused = event.defaultPrevented;
    event.preventDefault();
    if (wasRefused || phase === "waiting" || (event.submitter && !isEnabled(event.submitter))) return;
    phase = "waiting";
    event.submitter?.setAttribute("aria-busy", "true");
    await flush({ always: true });
    phase = "cleared";
    form.requestSubmit(event.submitter);
  });
}

function showConnection() {
  const banner = document.getElementById("connection");
  connection.addEventListener("lost", () => (banner.textContent = banner.dataset.lost));
  connection.addEventListener("found", () => (banner.textContent = ""));
  addEventListener("offline", () => setLost(true));
  addEventListener("online", () => flush({ always: true }));
}

function enhanceHelp() {
  const dialog = document.getElementById("help");
  document.getElementById("open-help")?.addEventListener("click", (event) => {
    event.preventDefault();
    dialog.showModal();
    log("help_open");
  });
}

function enhanceCopying() {
  for (const button of navigator.clipboard ? document.querySelectorAll("[data-copy]") : []) {
    button.hidden = false;
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(button.dataset.copy);
      button.textContent = button.dataset.copied;
    });
  }
}

const form = document.getElementById("step");
if (document.querySelector("[data-drop-drafts]")) dropAll();
if (visit >= 0) {
  dropEarlier();
  startSignals();
  showConnection();
  document.querySelectorAll("form[method=post]").forEach(submitPatiently);
}
if (form?.hasAttribute("data-drafts")) keepDrafts(form);
enhanceFields();
enhanceHelp();
enhanceCopying();
document.querySelector(".error-summary")?.focus();
// The back button can bring a finished step back from memory; the server knows where the participant really is.
addEventListener("pageshow", (event) => event.persisted && location.reload());
