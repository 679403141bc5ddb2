"""A study's first page, and the buttons that launch and stop it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header

from participants import counts, versions
from participants.admin.frame import OWNER, VIEWER, current_version, go_to, render_study, study_page
from participants.checklist import checklist
from participants.links import study_link
from participants.models import Study

ROWS_A_PAGE = 10


@study_page("", "overview", VIEWER, tab=(10, "Overview"))
def overview(request: HttpRequest, study: Study) -> HttpResponse:
    version, latest = current_version(study), study.latest_version
    totals = study.participants.aggregate(**counts.status_counts())
    saved = study.versions.select_related("pack").defer("source", "pack__manifest_json").order_by("-number")
    context = {
        "version": version,
        "latest": latest,
        "checklist": checklist(latest) if latest != study.live_version else None,
        "link": study_link(version),
        "totals": totals | {"left": totals["arrived"] - totals["unfinished"] - totals["completed"]},
        "cells": counts.cell_counts(version),
        "in_other_designs": counts.in_other_designs(version),
        "displayed": versions.displayed(latest.protocol),
        "versions": Paginator(saved, ROWS_A_PAGE).get_page(request.GET.get("versions")),
        "log": Paginator(study.audit.order_by("-pk"), ROWS_A_PAGE).get_page(request.GET.get("log")),
    }
    return render_study(request, study, "admin/studies/overview.html", context)


@study_page("versions/<int:number>/launch", "launch", OWNER, "POST")
def launch(request: HttpRequest, study: Study, number: int) -> HttpResponse:
    """The address names the version, so that one saved since the page was drawn is not launched unseen."""
    try:
        versions.launch(get_object_or_404(study.versions, number=number), request.user)
        messages.success(request, f"The study is open. New participants get version {number}.")
    except versions.LaunchError as error:
        messages.error(request, str(error))
    return go_to("overview", study)


@study_page("pause", "pause", OWNER, "POST")
def pause(request: HttpRequest, study: Study) -> HttpResponse:
    return _stop(request, study, Study.Status.PAUSED)


@study_page("close", "close", OWNER, "POST")
def close(request: HttpRequest, study: Study) -> HttpResponse:
    return _stop(request, study, Study.Status.CLOSED)


def _stop(request: HttpRequest, study: Study, status: Study.Status) -> HttpResponse:
    try:
        versions.stop(study, request.user, status)
        messages.success(request, f"The study is {status}. People who have begun can still finish.")
    except versions.LaunchError as error:
        messages.error(request, str(error))
    return go_to("overview", study)


@study_page("delete", "delete_draft", OWNER, "POST")
def delete_draft(request: HttpRequest, study: Study) -> HttpResponse:
    try:
        versions.delete_draft(study)
    except versions.LaunchError as error:
        messages.error(request, str(error))
        return go_to("overview", study)
    messages.success(request, f"The draft {study.name} was deleted.")
    return redirect("studies:list")


@study_page("versions/<int:number>/file", "version_file", VIEWER)
def version_file(request: HttpRequest, study: Study, number: int) -> HttpResponse:
    version = get_object_or_404(study.versions, number=number)
    disposition = content_disposition_header(True, f"{study.name}-v{number}.yaml")
    return HttpResponse(version.source, "application/yaml; charset=utf-8", headers={"Content-Disposition": disposition})
