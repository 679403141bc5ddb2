// The study file's editor: colours, problems at their lines as one types, and a draft that outlives a reload.

import { el, fill, setText } from "../participants/js/dom.js";
import { yamlMode } from "./yaml-mode.js";

const { CodeMirror } = globalThis;
const CHECK_AFTER_MS = 700;
const byId = (id) => document.getElementById(id);
const [form, status, list] = ["editor", "editor-status", "problems"].map(byId);
const { text, based_on: basedOn, csrfmiddlewaretoken: token } = form.elements;
const saved = "unsaved" in form.dataset ? null : { text: text.defaultValue, basedOn: basedOn.value };
const DRAFT = `study-draft/${form.dataset.draft}`;

CodeMirror.defineMode("yaml", yamlMode);
const editor = CodeMirror.fromTextArea(text, {
  mode: "yaml",
  theme: "study",
  lineNumbers: true,
  lineWrapping: true,
  // The browser's own search finds only the lines that are drawn.
  viewportMargin: 1000,
  screenReaderLabel: "Study file",
  extraKeys: {
    Tab: () => editor.execCommand(editor.somethingSelected() ? "indentMore" : "insertSoftTab"),
    "Shift-Tab": "indentLess",
    Esc: () => byId("save").focus(),
    "Ctrl-S": () => form.requestSubmit(),
    "Cmd-S": () => form.requestSubmit(),
  },
  tabSize: 2,
  // A no-break space looks like a space and is none to YAML.
  specialChars: new RegExp(`${CodeMirror.defaults.specialChars.source}|[\\u00a0\\u202f]`, "g"),
});
editor.getInputField().setAttribute("aria-describedby", "editor-keys");
editor.getScrollerElement().tabIndex = 0;
// A wrapped line goes on under its own indentation, which is what YAML is read by.
editor.on("renderLine", (_, line, node) => {
  const indent = `${line.text.match(/^ *(- )?/)[0].length}ch`;
  Object.assign(node.style, { textIndent: `-${indent}`, paddingLeft: `calc(${indent} + 0.75rem)` });
});
editor.refresh();

let widgets = [];
function showProblems(problems) {
  for (const widget of widgets) {
    editor.removeLineClass(widget.line, "background", "has-problem");
    widget.clear();
  }
  const indexOf = (line) => Math.min(line - 1, editor.lastLine());
  widgets = problems.map(([line, message]) => {
    editor.addLineClass(indexOf(line), "background", "has-problem");
    return editor.addLineWidget(indexOf(line), el("p", { class: "error" }, message));
  });
  const entry = ([line, message], index) =>
    el("li", {}, el("button", { type: "button", class: "link", onclick: () => goTo(widgets[index]) }, `Line ${line}`), `: ${message}`);
  fill(list, problems.map(entry));
}

function goTo(widget) {
  editor.focus();
  editor.setCursor(editor.getLineNumber(widget.line) ?? 0);
  editor.scrollIntoView(null, 120);
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Logging in again in another tab changes the token. */
function renewToken() {
  token.value = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? token.value;
}

async function check() {
  renewToken();
  const sent = editor.getValue();
  const body = new URLSearchParams({ text: sent, csrfmiddlewaretoken: token.value });
  const found = await fetch(form.dataset.check, { method: "POST", body }).then((answer) => answer.json()).catch(() => null);
  if (sent !== editor.getValue()) return;
  if (!found) return setText(status, "Could not check the file. If you were logged out, log in from another tab; your text stays here.");
  showProblems(found.problems);
  if (found.problems.length) return setText(status, counted(found.problems.length, "problem"));
  const weak = found.weak.length ? ` Weak readings on display: ${found.weak.join(", ")}.` : "";
  setText(status, `No problems: ${counted(found.cells, "cell")}, ${counted(found.steps, "step")}.${weak}`);
}

const isUnsaved = () => editor.getValue() !== saved?.text;

function keepDraft() {
  byId("unsaved").hidden = !isUnsaved();
  if (isUnsaved()) sessionStorage.setItem(DRAFT, JSON.stringify({ text: editor.getValue(), basedOn: basedOn.value }));
  else sessionStorage.removeItem(DRAFT);
}

function load(version) {
  basedOn.value = version.basedOn;
  editor.setValue(version.text);
  byId("restored").hidden = version === saved;
}

let timer;
editor.on("changes", () => {
  clearTimeout(timer);
  timer = setTimeout(check, CHECK_AFTER_MS);
  keepDraft();
});

let isSaving = false;
form.addEventListener("submit", () => {
  renewToken();
  isSaving = true;
});
addEventListener("pageshow", () => (isSaving = false));
addEventListener("beforeunload", (event) => isUnsaved() && !isSaving && event.preventDefault());
byId("discard").addEventListener("click", () => load(saved));

const draft = JSON.parse(sessionStorage.getItem(DRAFT));
if (saved && draft && draft.text !== saved.text) load(draft);
keepDraft();
const refused = [...list.children].map((item) => [Number(item.dataset.line), item.lastChild.textContent]);
showProblems(refused);
if (refused.length) goTo(widgets[0]);
else check();
