// Requests to the participant's own page. Every POST carries a key, so sending it again can never store it twice.

const PATIENCE = 20_000;
const field = (name) => document.querySelector(`input[name="${name}"]`)?.value;
export const visit = Number(field("visit"));

/** Fires "lost" and "found" as the server goes out of reach and comes back. */
export const connection = new EventTarget();
let isLost = false;

export function setLost(lost) {
  if (lost === isLost) return;
  isLost = lost;
  connection.dispatchEvent(new Event(lost ? "lost" : "found"));
}

// `crypto.randomUUID` exists only on HTTPS, and a pilot on a lab's network may not have that.
export function freshKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function postOptions(body) {
  return {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": field("csrfmiddlewaretoken") },
    body: JSON.stringify({ visit, ...body }),
  };
}

/** Ask until the server gives an answer of its own. Resolves to `{status, body}`; the body is null unless it is JSON. */
export async function request(path, options = {}) {
  for (let failures = 0; ; failures += 1) {
    const answer = await attempt(path, options).catch(() => null);
    if (answer && answer.status < 500) {
      setLost(false);
      return answer;
    }
    if (failures || !navigator.onLine) setLost(true);
    await pause(Math.min(500 * 2 ** failures, 4000) * (0.75 + Math.random() / 2));
  }
}

async function attempt(path, options) {
  const response = await fetch(path, { ...options, cache: "no-store", signal: AbortSignal.timeout?.(PATIENCE) });
  const isJson = response.headers.get("Content-Type")?.includes("json") && response.status !== 204;
  return { status: response.status, body: isJson ? await response.json() : null };
}

/** Resolves after a time, or as soon as the browser is back online. */
export function pause(milliseconds) {
  return new Promise((resolve) => {
    const end = () => {
      removeEventListener("online", end);
      resolve();
    };
    addEventListener("online", end);
    setTimeout(end, milliseconds);
  });
}
