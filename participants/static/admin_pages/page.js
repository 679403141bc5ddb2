// What any researcher's page can use: copy buttons, confirmations, and parts that refresh themselves.

const REFRESH_MS = 5000;

async function copy(button) {
  const code = button.parentElement.querySelector("code");
  getSelection().selectAllChildren(code);
  // The clipboard API is absent over plain HTTP, as in a pilot on a lab's network.
  if (navigator.clipboard) await navigator.clipboard.writeText(code.textContent);
  else document.execCommand("copy");
  button.firstChild.data = document.getElementById("announce").textContent = "Copied";
  setTimeout(() => (button.firstChild.data = "Copy"), 2000);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-copy]")) copy(target.closest("[data-copy]"));
  if (target.closest("[data-print]")) print();
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

async function fetchAgain(part) {
  const text = await fetch(location.href).then((response) => response.ok && response.text()).catch(() => null);
  return text && new DOMParser().parseFromString(text, "text/html").getElementById(part.id);
}

// A part with a form of choices is drawn again as soon as one changes.
document.addEventListener("change", async ({ target }) => {
  const part = target.closest("[data-follows-form]");
  if (!part) return;
  const query = `?${new URLSearchParams(new FormData(target.form))}`;
  history.replaceState(null, "", query);
  const fresh = await fetchAgain(part);
  if (query !== location.search) return;
  if (fresh) replace(document.getElementById(part.id), fresh);
  else location.reload();
});

async function refresh() {
  const part = document.querySelector("[data-refresh]");
  if (!part) return;
  if (!document.hidden && !document.querySelector("[data-hold]:checked")) {
    const fresh = await fetchAgain(part);
    if (fresh) replace(part, fresh);
    document.querySelector("[data-stale]")?.toggleAttribute("hidden", Boolean(fresh));
  }
  setTimeout(refresh, REFRESH_MS);
}

// Keeps the keyboard's place and each table's scroll.
function replace(part, fresh) {
  const stops = (root) => [...root.querySelectorAll("a, button, select, [tabindex]")];
  const before = stops(part).map((stop) => [stop === document.activeElement, stop.scrollLeft]);
  part.replaceWith(fresh);
  stops(fresh).forEach((stop, index) => {
    const [focused, left] = before[index] ?? [false, 0];
    stop.scrollLeft = left;
    if (focused) stop.focus({ preventScroll: true });
  });
}

setTimeout(refresh, REFRESH_MS);

const tab = document.querySelector(".tabs [aria-current]");
if (tab) tab.parentElement.scrollLeft = tab.offsetLeft - tab.parentElement.clientWidth / 2;
