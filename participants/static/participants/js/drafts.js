// What has been typed but not yet stored, kept in this browser under the participant's own address.

import { visit } from "./server.js";

const KEY = `studyplatform:${location.pathname}`;

// Browsers may refuse storage altogether. The study goes on without drafts then.
function read() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}

function write(kept) {
  try {
    if (kept) localStorage.setItem(KEY, JSON.stringify(kept));
    else localStorage.removeItem(KEY);
  } catch {
    return;
  }
}

export function draft(name) {
  const kept = read();
  return kept.visit === visit ? kept.drafts[name] : undefined;
}

/** Keeping `undefined` drops the draft. A tab left open on an earlier step must not wipe a later step's drafts. */
export function keep(name, value) {
  const kept = read();
  if (kept.visit > visit) return;
  write({ ...kept, visit, drafts: { ...(kept.visit === visit && kept.drafts), [name]: value } });
}

/** Reaching a step means that the ones before it are stored. */
export function dropEarlier() {
  const kept = read();
  if (kept.visit < visit) write({ ...kept, visit, drafts: {} });
}

export function dropAll() {
  write(null);
}

/** True the first time that it is asked about `name` in this study. */
export function firstTime(name) {
  const { seen = [], ...kept } = read();
  if (!seen.includes(name)) write({ ...kept, seen: [...seen, name] });
  return !seen.includes(name);
}
