import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from participants import versions
from participants.admin.frame import page_url
from participants.models import Study
from participants.packs import register_pack
from tests.fakes import save_fake_pack
from tests.participants.studies import RATING, study_text

NEW = reverse("studies:new")
TEXT = study_text(RATING, "pack: fake")
MISSPELT = TEXT.replace("likert", "likret")


def in_editor(page):
    """The text as a browser would read it, and the version that a save would build on."""
    form = BeautifulSoup(page.text, "html.parser").find(id="editor")
    return form.textarea.text.removeprefix("\n"), int(form.find(attrs={"name": "based_on"})["value"])


def as_file(content):
    return {"file": SimpleUploadedFile("mine.yaml", content)}


@pytest.mark.parametrize("bundled", versions.bundled_studies())
def test_a_bundled_study_is_copied_under_a_new_name(as_owner, bundled, tmp_path):
    register_pack(save_fake_pack(tmp_path, "smollm2-360m"))
    page = as_owner.post(NEW, {"bundled": bundled, "name": " My Study "}, follow=True)
    original = versions.read_study_file(bundled)[0]
    assert in_editor(page) == (original.replace(f"\nname: {bundled}\n", "\nname: my-study\n"), 1)
    assert page.context["study"].status == "draft"


@pytest.mark.parametrize(("name", "reason"), [("study", "is taken"), ("é/x", "letters a to z"), ("", "required")])
def test_a_bad_name_is_sent_back(as_owner, make_study, name, reason):
    make_study(TEXT)
    page = as_owner.post(NEW, {"bundled": "talktuner", "name": name})
    assert (page.status_code, reason in page.text, Study.objects.count()) == (400, True, 1)
    assert 'value="talktuner" checked' in page.text


def test_a_file_saved_on_windows_is_the_same_study(as_owner):
    as_owner.post(NEW, as_file(TEXT.replace("\n", "\r\n").encode("utf-8-sig")))
    assert Study.objects.get().latest_version.source == TEXT


def test_a_file_with_a_problem_opens_in_the_editor_and_can_be_put_right(as_owner):
    page = as_owner.post(NEW, as_file(MISSPELT.encode()))
    assert (in_editor(page), Study.objects.count()) == ((MISSPELT, 0), 0)
    assert page.context["problems"] == [(6, 'unknown type "likret"; did you mean "likert"?')]
    assert as_owner.post(NEW, {"text": TEXT})["Location"] == "/admin/studies/study/editor/"


def test_a_new_study_never_becomes_a_version_of_an_old_one(as_owner, make_study):
    study = make_study(TEXT)
    page = as_owner.post(NEW, as_file(f"{TEXT}help: Other.".encode()))
    assert page.context["problems"] == [(1, 'the name "study" is taken; choose another')]
    assert study.versions.count() == 1


@pytest.mark.parametrize(
    ("content", "reason"), [(TEXT.encode("utf-16"), "not UTF-8"), (b"#" * 200_001, "200 kB"), (b"", "key: value")]
)
def test_an_unreadable_file_is_refused_with_the_cause(as_owner, make_study, content, reason):
    study = make_study(TEXT)
    assert reason in as_owner.post(NEW, as_file(content)).text
    page = as_owner.post(page_url("editor", study), as_file(content) | {"based_on": 1}, follow=True)
    assert (reason in page.text, in_editor(page)) == (True, (TEXT, 1))


@pytest.mark.parametrize(
    "typed", [f"\n{MISSPELT}# </textarea><script>&amp;", TEXT.replace("name: study", "name: other"), f"{TEXT}\tx"]
)
def test_a_refused_edit_comes_back_as_typed(as_owner, make_study, typed):
    study = make_study(TEXT)
    page = as_owner.post(page_url("editor", study), {"text": typed, "based_on": 1})
    assert (page.status_code, in_editor(page), study.versions.count()) == (400, (typed, 1), 1)


def test_a_concurrent_edit_loses_neither_text(as_owner, make_study):
    study = make_study(TEXT)
    editor, mine, theirs = page_url("editor", study), f"{TEXT}help: Mine.\n", f"{TEXT}debrief: Theirs.\n"
    as_owner.post(editor, {"text": theirs, "based_on": 1})
    page = as_owner.post(editor, {"text": mine, "based_on": 1})
    assert (page.status_code, in_editor(page)) == (409, (mine, 2))
    assert "<ins>+debrief: Theirs.</ins>" in page.text
    for _ in range(2):
        assert as_owner.post(editor, {"text": mine.replace("\n", "\r\n"), "based_on": 2}).status_code == 303
    assert [version.source for version in study.versions.order_by("number")] == [TEXT, theirs, mine]
    assert as_owner.get(editor).context["study"].live_version.number == 1


def test_checking_stores_nothing_and_names_weak_readings(as_owner, tmp_path):
    register_pack(save_fake_pack(tmp_path, "poor", at_chance=["toxicity"]))
    text = study_text("- {type: design, display: sunburst}", "pack: poor\nbetween: {arm: [a, b]}")
    found = as_owner.post(reverse("studies:check_file"), {"text": text}).json()
    assert found == {"problems": [], "cells": 2, "steps": 2, "weak": ["toxicity"]}
    assert as_owner.post(reverse("studies:check_file"), {"text": MISSPELT}).json()["problems"][0][0] == 6
    assert not Study.objects.exists()
