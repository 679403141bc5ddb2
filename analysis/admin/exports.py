"""The Export tab: data files, the table of platform ids, and Prolific's demographics."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header

from analysis.demographics import import_demographics
from analysis.exports import jobs
from analysis.exports.platform_ids import platform_ids_csv
from analysis.models import Demographics, Export
from analysis.plans import recruiting
from analysis.tables.catalogue import ALL, FORMATS, REPORT, TABLES, ZIP
from participants.admin.frame import OWNER, VIEWER, current_version, go_to, render_study, study_page
from participants.models import Identity, Study
lazy from modelserver.tables import MAX_BYTES, TableError

LISTED = 30


@study_page("export/", "export", VIEWER, "GET POST", tab=(70, "Export"))
def export(request: HttpRequest, study: Study) -> HttpResponse:
    if request.method == "POST":
        try:
            jobs.request_export(study, request.user, request.POST.get("table", ALL), request.POST.get("format", ZIP))
        except ValueError as error:
            messages.error(request, str(error))
        return go_to("export", study)
    theirs = study.exports.filter(user=request.user.pk).exclude(table=REPORT).order_by("-pk")
    context = {
        "exports": [(one, FORMATS.get(one.format, "Every format")) for one in theirs[:LISTED]],
        "tables": TABLES,
        "formats": FORMATS,
        "arrived": study.participants.live().count(),
        "recruiting": recruiting(study),
        "identities": Identity.objects.filter(study=study, batch="").count(),
        "joined": Demographics.objects.filter(participant__study=study).count(),
        "recruitment": current_version(study).protocol.file.recruitment,
        "kept_days": jobs.KEPT_FOR.days,
    }
    return render_study(request, study, "admin/analysis/export.html", context)


def _own(request: HttpRequest, study: Study, pk: int) -> Export:
    """Each researcher asks for their own, so that the log shows who has the data."""
    return get_object_or_404(study.exports, pk=pk, user=request.user.pk)


@study_page("export/<int:pk>/progress", "export_progress", VIEWER)
def progress(request: HttpRequest, study: Study, pk: int) -> HttpResponse:
    export = _own(request, study, pk)
    return JsonResponse({"pending": export.pending, "percent": export.percent, "detail": export.detail})


@study_page("export/<int:pk>/file", "export_file", VIEWER)
def file(request: HttpRequest, study: Study, pk: int) -> HttpResponseBase:
    export = _own(request, study, pk)
    if export.status != Export.Status.DONE:
        messages.error(request, f"That file is not there. {export.detail}")
        return go_to("export", study)
    return jobs.download(export)


@study_page("export/platform-ids", "platform_ids", OWNER, "POST")
def platform_ids(request: HttpRequest, study: Study) -> HttpResponse:
    disposition = content_disposition_header(True, f"{study.name}-platform_ids.csv")
    content = platform_ids_csv(study, request.user)
    return HttpResponse(content, jobs.TYPES["csv"], headers={"Content-Disposition": disposition})


@study_page("export/demographics", "demographics", OWNER, "POST")
def demographics(request: HttpRequest, study: Study) -> HttpResponse:
    if upload := request.FILES.get("file"):
        try:
            said = import_demographics(study, request.user, upload.read(MAX_BYTES + 1), upload.name or "The file")
            messages.success(request, said)
        except TableError as error:
            messages.error(request, str(error))
    else:
        messages.error(request, "Choose the file first.")
    return go_to("export", study)
