"""Starting a study, and editing its file. Whatever goes wrong, the page comes back with the text that was sent."""

import difflib
import re
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from participants import versions
from participants.admin.frame import OWNER, go_to, render_study, site_page, study_page
from participants.models import Study, Version
from participants.protocol.base import StudyFileError
from participants.protocol.loader import MAX_BYTES, read_text, read_tree

MAX_COMPARED_LINES = 3000


class StartForm(forms.Form):
    name = forms.CharField(max_length=50)
    bundled = forms.ChoiceField(choices=lambda: [(name, name) for name in versions.bundled_studies()])

    def clean_name(self) -> str:
        name = "-".join(self.cleaned_data["name"].lower().split())
        if not re.fullmatch(r"[a-z0-9][a-z0-9-]*", name):
            raise forms.ValidationError("Use only the letters a to z, digits and hyphens, and begin without a hyphen.")
        if Study.objects.filter(name=name).exists():
            raise forms.ValidationError("That name is taken. Choose another.")
        return name


@site_page("new/", "new", "GET POST")
def new_study(request: HttpRequest) -> HttpResponse:
    """A file with problems opens in an editor, and becomes a study once they are put right."""
    form, text = StartForm(request.POST if "bundled" in request.POST else None), ""
    if request.method == "GET" or (form.is_bound and not form.is_valid()):
        return _start_page(request, form, 400 if form.is_bound else 200)
    try:
        text = _bundled_text(**form.cleaned_data) if form.is_bound else _sent_text(request)
        version = versions.save_study(text, request.user, based_on=0)
    except StudyFileError as error:
        if not text:
            messages.error(request, str(error))
            return _start_page(request, form, 400)
        context = {"text": text, "based_on": 0, "problems": error.problems}
        return render(request, "admin/studies/new_editor.html", context, status=400)
    messages.success(request, "The study is saved as a draft. Edit it here, then preview and launch it.")
    return go_to("editor", version.study)


def _start_page(request: HttpRequest, form: StartForm, status: int) -> HttpResponse:
    texts = {name: path.read_text(encoding="utf-8") for name, path in versions.bundled_studies().items()}
    bundled = [
        {"name": name, "title": read_tree(text)["title"], "blurb": _opening_comment(text)}
        for name, text in sorted(texts.items(), key=lambda entry: len(entry[1]))
    ]
    return render(request, "admin/studies/new.html", {"form": form, "bundled": bundled}, status=status)


def _opening_comment(text: str) -> str:
    """As far as the first line that ends a sentence."""
    found = re.match(r"(#.*\n)*?#.*\.\n", text)
    return re.sub(r"(?m)^#", "", found[0]).strip() if found else ""


def _bundled_text(name: str, bundled: str) -> str:
    text = versions.bundled_studies()[bundled].read_text(encoding="utf-8")
    return re.sub(r"(?m)^name: .*$", f"name: {name}", text, count=1)


def _sent_text(request: HttpRequest) -> str:
    if file := request.FILES.get("file"):
        return read_text(file.read(MAX_BYTES + 1), str(file.name))
    return request.POST.get("text", "")


@study_page("editor/", "editor", OWNER, "GET POST", tab=(20, "Editor"))
def editor(request: HttpRequest, study: Study) -> HttpResponse:
    latest = study.latest_version
    if request.method == "GET":
        return _editor_page(request, study, latest.source, latest.number)
    sent = request.POST.get("based_on", "")
    based_on, text = int(sent) if re.fullmatch(r"[1-9][0-9]{0,8}", sent) else -1, ""
    try:
        text = _sent_text(request)
        version = versions.save_study(text, request.user, study, based_on=based_on)
    except StudyFileError as error:
        if request.FILES and not text:
            messages.error(request, str(error))
            return go_to("editor", study)
        return _editor_page(request, study, text, based_on, 400, problems=error.problems)
    except versions.SavedMeanwhile as conflict:
        changes = _changes(study.versions.filter(number=based_on).first(), conflict.latest)
        return _editor_page(request, study, text, conflict.latest.number, 409, rival=conflict.latest, changes=changes)
    saved = f"Saved as {version}. Nobody gets it until you launch it."
    messages.success(request, f"Nothing has changed since {version}." if version == latest else saved)
    return go_to("editor", study)


def _editor_page(
    request: HttpRequest, study: Study, text: str, based_on: int, status: int = 200, **more: Any
) -> HttpResponse:
    context = {"text": text, "based_on": based_on, "latest": study.latest_version, **more}
    return render_study(request, study, "admin/studies/editor.html", context, status)


def _changes(old: Version | None, new: Version) -> list[str]:
    """The lines of a diff, or none where it would take too long."""
    before, after = old.source.split("\n") if old else [], new.source.split("\n")
    if not before or max(len(before), len(after)) > MAX_COMPARED_LINES:
        return []
    lines = list(difflib.unified_diff(before, after, n=1, lineterm=""))[2:]
    return [re.sub(r"^@@ \S+ \+(\d+).*", r"Line \1", line) for line in lines]


@site_page("check-file", "check_file", "POST")
def check_file(request: HttpRequest) -> HttpResponse:
    """What the editor asks as one types. No study is read or stored."""
    try:
        protocol, _ = versions.check_study(_sent_text(request))
    except StudyFileError as error:
        return JsonResponse({"problems": error.problems})
    return JsonResponse(
        {
            "problems": [],
            "cells": len(protocol.design.cells),
            "steps": len(protocol.outline.slots),
            "weak": [one.name for one in versions.displayed(protocol) if one.validity.weak],
        }
    )
