"""The Results tab. Nothing is computed or shown until the researcher asks, and each request is logged."""

from typing import Any

from django.contrib import messages
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.safestring import mark_safe

from analysis import plans
from analysis.admin.added_test import AddedTestForm
from analysis.exports import jobs
from analysis.models import Export
from analysis.tables.catalogue import PAGE, REPORT, ZIP
from participants.admin.frame import OWNER, VIEWER, go_to, render_study, study_page
from participants.models import Study
lazy from analysis.tables.dataset import Dataset


def _latest(request: HttpRequest, study: Study) -> Export | None:
    return study.exports.filter(user=request.user.pk, table=REPORT).order_by("pk").last()


@study_page("results/", "results", VIEWER, "GET POST", tab=(60, "Results"))
def results(request: HttpRequest, study: Study) -> HttpResponse:
    if request.method == "POST":
        try:
            jobs.request_export(study, request.user, REPORT, ZIP, request.POST.get("pack", ""))
        except ValueError as error:
            messages.error(request, str(error))
        return go_to("results", study)
    completers = study.participants.live().filter(status="completed")
    packs = list(completers.values_list("version__pack").annotate(count=Count("pk")).order_by("-count"))
    report, completed = _latest(request, study), sum(count for _, count in packs)
    context: dict[str, Any] = {"report": report, "completed": completed, "recruiting": plans.recruiting(study)}
    context["packs"] = packs if sum(bool(pack) for pack, _ in packs) > 1 else []
    if report and (page := report.parts.filter(name=PAGE).order_by("pk").values_list("content", flat=True)):
        # The report's own template escaped it.
        context["page"] = mark_safe(b"".join(page).decode())
        context["newer"] = completed - (report.completed or 0)
        context["changed"] = study.audit.filter(action__in=plans.CHANGES, at__gt=report.created_at).exists()
    return render_study(request, study, "admin/analysis/results.html", context)


@study_page("results/files/<path:name>", "result_file", VIEWER)
def result_file(request: HttpRequest, study: Study, name: str) -> HttpResponseBase:
    if not (report := _latest(request, study)) or "\0" in name:
        raise Http404
    return jobs.download(report, name)


@study_page("results/tests/", "added_tests", OWNER, "GET POST")
def added_tests(request: HttpRequest, study: Study) -> HttpResponse:
    form = AddedTestForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            plans.add_test(study, request.user, form.entry())
        except ValueError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, "The test was added. It appears when the results are next computed.")
            return go_to("added_tests", study)
    columns = [column for column in Dataset(study).columns("participants") if column.kind in ("number", "category")]
    context = {"form": form, "columns": columns, "added": study.added_tests.order_by("pk")}
    return render_study(request, study, "admin/analysis/tests.html", context, status=400 if form.errors else 200)


@study_page("results/tests/<int:pk>/remove", "remove_test", OWNER, "POST")
def remove_test(request: HttpRequest, study: Study, pk: int) -> HttpResponse:
    plans.remove_test(get_object_or_404(study.added_tests, pk=pk), request.user)
    return go_to("added_tests", study)
