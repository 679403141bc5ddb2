"""From a finished study to its report and files, with the general worker running."""

import zipfile

from playwright.sync_api import expect

from analysis.tasks import build_export
from benchmarks.population import populate
from modelserver.broker import celery_app, worker_thread
from participants.admin.frame import page_url
from studyplatform.celery import EXPORT_QUEUE


def test_a_researcher_adds_a_test_reads_the_results_and_exports(arrive, make_study, owner, client, site):
    populate(study := make_study("starter"), 12, turns=3)
    client.force_login(owner)
    researcher = arrive("/admin/", viewport={"width": 360, "height": 740})
    page = researcher.page
    page.context.add_cookies([{"name": "sessionid", "value": client.cookies["sessionid"].value, "url": site.url}])
    page.goto(site.url + page_url("results", study))
    researcher.go_on("Add an exploratory test", "link")
    page.get_by_label("Test", exact=True).select_option("paired_t")
    expect(page.get_by_label("Outcome")).to_be_hidden()
    page.get_by_label("First column").fill("trust")
    page.get_by_label("Second column").fill("reuse")
    researcher.go_on("Add the test")
    researcher.audit()
    researcher.go_on("Back to the results", "link")
    researcher.go_on("Look now, and log it")
    expect(page.get_by_text("Waiting for the general worker")).to_be_visible()

    app = celery_app(EXPORT_QUEUE, "")
    app.task(name=build_export.name, shared=False)(build_export.run)
    with worker_thread(app, [EXPORT_QUEUE], 1):
        expect(page.get_by_role("heading", name="Exploratory tests", exact=True)).to_be_visible(timeout=90_000)
        page.wait_for_load_state()
        assert page.locator("figure img").evaluate_all("all => all.map(one => one.naturalWidth > 0)") == [True, True]
        researcher.audit()
        researcher.go_on("Export", "link")
        with page.expect_download(timeout=90_000) as download:
            researcher.button("Export the zip").click()
        assert "csv/messages.csv" in zipfile.ZipFile(download.value.path()).namelist()
        researcher.audit()

    page.goto(site.url + "/admin/api/reference/")
    expect(page.get_by_text("Ask for an export")).to_be_visible()
    researcher.audit()
    researcher.button("Authorize").click()
    expect(page.get_by_text("Available authorizations")).to_be_visible()
