// Loaded on every page. Forms work without it; it adds drafts, sliders, counters and patience with a bad connection.

import { format, isEnabled, minutesAndSeconds, setEnabled, setText } from "./dom.js";
import { dropAll, dropEarlier } from "./drafts.js";
import { enhanceFields, keepDrafts } from "./fields.js";
import { connection, pause, setLost, visit } from "./server.js";
import { flush, log, startSignals } from "./signals.js";

const INSIST_AFTER = 10_000;

/** Submit only once the server is known to be there, so that a lost connection never replaces the page with an error. */
function submitPatiently(form) {
  let [pressedAt, isCleared] = [null, false];
  form.addEventListener("submit", async (event) => {
    const { submitter, defaultPrevented } = event;
    // Pressing again after a long wait goes ahead regardless: the check must never be what holds someone up.
    const insists = pressedAt !== null && performance.now() - pressedAt > INSIST_AFTER && navigator.onLine;
    if (isCleared || insists) return;
    event.preventDefault();
    if (defaultPrevented || pressedAt !== null || !isEnabled(submitter)) return;
    pressedAt = performance.now();
    submitter.setAttribute("aria-busy", "true");
    await flush({ always: true });
    isCleared = true;
    form.requestSubmit(submitter);
    [pressedAt, isCleared] = [null, false];
    submitter.removeAttribute("aria-busy");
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

/** Count down a page's minimum reading time. The server holds the real clock. */
function countDown(note) {
  const end = performance.now() + note.dataset.seconds * 1000;
  const timer = setInterval(tick, 250);
  function tick() {
    const left = Math.max(0, Math.ceil((end - performance.now()) / 1000));
    setText(note, left ? format(note.dataset.words, { time: minutesAndSeconds(left) }) : "");
    setEnabled(document.getElementById("continue"), !left);
    if (!left) clearInterval(timer);
  }
  tick();
}

/** Ask for the waiting room again in the background, since a reload would start a screen reader from the top. */
async function waitInLine(place) {
  await pause(place.dataset.seconds * 1000);
  const answer = await fetch(location.href, { cache: "no-store" }).catch(() => null);
  if (answer && answer.status < 500) {
    const html = await answer.text().catch(() => "");
    const fresh = new DOMParser().parseFromString(html, "text/html");
    const next = fresh.getElementById("place");
    if (!next || (fresh.getElementById("give-up") && !document.getElementById("give-up"))) return location.reload();
    setText(place, next.textContent);
  }
  waitInLine(place);
}

// An iPad tells the server that it is a Mac. No Mac has a touch screen.
if (navigator.userAgent.includes("Macintosh") && navigator.maxTouchPoints > 1) document.getElementById("tablet")?.submit();

const form = document.getElementById("step");
if (document.querySelector("[data-drop-drafts]")) dropAll();
if (visit >= 0) {
  dropEarlier();
  startSignals();
  showConnection();
  document.querySelectorAll("form[method=post]").forEach(submitPatiently);
}
if (form?.hasAttribute("data-drafts")) keepDrafts(form);
document.querySelectorAll("#wait").forEach(countDown);
document.querySelectorAll("#place").forEach(waitInLine);
enhanceFields();
enhanceHelp();
enhanceCopying();
document.querySelector(".error-summary")?.focus();
// The back button can bring a finished step back from memory; the server knows where the participant really is.
addEventListener("pageshow", (event) => event.persisted && location.reload());
