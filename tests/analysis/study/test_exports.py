import io
import zipfile
from datetime import timedelta

import pandas as pd
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from rest_framework.authtoken.models import Token

from analysis.exports import bundle, jobs
from analysis.models import Demographics, Export, ExportPart
from analysis.results import report_for
from analysis.tables.dataset import Dataset
from analysis.tokens import new_token
from benchmarks.population import populate
from participants import erasure, versions
from participants.admin.frame import page_url
from participants.models import Identity, Study
from participants.position import locked
from tests.participants.studies import RATING, study_text

PLAN = """
between: {arm: [a, b]}
analysis:
  tests: [{name: trust, label: <b>Trust</b>, test: independent_t, outcome: trust, by: arm}]
  figures: [{name: trust, figure: raincloud, outcome: trust, by: arm}]
"""


@pytest.fixture
def study(make_study, client, owner):
    populate(study := make_study(study_text(RATING, PLAN)), 12, leaving=0)
    client.force_login(owner)
    return study


def body(response):
    assert response.status_code == 200
    return b"".join(response)


def log(study):
    return list(study.audit.order_by("pk").values_list("who", "action"))[2:]


def withdraw_first(study):
    with locked(pk=study.participants.first().pk) as participant:
        erasure.withdraw(participant)


def test_results_wait_for_each_researchers_own_logged_click(study, client, worker, viewer_of):
    url = page_url("results", study)
    assert "Look now" in client.get(url).text and "Welch" not in client.get(url).text and log(study) == []
    with worker():
        client.post(url)
    page = client.get(url).text
    assert "Welch" in page and "&lt;b&gt;Trust" in page and "opened once while the study was recruiting" in page
    assert body(client.get(url + "files/figures/trust.pdf")).startswith(b"%PDF")
    assert "results.tex" in zipfile.ZipFile(io.BytesIO(body(client.get(url + "files/study-report.zip")))).namelist()
    populate(study, 2, leaving=0)
    assert "2 more participants have completed" in client.get(url).text
    client.force_login(viewer_of(study))
    assert "Welch" not in client.get(url).text
    assert client.get(url + "files/report.html").status_code == 404
    assert client.get(page_url("export_file", study, Export.objects.get().pk)).status_code == 404
    versions.stop(study, None, Study.Status.CLOSED)
    client.post(url)
    assert log(study)[::2] == [("owner", "viewed results while recruiting"), ("viewer", "viewed results")]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"test": "contrast", "outcome": "trust", "by": "arm", "weights": "a = 1; b: −1", "first": "stale"}, None),
        ({"test": "anova", "outcome": "trust", "by": "arm", "where": "arm = a, b"}, None),
        ({"test": "independent_t", "outcome": "trust", "by": "arm"}, "has this test already"),
        ({"test": "paired_t", "first": "trust"}, "needs “Second column”"),
        ({"test": "one_sample_t", "outcome": "trust", "against": "four"}, "against: Input should be a valid number"),
        ({"test": "one_sample_t", "outcome": "trust", "where": "arm"}, "as in condition = control"),
        ({"test": "one_sample_t", "outcome": "prolific_age"}, "not a column"),
    ],
)
def test_the_form_adds_a_test_or_says_why_not(study, client, fields, said):
    response = client.post(page_url("added_tests", study), fields)
    if said:
        assert (response.status_code, said in response.text, study.added_tests.count()) == (400, True, 0)
        return
    planned, added = report_for(study).analysis.results
    assert (added.planned, added.n, added.p) == (False, 12, pytest.approx(planned.p, abs=0.02))
    client.post(page_url("remove_test", study, study.added_tests.get().pk))
    assert [action for _, action in log(study)] == ["added an exploratory test", "removed an exploratory test"]


def test_an_export_is_stored_in_parts_and_erased_by_a_withdrawal(study, client, worker, monkeypatch):
    monkeypatch.setattr(jobs, "PART_BYTES", 500)
    with worker():
        client.post(page_url("export", study), {"table": "participants", "format": "csv"})
    file = page_url("export_file", study, Export.objects.get().pk)
    assert ExportPart.objects.count() > 2 and len(pd.read_csv(io.BytesIO(body(client.get(file))))) == 12
    withdraw_first(study)
    assert not ExportPart.objects.exists()
    assert "A participant withdrew." in client.get(file, follow=True).text


def test_a_withdrawal_during_a_build_starts_it_again(study, owner, worker, monkeypatch):
    build = bundle.build

    def interrupted(*arguments):
        files = build(*arguments)
        withdraw_first(study)
        return files

    monkeypatch.setattr(bundle, "build", interrupted)
    with worker():
        export = jobs.request_export(study, owner, "answers", "jsonl")
    assert b"".join(jobs.content_of(export, "study-answers.jsonl")).count(b"\n") == 11


def test_the_end_of_retention_erases_exports(study, owner, worker):
    with worker():
        jobs.request_export(study, owner, "all", "xlsx")
    assert ExportPart.objects.exists()
    Study.objects.update(status=Study.Status.CLOSED, closed_at=timezone.now() - timedelta(days=181))
    erasure.forget_platform_ids()
    assert not ExportPart.objects.exists()


