// Follows exports as they are built, fits the form to the chosen test, and draws the API's reference.

const POLL_MS = 700;
const READY = "export-ready";

async function follow(job) {
  const response = await fetch(job.dataset.job).catch(() => null);
  if (response?.status === 404 || response?.redirected) return location.reload();
  const state = response?.ok ? await response.json() : null;
  if (state && !state.pending) {
    if (job.dataset.download) sessionStorage.setItem(READY, job.dataset.download);
    return location.reload();
  }
  if (state) job.querySelector("progress").value = state.percent;
  const [status, words] = [job.querySelector("[role=status]"), state ? state.detail : "The server is not answering. Trying again."];
  if (words && status.textContent !== words) status.textContent = words;
  setTimeout(follow, POLL_MS, job);
}

for (const job of document.querySelectorAll("[data-job]")) setTimeout(follow, POLL_MS / 2, job);

const ready = document.getElementById(`file-${sessionStorage.getItem(READY)}`);
sessionStorage.removeItem(READY);
if (ready) addEventListener("load", () => ready.click());

const form = document.querySelector("[data-test-form]");
function fit() {
  for (const field of form.querySelectorAll("[data-tests]")) field.hidden = !field.dataset.tests.split(" ").includes(form.test.value);
}
if (form) {
  form.test.addEventListener("change", fit);
  fit();
}

// Swagger UI's own layout has a <main>, and the page has one already.
const withinPage = ({ React }) => ({
  components: {
    WithinPage: ({ getComponent }) => {
      const parts = ["SvgAssets", "errors", "AuthorizeBtnContainer", "operations"].map((name) => React.createElement(getComponent(name, true)));
      return React.createElement("div", { className: "swagger-ui" }, ...parts);
    },
  },
});
const reference = document.querySelector("[data-openapi]");
if (reference) window.SwaggerUIBundle({ url: reference.dataset.openapi, domNode: reference, plugins: [withinPage], layout: "WithinPage" });