def test_the_sweep_makes_up_for_lost_tasks_and_dead_workers(study, owner, monkeypatch):
    lost, dead, old, *_ = (
        jobs.request_export(study, owner, t, "csv") for t in ("pins", "steps", "shown", "events", "all")
    )
    assert jobs.request_export(study, owner, "pins", "csv") == lost
    with pytest.raises(ValueError, match="5 exports under way"):
        jobs.request_export(study, owner, "answers", "csv")
    Export.objects.filter(pk=dead.pk).update(status="running", updated_at=timezone.now() - timedelta(minutes=11))
    Export.objects.filter(pk=old.pk).update(created_at=timezone.now() - timedelta(days=8))
    monkeypatch.setattr(jobs, "dispatch", jobs.build)
    jobs.sweep()
    states = dict(Export.objects.values_list("table", "status"))
    assert states == {"pins": "done", "steps": "failed", "events": "done", "all": "done"}


def test_platform_ids_are_for_owners_and_logged(study, client, viewer_of):
    table = pd.read_csv(io.BytesIO(body(client.post(page_url("platform_ids", study)))), dtype=str)
    assert set(zip(table["participant"], table["platform_id"], strict=True)) == set(
        Identity.objects.values_list("participant__uid", "platform_id")
    )
    client.force_login(viewer_of(study))
    assert client.post(page_url("platform_ids", study)).status_code == 404
    assert client.post(page_url("export", study), {"table": "platform_ids", "format": "csv"}).status_code == 303
    assert log(study) == [("owner", "downloaded platform ids")] and not Export.objects.exists()


def test_the_api_exports_for_a_token_until_it_is_revoked(study, client, worker, django_user_model):
    token = client.post("/admin/api/").context["made"]
    api, exports = Client(headers={"Authorization": f"Token {token}"}), "/api/studies/study/exports/"
    assert not Token.objects.filter(key=token).exists() and token not in client.get("/admin/api/").text
    assert api.get("/api/studies/").json()[0] | {"title": ""} == {
        **{"name": "study", "title": "", "status": "open", "arrived": 12, "completed": 12}
    }
    queued = api.post(exports, {"table": "steps"}, "application/json")
    assert (queued.status_code, api.get(queued.json()["url"] + "file").status_code) == (202, 409)
    with worker():
        asked = api.post(exports, {"table": "answers"}, "application/json").json()
    file = api.get(api.get(asked["url"]).json()["file"], headers={"Accept": "text/csv"})
    assert len(pd.read_csv(io.BytesIO(body(file)))) == 12
    for wrong in {"tabel": "answers"}, {"table": "answers", "format": "zip"}, {"pack": "none"}, []:
        assert api.post(exports, wrong, "application/json").status_code == 400
    assert "/api/studies/{study_name}/exports/" in api.get("/api/openapi.json").json()["paths"]
    stranger = {"Authorization": f"Token {new_token(django_user_model.objects.create_user('x', is_staff=True))}"}
    assert [Client().get(url, headers=stranger).status_code for url in (exports, asked["url"])] == [404, 404]
    assert client.get(exports).status_code == 401
    client.post("/admin/api/", {"revoke": ""})
    assert api.get(exports).status_code == 401


def test_demographics_are_joined_by_id_and_follow_revocation_and_withdrawal(study, client, owner, worker):
    one, two, three = Identity.objects.order_by("participant")[:3]

    def upload(*lines):
        text = "\n".join(["Submission id;Participant id;Status;Time taken;Age;Sex", *lines])
        file = SimpleUploadedFile("prolific.csv", text.encode())
        return client.post(page_url("demographics", study), {"file": file}, follow=True).text

    said = upload(
        f"{one.session_id};{one.platform_id.upper()};APPROVED;100;31,0;Female",
        f"{'e' * 24};{one.platform_id};RETURNED;9;CONSENT_REVOKED;CONSENT_REVOKED",
        f"{two.session_id};{two.platform_id};APPROVED;100;45;Male",
        f"{three.session_id};{three.platform_id};APPROVED;100;DATA_EXPIRED;Male",
        f"{'f' * 24};{'f' * 24};RETURNED;5;20;Male",
    )
    assert "3 of 12 participants. 1 in the file never arrived" in said
    wide = Dataset(study).wide
    assert [column.name for column in wide.columns if "prolific" in column.name] == ["prolific_age", "prolific_sex"]
    assert [row[-2:] for row in wide.rows[:4]] == [(31, "Female"), (45, "Male"), (None, "Male"), (None, None)]
    assert "38.00" in report_for(study).html()
    with worker():
        jobs.request_export(study, owner, "participants", "csv")
    upload(f"{two.session_id};{two.platform_id};RETURNED;100;CONSENT_REVOKED;CONSENT_REVOKED")
    assert Dataset(study).wide.rows[1][-2:] == (None, None) and not ExportPart.objects.exists()
    withdraw_first(study)
    assert not Demographics.objects.filter(participant=one.participant_id).exists()
    assert "another study" in upload(f"{'f' * 24};{'f' * 24};APPROVED;5;20;Male")
